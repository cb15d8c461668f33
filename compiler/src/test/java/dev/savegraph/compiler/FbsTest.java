package dev.savegraph.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveFormat;
import dev.savegraph.compiler.fbs.FbsGenerator;
import dev.savegraph.internal.schema.SchemaText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FbsTest {
  private static final String WITH_GAPS =
      """
      class Late 194
      field Late.a_1 5 int32
      field Late.a1 3 Mood
      field Late.count 2 list<Gone>
      field Late.builder 6 bool
      field Late.verifier 7 bool
      enum Mood 65
      constant Mood.GLAD 9
      constant Mood.SAD 4
      """;

  @TempDir Path root;

  @Test
  void idsAreSlotsAndTheOlderOfTwoSimilarNamesStays() {
    assertThat(FbsGenerator.generate(SchemaText.parse("Game", 1, WITH_GAPS)))
        .contains("enum Mood : ushort {\n  SAD = 4,\n  GLAD = 9\n}")
        .contains(
            "  count_2: ListOfId (id: 2);", "  a1: [Mood] (id: 3);", "  a_1_5: [int] (id: 5);")
        .contains("  builder_6: [bool]", "  verifier_: [bool]")
        .contains("  unused_4: ubyte (id: 4, deprecated);")
        .contains("  late: Late (id: 2);", "  types3: Types3 (id: 7);");
  }

  @Tag("external")
  @Test
  void flatcAcceptsGaps() throws Exception {
    Path fbs = root.resolve("Game.fbs");
    Files.writeString(fbs, FbsGenerator.generate(SchemaText.parse("Game", 1, WITH_GAPS)));
    assertFlatcAccepts(fbs);
  }

  @Tag("external")
  @ParameterizedTest
  @ValueSource(strings = {"town/Town.fbs", "features/Features.fbs"})
  void flatcAcceptsTheGoldenFiles(String name) throws Exception {
    assertFlatcAccepts(Path.of("src/test/golden", name));
  }

  @Tag("external")
  @ParameterizedTest
  @ValueSource(strings = {"struct", "enum"})
  void awkwardNamesGiveCodeThatCompiles(String kind) throws Exception {
    Project project = Schemas.awkward(new Project(root), kind);
    project.compile();
    assertFlatcAccepts(project.out.resolve("Game.fbs"));
    // flatc misses clashes in its own output.
    project.javac(List.of(), root.resolve("flatc"));
  }

  @Tag("external")
  @Test
  void flatcReadsASaveOfTheTown() throws Exception {
    Project project = new Project(root).sample("town");
    Path save = root.resolve("ann.sav");
    try (var loader = project.build()) {
      Object ann = Project.create(loader, "town.Person");
      ann.getClass().getField("name").set(ann, "Ann");
      ((SaveFormat) loader.loadClass("town.TownSchema").getField("FORMAT").get(null))
          .save(ann, save);
    }
    String fbs = project.out.resolve("Town.fbs").toString();
    Project.run("flatc", "--json", "-o", root.toString(), fbs, "--", save.toString());
    assertThat(Files.readString(root.resolve("ann.json")).replaceAll("\\s", ""))
        .contains("strings:[\"\",", "\"Ann\"", "health:[100]", "job:[\"IDLE\"]");
  }

  private void assertFlatcAccepts(Path fbs) throws Exception {
    String out = root.resolve("flatc").toString();
    assertThat(
            Project.run(
                "flatc",
                "--warnings-as-errors",
                "--cpp",
                "--csharp",
                "--java",
                "--python",
                "--ts",
                "--go",
                "--rust",
                "-o",
                out,
                fbs.toString()))
        .isEmpty();
  }
}
