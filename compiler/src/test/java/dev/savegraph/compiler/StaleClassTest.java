package dev.savegraph.compiler;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveFormat;
import dev.savegraph.error.BindingException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two builds generate the same classes, and the class path mixes them. */
class StaleClassTest {
  private static Project own;
  private static Project foreign;
  private static byte[] save;

  @TempDir Path mixed;

  @BeforeAll
  static void build(@TempDir Path root) throws Exception {
    own =
        new Project(root.resolve("own"))
            .schema(
                """
                class Item { count: int32 = 3; price: int32 = 70; at: Spot; tint: Tint; tag: Tag; }
                struct Spot { x: int32 = 1; y: int32 = 2; }
                struct Tag { text: string = "new"; }
                enum Tint { RED, BLUE }
                """);
    foreign =
        new Project(root.resolve("foreign"))
            .write(
                "shop.save",
                """
                schema Shop version 0; package game;
                class Another {}
                enum Tint { BLUE, RED }
                struct Tag { text: string = "new"; }
                struct Spot { y: int32 = 2; x: int32 = 1; }
                class Item { price: int32 = 70; count: int32 = 3; at: Spot; tint: Tint; tag: Tag; }
                """);
    foreign.build().close();
    try (URLClassLoader loader = own.build()) {
      save = format(loader).toBytes(Project.create(loader, "game.Item"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Item, Item Item_Binding",
    "Item, Item_Binding",
    "Spot, Spot Spot_Binding",
    "Spot, Spot_Binding",
    "Spot, Spot",
    "Tint, Tint"
  })
  void membersInAnotherOrderAreRefused(String type, String classes) throws Exception {
    try (URLClassLoader loader = withForeign(classes.split(" ", -1))) {
      SaveFormat format = format(loader);
      Object item = Project.create(loader, "game.Item");
      assertThatThrownBy(() -> format.fromBytes(save, Object.class))
          .isInstanceOf(BindingException.class)
          .hasMessageContainingAll("game." + type, "Generate the code again");
      assertThatThrownBy(() -> format.toBytes(item))
          .isInstanceOf(BindingException.class)
          .hasMessageContaining("game." + type);
    }
  }

  @Test
  void twoSchemasShareWhatTheyDeclareAlike() throws Exception {
    try (URLClassLoader loader = withForeign("Tag", "Tag_Binding")) {
      Object item = format(loader).fromBytes(save, Object.class);
      assertThat(item).extracting("count", "price", "tag.text").containsExactly(3, 70, "new");
    }
  }

  private URLClassLoader withForeign(String... classes) throws Exception {
    Files.createDirectories(mixed.resolve("game"));
    for (String name : classes) {
      String file = "game/" + name + ".class";
      Files.copy(foreign.classes.resolve(file), mixed.resolve(file), REPLACE_EXISTING);
    }
    URL[] path = {mixed.toUri().toURL(), own.classes.toUri().toURL()};
    return new URLClassLoader(path, getClass().getClassLoader());
  }

  private static SaveFormat format(ClassLoader loader) throws ReflectiveOperationException {
    return (SaveFormat) loader.loadClass("game.GameSchema").getField("FORMAT").get(null);
  }
}
