package dev.savegraph.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveFormat;
import dev.savegraph.compiler.fbs.FbsGenerator;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.type.AddOnDef;
import dev.savegraph.type.Schema;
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

  @Tag("external")
  @Test
  void flatcReadsStepsAddOnsAndAnnexes() throws Exception {
    String text =
        """
        class AddOn 64
        field AddOn.items 2 list<any>
        field AddOn.$items +0 list<int8>
        field AddOn.$$items +1 string?
        field AddOn.Magic:mana +3 int32 default="10"
        class Annexes 65
        class Magic:Wand 49152 base=AddOn
        field Magic:Wand.wood 2 Magic:Wood
        enum Magic:Wood 49153
        constant Magic:Wood.OAK 0
        """;
    List<AddOnDef> addOns = List.of(new AddOnDef("Magic", 3, List.of("Recharge"), "Game"));
    Schema schema = SchemaText.parse("Game", 1, List.of("Age"), addOns, text);
    DynamicGraph graph = DynamicGraph.empty(schema);
    graph.roots().put("main", graph.create("Magic:Wand").set("$items", List.of(7)));
    Path save = Files.write(root.resolve("wand.sav"), graph.toBytes());
    Path fbs = Files.writeString(root.resolve("Game.fbs"), FbsGenerator.generate(schema));

    assertFlatcAccepts(fbs);
    new Project(root).javac(List.of(), root.resolve("flatc"));
    Project.run("flatc", "--json", "-o", root.toString(), fbs.toString(), "--", save.toString());
    assertThat(Files.readString(root.resolve("wand.json")).replaceAll("\\s", ""))
        .contains(
            "steps:[\"Age\"]",
            "add_ons:[{name:\"Magic\",version:3,steps:[\"Recharge\"],base:\"Game\"}]",
            "annexes:{annexes1:{add_on:{items_side:{ends:[1],items:[7]},magic_mana:[10]}}}",
            "magic_wand:{first_id:1,count:1,wood:[\"OAK\"]}");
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
