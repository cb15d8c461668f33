package dev.savegraph.schema.lock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.schema.SchemaReader;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.source.Source;
import dev.savegraph.type.Field;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LockTest {
  private static final String AGENT =
      "enum Job { IDLE, SMITH } class Agent { hp: int32; job: Job; }";

  @Test
  void recordsNamesNumbersAndWhatIsRetired() throws Exception {
    Lock first = lock(1, AGENT + " class Ghost {}", null);
    Lock second =
        lock(
            1,
            """
            removed Ghost;
            @was("Agent") class Actor { name: string = "x"; job: Job; @was("hp") health: int64; }
            enum Job { BAKER, IDLE, removed SMITH -> IDLE; }
            """,
            first.text());
    assertThat(second.text())
        .endsWith(
            """
            schema Town version 1

            class Actor 65 was=Agent
            field Actor.health 5 int64 was=hp
            retired Actor.hp 2
            field Actor.job 3 Job default="BAKER"
            field Actor.name 4 string default="x"

            removed Ghost
            retired Ghost 66

            enum Job 64
            constant Job.BAKER 2
            constant Job.IDLE 0
            removed Job.SMITH to=IDLE
            retired Job.SMITH 1

            end
            """);
    assertThat(second.schema().schema().classDef("Actor").fields())
        .extracting(Field::slot)
        .containsExactly(4, 3, 5);
  }

  @Test
  void staysAsItIsForEditsThatSavesDoNotSee() throws Exception {
    String text = lock(1, AGENT, null).text();
    Lock again =
        lock(1, "package p; class Agent { job: Job; hp: int32; } enum Job { IDLE, SMITH }", text);
    assertThat(again.isChanged()).isFalse();
    assertThat(again.text()).isEqualTo(text);
    String resaved = "\uFEFF# mine\r\n" + text.replace("\n", " \r\n").stripTrailing();
    assertThat(lock(1, AGENT, resaved).isChanged()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          list<int32>   | array<int32>   | 2
          list<weak<A>> | queue<weak<A>> | 2
          list<weak<A>> | array<weak<A>> | 3
          int32         | int64          | 3
          uint8         | uint16         | 3
          string        | string?        | 3
          A             | A?             | 3
          A             | any            | 3
          list<int8>    | list<int8?>    | 3
          """)
  void keepsASlotOnlyWhereAnOldReaderStaysRight(String from, String to, int slot) throws Exception {
    String first = lock(1, "class A { f: " + from + "; }", null).text();
    assertThat(lock(1, "class A { f: " + to + "; }", first).text()).contains("field A.f " + slot);
  }

  @Test
  void neverGivesOutARetiredNumberEvenWhilePrototyping() throws Exception {
    String text = lock(0, "class A { a: int8; b: int8; } class B {}", null).text();
    text = lock(0, "class A { a: int8; }", text).text();
    assertThat(lock(1, "class A { b: string; } struct B { x: bool; }", text).text())
        .contains("field A.b 4 string", "struct B 66");
  }

  @Test
  void aNewVersionListsWhatItsMigrationMustDo() throws Exception {
    String text = lock(1, AGENT, null).text();
    assertThat(lock(2, AGENT.replace("int32", "string"), text).notes())
        .containsExactly(
            "saves of version 1 now need `format.withMigration(1, ...)` to load",
            "for the migration: `hp` is `int32` in old saves, and not all such values fit `string`");
  }

  @Test
  void aSecondBreakingEditMayShareTheNewVersion() throws Exception {
    String first = lock(1, "class A { x: int32; y: int32; }", null).text();
    String second = lock(2, "class A { x: string; y: int32; }", first).text();
    String both = "class A { x: string; y: string; }";
    assertThatThrownBy(() -> lock(2, both, second))
        .hasMessageContaining("saves of the latest step yet, restore the lock from before it");
    assertThat(lock(2, both, first).text()).contains("version 2");
  }

  @Test
  void aRemovedFieldIsNotOfferedTheNameOfARenamedOne() throws Exception {
    String text = lock(1, "class A { mana: int32; hp: int32; }", null).text();
    String edited = "abstract class B { key id: int32; health: int32; } class A : B {}";
    assertThatThrownBy(() -> lock(2, edited, text))
        .hasMessageContainingAll(
            "`health` is its new name, write `@was(\"hp\")`",
            "if it was renamed, write `@was(\"mana\")`")
        .hasMessageNotContaining("`id` is its new name");
  }

  @Test
  void guessesNoNameWhereSeveralAreAsLikely() throws Exception {
    String text = lock(1, "class A { gold: int32; }", null).text();
    assertThatThrownBy(() -> lock(1, "class A { luck: int32; coins: int32; }", text))
        .hasMessageContaining("if it was renamed")
        .hasMessageNotContaining("is its new name");
  }

  @Test
  void pairsSeveralRenamedFieldsByTheirNames() throws Exception {
    String text = lock(1, "class A { w: int8; h: int8; }", null).text();
    assertThatThrownBy(() -> lock(1, "class A { height: int8; width: int8; }", text))
        .hasMessageContainingAll(
            "`width` is its new name, write `@was(\"w\")`",
            "`height` is its new name, write `@was(\"h\")`");
  }

  @Test
  void movesBothTakersOfOneNumber() throws Exception {
    String merged =
        lock(1, AGENT, null)
            .text()
            .replace(
                "\nend",
                """
                field Agent.age 4 int8
                field Agent.zeal 4 string
                constant Job.A 2
                constant Job.Z 2
                class Cat 66
                retired Dog 66
                end""");
    String schema =
        "enum Job { IDLE, SMITH, A, Z } class Cat {}"
            + " class Agent { hp: int32; job: Job; age: int8; zeal: string; }";
    Lock mended = lock(1, schema, merged);
    assertThat(mended.notes())
        .hasSize(5)
        .contains(
            "two branches took the slot 4, so Agent.zeal now has 6; the saves of both still load");
    assertThat(mended.isChanged()).isTrue();
    assertThat(mended.text())
        .contains("Agent.age 5", "retired Agent.age 4", "Job.A 3", "Job.Z 4", "class Cat 67");
    assertThat(lock(1, schema, mended.text()).isChanged()).isFalse();
  }

  @Test
  void followsATypeThatTheOtherBranchRenamed() throws Exception {
    String renamed = "@was(\"Job\") enum Work { IDLE } @was(\"A\") class B { %s }";
    String merged =
        lock(1, renamed.formatted(""), null)
            .text()
            .replace("\nend", "field A.jobs 2 list<Job>\nend");
    assertThat(lock(1, renamed.formatted("jobs: list<Work>;"), merged).text())
        .contains("field B.jobs 2 list<Work>");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          enum Job 64  | <<<<<<< HEAD         | :10:1: error[lock-conflict]: the lock has a merge conflict
          enum Job 64  | format 3             | :10:1: error[lock-too-new]: the lock needs a newer Savegraph
          Agent.job 3  | Agent.hp 3           | :8:1: error[lock-conflict]: the lock has two lines for `hp`
          Agent.hp 2   | Agent.hp two         | :7:1: error[lock-damaged]: the lock is damaged: this is no line
          int32        | list<int32           | :7:1: error[lock-damaged]: the lock is damaged: a type is malformed
          Agent 65     | Agent 65 base=Agent  | Agent inherits from itself
          Agent 65     | Agent 65 base=Nobody | has no class Nobody
          Agent.hp 2   | Agent.hp 99999       | Agent.hp has a slot out of range
          version 1    | version 9999999999   | the version is too high
          schema Town  | '# '                 | it does not name its schema
          end          | ''                   | it is cut short
          """)
  void namesTheDamage(String good, String bad, String message) throws Exception {
    String damaged = lock(1, AGENT, null).text().replace(good, bad);
    assertThatThrownBy(() -> lock(1, AGENT, damaged)).hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({"1, class A { hp: int32 = 5; }", "2, class A { hp: int32; }"})
  void refusesALockThatHasLostItsFormatLine(int version, String types) throws Exception {
    String damaged = lock(version, types, null).text().replace("format 2", "");
    assertThatThrownBy(() -> lock(version, types, damaged))
        .hasMessageContaining("lacks the line `format 2`");
  }

  @Test
  void takesAnyTypoAsALockOrRefusesItInWords() throws Exception {
    String schema =
        "interface I; @was(\"Old\") class B : Agent, I { removed x; m: map<Job, B?>; }" + AGENT;
    String text = lock(1, schema, null).text();
    int refused = 0;
    for (int at = text.indexOf("schema Town"); at < text.length(); at++) {
      for (String typo : List.of("", ".", "$", " ", "9", "\n", ",", "=")) {
        try {
          lock(1, schema, text.substring(0, at) + typo + text.substring(at + 1));
        } catch (SchemaException e) {
          refused++;
        }
      }
    }
    assertThat(refused).isGreaterThan(1000);
  }

  @Test
  void saysWhenTheSlotsAreUsedUp() throws Exception {
    String full = lock(1, AGENT, null).text().replace("\nend", "retired Agent.x 16000\nend");
    assertThatThrownBy(() -> lock(1, AGENT.replace("int32", "int64"), full))
        .hasMessageContaining("all numbers up to 16000 are in use or retired");
  }

  static Lock lock(int version, String declarations, String previous) throws SchemaException {
    Source schema =
        new Source("town.save", "schema Town version " + version + ";\n" + declarations);
    return Lock.update(
        SchemaReader.read(List.of(schema)),
        previous == null ? null : new Source(Lock.FILE_NAME, previous));
  }
}
