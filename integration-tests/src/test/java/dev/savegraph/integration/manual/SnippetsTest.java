package dev.savegraph.integration.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SnippetsTest {
  /** A closed list, so that a misspelt or missing language cannot keep a block from compiling. */
  private static final List<String> LANGUAGES =
      List.of(
          "java", "save", "cpp", "csharp", "diff", "fbs", "groovy", "json", "kotlin", "lua",
          "python", "sh", "text", "ts", "xml");

  static List<Page> pages() throws IOException {
    return Page.manual();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everySchemaAndJavaBlockCompiles(Page page) throws IOException {
    for (FencedCodeBlock block : Page.find(page.document(), FencedCodeBlock.class)) {
      assertThat(block.getInfo()).as("the language at " + page.place(block)).isIn(LANGUAGES);
    }
    assertThat(Page.find(page.document(), IndentedCodeBlock.class).stream().map(page::place))
        .as("code without a fence")
        .isEmpty();
    new Snippets(page).compile();
  }

  @Test
  void anErrorInJavaNamesItsPageAndLine() {
    String markdown =
        """
        ```java
        format.save(world, path);
        format.store(world);
        ```

        - In a list:
          ```java
          record Slots(Shelf shelf) {}
          ```
        """;
    assertThatThrownBy(() -> new Snippets(Page.of("docs/new.md", markdown)).compile())
        .hasMessageContainingAll("docs/new.md:3: error", "docs/new.md:8: error");
  }

  @Test
  void aJavaBlockSeesTheSchemaAboveIt() {
    String markdown =
        """
        ```save
        schema Pets version 1;
        package pets; class World { cats: int32; }
        ```
        ```java
        world.cats++;
        ```
        ```save
        schema Pets version 2;
        package pets; class World { removed cats; }
        ```
        ```java
        world.cats++;
        ```
        """;
    assertThatThrownBy(() -> new Snippets(Page.of("docs/new.md", markdown)).compile())
        .hasMessageContaining("docs/new.md:13: error");
  }

  @Test
  void anErrorInASchemaNamesItsPageAndLine() {
    String markdown =
        """
        ```save
        schema Pets version 1;
        ```

        ```save
        class Dog { friend: Cat; }
        ```
        """;
    assertThatThrownBy(() -> new Snippets(Page.of("docs/new.md", markdown)).compile())
        .hasMessageContaining("docs/new.md:6:21: error[unknown-type]");
  }
}
