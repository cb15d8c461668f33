package dev.savegraph.integration.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.integration.api.PublicTypes.PublicType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** After a wanted change to the API, run this test with {@code -Dgolden.update}. */
class PublicApiTest {
  private static final Path RECORD = Path.of("../api.txt");
  private static final String HEADING =
      """
      # The Java API of savegraph-runtime and savegraph-tools. What is not listed may change in any
      # release. PublicApiTest compares this file with the code, and -Dgolden.update rewrites it.
      """;

  private static final List<PublicType> ALL = new ArrayList<>();
  private static List<PublicType> api;

  @BeforeAll
  static void readSources() throws IOException {
    for (String library : List.of("runtime", "gdx", "tools")) {
      ALL.addAll(PublicTypes.in(Path.of("..", library)));
    }
    api = ALL.stream().filter(it -> !it.name().contains(".internal.")).toList();
    for (String module : List.of("schema", "compiler", "cli", "maven-plugin")) {
      ALL.addAll(PublicTypes.in(Path.of("..", module)));
    }
  }

  @Test
  void theApiIsTheRecordedOne() throws IOException {
    StringBuilder text = new StringBuilder(HEADING);
    for (PublicType type : api) {
      text.append('\n').append(type.name()).append(": ").append(type.header()).append('\n');
      type.members().forEach(member -> text.append("  ").append(member).append('\n'));
    }
    if (Boolean.getBoolean("golden.update")) {
      Files.writeString(RECORD, text);
    }

    assertThat(RECORD)
        .as("the API has changed; if that is wanted, run with -Dgolden.update")
        .hasContent(text.toString());
  }

  @Test
  void everyPublicTypeHasJavadoc() {
    assertThat(ALL).filteredOn(type -> !type.hasJavadoc()).extracting(PublicType::name).isEmpty();
  }

  @Test
  void noMemberOfTheApiNamesAnInternalType() {
    for (PublicType type : api) {
      List<String> words = List.of(String.join(" ", type.members()).split("\\W+"));
      assertThat(type.internalImports()).as(type.name()).noneMatch(words::contains);
    }
  }
}
