package dev.savegraph.internal.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.savegraph.type.Field;
import dev.savegraph.type.Literal;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaTextTest {
  private static final String EVERYTHING =
      """
      enum Job 64 was=Trade
      constant Job.IDLE 0
      constant Job.SMITH 2 was=FORGER,HAMMERER
      removed Job.BAKER was=COOK to=IDLE
      struct Vec 65
      field Vec.x 0 float32 default="-Infinity"
      interface Task 66 was=Chore
      class Item 67 abstract
      field Item.id 2 int64 key was=number
      class Agent 68 base=Item is=Task was=Actor
      field Agent.places 2 map<string,list<crossref<Item>?>> default=["a\\u0020b",[null]]
      field Agent.path 5 queue<Vec> was=route
      field Agent.jobs 3 Bag<Job>(set<Job>)?
      field Agent.others 4 array<weak<Agent>>
      field Agent.home 6 link<Item>
      removed Agent.mana
      removed Ghost was=Spirit
      """;

  @Test
  void printsWhatItReads() {
    assertThat(SchemaText.print(parse(EVERYTHING))).isEqualTo(EVERYTHING);
  }

  @Test
  void aDescriptionHasNoHistoryAndOnlyStoredTypes() {
    assertThat(SchemaText.describe(parse(EVERYTHING).classDef("Agent")))
        .isEqualTo(
            """
            class Agent 68 base=Item is=Task
            field Agent.places 2 map<string,list<crossref<Item>?>> default=["a\\u0020b",[null]]
            field Agent.path 5 queue<Vec>
            field Agent.jobs 3 set<Job>?
            field Agent.others 4 array<weak<Agent>>
            field Agent.home 6 link<Item>
            """);
  }

  @Test
  void linesComeInAnyOrderAndAnUndeclaredNameIsAReference() {
    Schema schema =
        parse("field A.s 2 S\nfield A.e 3 E\nfield A.b 4 B\nclass A 64\nstruct S 65\nenum E 66\n");

    assertThat(schema.classDef("A").fields())
        .extracting(Field::type)
        .containsExactly(
            new Type.Struct("S"),
            new Type.Enumeration("E"),
            new Type.Reference(Type.Reference.Kind.STRONG, "B"));
  }

  @Property(tries = 200, seed = "1")
  void anyTextSurvivesAsADefault(@ForAll char[] units) {
    Literal text = new Literal.Atom(new String(units));
    Field field = new Field("f", 0, List.of(), Type.Builtin.STRING, false, text);
    String printed =
        SchemaText.describe(new StructDef("S", 64, List.of(), List.of(field), List.of()));

    assertThat(printed).matches("[ -~\n]*").hasLineCount(2);
    assertThat(parse(printed).structDef("S").fields()).containsExactly(field);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          class                          | a word is missing
          class B                        | a word is missing
          field A.x 2                    | a word is missing
          table B 65                     | the first word is unknown
          class 1B 65                    | a name is malformed
          class Bé 65                    | a name is malformed
          class  B 65                    | a name is malformed
          class B 65 is=I,               | a name is malformed
          class B -1                     | a number is malformed
          class B 100000                 | a number is malformed
          class B 65 base=A abstract     | a word is unknown or out of order
          constant A.X 0                 | this kind of type has no such member
          field B.x 2 bool               | the type of this member is not declared
          field A.x 2 list<bool          | a type is malformed
          field A.x 2 bool??             | a type is malformed
          field A.x 2 map<bool>          | a type is malformed
          field A.x 2 weak<int32>        | a type is malformed
          field A.x 2 tree<bool>         | a type is malformed
          field A.x 2 bool default=true  | a default is malformed
          field A.x 2 bool default="a    | a default is malformed
          field A.x 2 bool default=[,]   | a default is malformed
          field A.x 2 bool default="\\n" | a default is malformed
          """)
  void aMalformedLineIsNamed(String line, String problem) {
    assertMalformed(line + "\n", problem);
  }

  @Test
  void theLastLineMustEnd() {
    assertMalformed("class B 65", "the line does not end");
  }

  @Test
  void deepNestingCannotOverflowTheStack() {
    assertMalformed("field A.x 2 " + "list<".repeat(100_000) + "\n", "a type is nested too deeply");
    assertMalformed(
        "field A.x 2 bool default=" + "[".repeat(100_000) + "\n", "a default is malformed");
  }

  private static void assertMalformed(String secondLine, String problem) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> parse("class A 64\n" + secondLine))
        .withMessage("line 2: " + problem);
  }

  private static Schema parse(String text) {
    return SchemaText.parse("Game", 1, text);
  }
}
