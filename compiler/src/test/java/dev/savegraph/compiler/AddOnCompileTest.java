package dev.savegraph.compiler;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.savegraph.compiler.backend.Backend;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.lock.Lock;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.symbol.SymbolIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How an add-on finds its base, and what the compiler says of it. */
class AddOnCompileTest {
  private static final String TOWN =
      """
      schema Town version 1; package town; // A secret.
      struct Vec { x: int32; }
      class Item { note: string = "\u00e9 // kept"; }
      @was("Agent") class Person { key id: int32; name: string; }
      @java("java.util.UUID") extern UUID = string;
      """;
  private static final String HEAD = "schema Magic version 1 extends Town; package magic;\n";
  private static final String MAGIC =
      "class Wand : Item { at: Vec; owner: link<Person>?; } extend Person { mana: int32; }";

  @TempDir Path root;
  private Project town;
  private Project magic;

  @BeforeEach
  void writeTheGame() throws IOException {
    town = new Project(root.resolve("town")).write("town.save", TOWN);
    magic = new Project(root.resolve("magic"));
  }

  private SchemaCompiler.Result compile(String declarations, Path... bases) throws Exception {
    magic.write("magic.save", HEAD + declarations);
    return SchemaCompiler.compile(
        new SchemaCompiler.Request(List.of(magic.src), magic.out, null).withBases(List.of(bases)));
  }

  private List<String> errors(String declarations) {
    return described(
        assertThrows(SchemaException.class, () -> compile(declarations, town.src)).diagnostics());
  }

  private static List<String> described(List<Diagnostic> diagnostics) {
    return diagnostics.stream()
        .map(
            d ->
                d.code()
                    + " at "
                    + (d.span() == null ? "" : d.span().text())
                    + ": "
                    + d.message()
                    + " | "
                    + d.hint())
        .toList();
  }

  @Test
  void aSchemaFolderAClassFolderAndAJarGiveTheSameCode() throws Exception {
    town.write(
        "long.save",
        "package town; enum Long { "
            + IntStream.range(0, 3500)
                .mapToObj(i -> "LONG_NAME_OF_CONSTANT_" + i)
                .collect(joining(","))
            + " }");
    town.build().close();
    Path jar = root.resolve("my town.jar");
    java.util.spi.ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar.toString(), "-C", town.classes.toString(), ".");
    Path other = Files.writeString(root.resolve("other.pom"), "<project/>");
    compile(MAGIC, town.src);

    for (Path base : List.of(town.classes, jar)) {
      SchemaCompiler.Result again = compile(MAGIC, other, magic.classes, base);
      assertThat(again.written()).isEmpty();
      assertThat(again.notes()).isEmpty();
    }
    assertThat(Files.readString(town.out.resolve("town/TownSchema.java")))
        .contains("// kept")
        .doesNotContain("secret");
  }

  @Test
  void theLockHasOnlyWhatTheAddOnDeclaresAndTheBaseIsLeftAlone() throws Exception {
    compile(MAGIC, town.src);

    assertThat(Files.readAllLines(magic.src.resolve(Lock.FILE_NAME)))
        .filteredOn(line -> line.startsWith("field"))
        .containsExactly(
            "field Town:Person.mana 2 int32",
            "field Wand.at 2 Town:Vec",
            "field Wand.owner 3 link<Town:Person>?");
    assertThat(Project.read(town.src)).containsOnlyKeys("town.save");
    assertThat(Project.read(magic.out))
        .containsOnlyKeys(
            "magic/MagicSchema.java",
            "magic/Wand.java",
            "magic/Wand_Binding.java",
            "magic/Wand_Builder.java",
            "magic/MagicPerson.java",
            "magic/MagicPerson_Binding.java");
  }

  @Test
  void mistakesNameTheBasesTypesAsTheyAreWritten() {
    assertThat(
            errors(
                """
            class Wand : Itme { by: Agent; on: link<Item>; mana: int32; }
            extend Vec { y: int32; } extend Wand {} extend Persn {}
            extend Item { key id: int32; } extend Item {}
            """))
        .containsExactly(
            "unknown-type at Itme: unknown type `Itme` | did you mean `Item`?",
            "unknown-type at Agent: unknown type `Agent` | it has been renamed: write `Person`",
            "invalid-target at Item: a link stores the key of its target, and `Item` has none | give the class a field like `key id: int64;`",
            "invalid-extension at Vec: struct `Vec` is no class, so it cannot be extended | extend the classes that hold or list it",
            "invalid-extension at Wand: class `Wand` belongs to this schema | write the fields in its declaration",
            "unknown-type at Persn: unknown type `Persn` | did you mean `Person`?",
            "invalid-key at id: an added field cannot be a key | leave out `key`: saves from before the add-on have no value for it",
            "repeated at Item: the extension `Item` is given twice | null");
  }

  @Test
  void anAddedFieldNeedsAValueToStartWith() {
    assertThat(errors("extend Person { wand: Item; }"))
        .containsExactly(
            "invalid-extension at wand: `wand` needs a target, and a `Person` that Town makes has none for it | make its type `Item?`");
    assertThat(errors("extend Person { seal: UUID; }"))
        .containsExactly(
            "invalid-extension at seal: generated code cannot make a `UUID` for each new `Person` | make its type `UUID?`");
    assertThat(errors("class MagicPerson {} extend Person { mana: int32; }"))
        .singleElement()
        .asString()
        .startsWith("java-name at MagicPerson");
  }

  @Test
  void hidingANameOfTheBaseIsOnlyAWarning() throws Exception {
    assertThat(compile("class Person : Item { note: int32; }", town.src).warnings())
        .extracting(Diagnostic::message)
        .containsExactly("`Person` hides a type of Town", "`note` hides a field of `Item`");
  }

  @Test
  void aTypeCannotReplaceAJavaClassOfTheBase() throws Exception {
    magic.write("more.save", "package town; class Person {}");

    assertThat(errors("")).anyMatch(error -> error.contains("`town.Person` is needed twice"));
  }

  @Test
  void theLockGuardsAddedFieldsAndTheBasesTypesInOwnFields() throws Exception {
    compile(MAGIC, town.src);

    assertThat(errors(MAGIC.replace("extend Person { mana: int32; }", "")))
        .singleElement()
        .asString()
        .startsWith("name-vanished at Magic: `Person.mana` is gone")
        .endsWith("write `removed mana;` in `extend Person`");
    assertThat(errors(MAGIC.replace("int32", "int8").replace("Vec", "string")))
        .hasSize(2)
        .allSatisfy(
            error ->
                assertThat(error)
                    .startsWith("type-changed")
                    .contains("`schema Magic version 2 extends Town;`")
                    .doesNotContain("Town:"));
  }

  @Test
  void aBaseThatIsMissingOrCircularIsNamed() throws Exception {
    assertThatThrownBy(() -> compile(MAGIC, root.resolve("nowhere")))
        .hasMessageContaining("nowhere does not exist");
    assertThatThrownBy(() -> compile(MAGIC, Files.writeString(root.resolve("cut.jar"), "PK")))
        .hasMessageContaining("cut.jar cannot be read");
    town.write("town.save", "schema Town version 1 extends Magic;");
    assertThat(errors(""))
        .containsExactly(
            "cycle at Magic: schema `Magic` extends itself: Magic -> Town -> Magic | null");
  }

  @Test
  void everyOtherOutputTakesAnAddOnOrSaysThatItCannot() throws Exception {
    magic.write("magic.save", HEAD + MAGIC);
    for (Backend backend : Backends.ALL) {
      if (!backend.takesAddOns()) {
        assertThatThrownBy(
                () -> SchemaCompiler.check(List.of(magic.src), List.of(town.src), List.of(backend)))
            .hasMessageContaining("error[add-on-output]: the output `" + backend.name() + "`");
      }
    }
  }

  @Test
  void anEditorIsLedIntoTheBase() {
    Source source = new Source("magic.save", HEAD + MAGIC);
    SymbolIndex index = SchemaCompiler.analyze(List.of(source), List.of(town.src)).indexSymbols();

    assertThat(index.symbolAt(source, source.text().lastIndexOf("Person")).span().toString())
        .endsWith("town.save:4:21");
  }
}
