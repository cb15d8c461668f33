package dev.savegraph.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.savegraph.grammar.SaveLexer;
import dev.savegraph.grammar.SaveParser;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.model.ExternDef;
import dev.savegraph.schema.source.Source;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Removed;
import dev.savegraph.type.Schema;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.junit.jupiter.api.Test;

class SchemaReaderTest {
  private static CheckedSchema everything() throws Exception {
    return Schemas.read(Schemas.valid("everything.save"));
  }

  @Test
  void readsTheTown() throws Exception {
    CheckedSchema town = SchemaReader.read(List.of(Schemas.valid("town.save")));
    assertThat(town.schema()).hasToString("Town version 1");
    assertThat(town.schema().classDef("Person").fields())
        .extracting(Field::name, Field::slot, field -> field.type().toString())
        .containsExactly(
            tuple("job", 2, "Job"),
            tuple("partner", 3, "Person?"),
            tuple("places", 4, "map<string, crossref<AgentPoint>>"),
            tuple("target", 5, "weak<Agent>"));
    assertThat(town.schema().structDef("Vec3").fields())
        .extracting(Field::slot)
        .containsExactly(0, 1, 2);
  }

  @Test
  void readsDeclarationsAndTheirHistory() throws Exception {
    Schema schema = everything().schema();
    assertThat(schema.declarations())
        .extracting(Declaration::name, Declaration::number)
        .containsExactly(
            tuple("Task", 64),
            tuple("Job", 65),
            tuple("Vec", 66),
            tuple("Item", 67),
            tuple("Person", 68));
    assertThat(schema.enumDef("Job"))
        .isEqualTo(
            new EnumDef(
                "Job",
                65,
                List.of("Trade"),
                List.of(
                    new EnumDef.Constant("IDLE", 0, List.of()),
                    new EnumDef.Constant("SMITH", 1, List.of("SMYTH")),
                    new EnumDef.Constant("removed", 2, List.of())),
                List.of(new Removed("BAKER", List.of("COOK"), "IDLE"))));
    ClassDef person = schema.classDef("Person");
    assertThat(person.base()).isEqualTo("Item");
    assertThat(person.interfaces()).containsExactly("Task");
    assertThat(person.formerNames()).containsExactly("Human", "Man");
    assertThat(person.removed()).containsExactly(new Removed("b", List.of("a"), null));
    assertThat(schema.classDef("Item").isAbstract()).isTrue();
    assertThat(schema.keyOwner(person)).isEqualTo(schema.classDef("Item"));
    assertThat(schema.removed()).containsExactly(new Removed("Ghost", List.of("Spook"), null));
  }

  @Test
  void keywordsAreNames() throws Exception {
    List<Field> fields = everything().schema().classDef("Person").fields();
    assertThat(fields).extracting(Field::name).contains("key", "version", "class", "removed");
    assertThat(fields).noneMatch(Field::isKey);
    assertThat(
            Schemas.read("class class { key key: int8; enum: class?; }")
                .schema()
                .classDef("class")
                .keyIndex())
        .isZero();
  }

  @Test
  void substitutesTheArgumentsOfExterns() throws Exception {
    CheckedSchema checked = everything();
    assertThat(checked.schema().classDef("Person").fields())
        .extracting(field -> field.declaredType().toString(), field -> field.type().toString())
        .contains(
            tuple("Table<UUID, Vec>?", "map<string, list<Vec?>>?"),
            tuple("Handle<Person>", "link<Person>"));
    assertThat(checked.externs())
        .startsWith(new ExternDef("UUID", List.of()), new ExternDef("Array", List.of("T")));
  }

  @Test
  void keepsPlacesDocsAndAnnotations() throws Exception {
    CheckedSchema checked = everything();
    assertThat(checked.schemaLine().doc()).isEqualTo("The whole language.");
    assertThat(checked.schemaLine().packageName()).isEqualTo("com.example.game");
    assertThat(checked.origin("Person").doc())
        .isEqualTo("First line.\n\n  Indented, with */ and \\u and $L.\nAfter the annotation.");
    assertThat(checked.origin("Person").isPartial()).isTrue();
    assertThat(checked.origin("Person", "hp").doc()).isEqualTo("Moved down.");
    assertThat(checked.origin("Person", "key").doc()).isEmpty();
    assertThat(checked.origin("Job", "IDLE").doc()).isEqualTo("Does nothing.");
    assertThat(checked.origin("Job", "SMITH").doc()).isEqualTo("Makes tools.");
    assertThat(checked.origin("Vec").argument("java")).isEqualTo("com.example.Outer$Vec");
    assertThat(checked.origin("Item", "hp").span().toString()).endsWith("everything.save:26:11");
    assertThat(checked.origin("Ghost").span().text()).isEqualTo("Ghost");
  }

  @Test
  void aRemovedConstantMayStandAnywhere() throws Exception {
    for (String body :
        List.of(
            "A, B; removed C -> A;",
            "A, B, removed C -> A",
            "A, B removed C -> A;",
            "removed C -> A; A, B,")) {
      EnumDef read = Schemas.read("enum E { " + body + " }").schema().enumDef("E");
      assertThat(read.constants()).extracting(EnumDef.Constant::name).containsExactly("A", "B");
      assertThat(read.removed()).containsExactly(new Removed("C", List.of(), "A"));
    }
  }

  @Test
  void aFieldThatMovedDownCanStillBeRenamedAndRemoved() {
    assertThat(
            Schemas.errors(
                "class A { removed hp; } class B : A { @was(\"hp\") health: int32; }"
                    + " class C : A { removed hp; }"))
        .isEmpty();
  }

  @Test
  void theOrderOfFilesDoesNotMatter() throws Exception {
    Source first = new Source("a.save", "package one; class A : B { }");
    Source second = new Source("b.save", "schema S version 0; class B { a: A?; }");
    CheckedSchema checked = SchemaReader.read(List.of(second, first));
    assertThat(checked.schema().declarations())
        .isEqualTo(SchemaReader.read(List.of(first, second)).schema().declarations());
    assertThat(checked.origin("A").packageName()).isEqualTo("one");
    assertThat(checked.origin("B").packageName()).isEmpty();
  }

  @Test
  void noSourcesAreAnError() {
    assertThatThrownBy(() -> SchemaReader.read(List.of()))
        .hasMessageStartingWith("error[missing-schema]: no file names the schema");
  }

  /** The reader drives the smaller rules itself, so nothing else uses the start rule. */
  @Test
  void theStartRuleTakesWholeFiles() throws Exception {
    String text = Schemas.valid("everything.save").text();
    SaveParser parser =
        new SaveParser(new CommonTokenStream(new SaveLexer(CharStreams.fromString(text))));
    assertThat(parser.file().statement()).hasSize(12);
    assertThat(parser.getNumberOfSyntaxErrors()).isZero();
  }
}
