package dev.savegraph.schema.lock;

import static dev.savegraph.schema.lock.LockTest.lock;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LockHistoryTest {
  private static final String BORN = "class Person { born: int32; hp: int32 = 5; }";
  private static final String AGE = "class Person { age: int32; removed born; hp: int32 = 5; }";

  private static final String FIRST_FORMAT =
      """
      schema Town version 3
      class Person 64
      field Person.born 2 int32
      field Person.hp 3 int32
      end
      """;

  private static String withAge() throws SchemaException {
    return lock(1, "migration Age;" + AGE, lock(1, BORN, null).text()).text();
  }

  @Test
  void keepsReplacedLinesBesideTheirSubjectsAndThroughRenames() throws Exception {
    String later =
        "@was(\"Age\") migration Years;"
            + " @was(\"Person\") class Agent { age: int32; removed born; @was(\"hp\") life: int32 = 7; }";

    assertThat(lock(1, later, withAge()).text())
        .endsWith(
            """
            class Agent 64 was=Person
            field Agent.age 4 int32
            step Years 2 was=Age after=1
            before Years no Agent.age
            removed Agent.born
            retired Agent.born 2
            before Years field Agent.born 2 int32
            field Agent.life 3 int32 was=hp default="7"
            after Years field Agent.life 3 int32 default="5"

            end
            """);
  }

  @Test
  void anEditThatIsTakenBackLeavesNoTrace() throws Exception {
    String edited = lock(1, "migration Age;" + AGE.replace("5", "7"), withAge()).text();
    Lock again = lock(1, "migration Age;" + AGE, edited);

    assertThat(again.text()).isEqualTo(withAge());
    assertThat(lock(1, "migration Age;" + AGE, again.text()).isChanged()).isFalse();
  }

  @Test
  void raisingTheVersionTwiceGivesTwoIdentities() throws Exception {
    String base = lock(1, BORN, null).text();
    List<String> steps = lock(2, BORN, base).schema().schema().steps();

    assertThat(steps).singleElement().asString().matches("2@[0-9a-f]{8}");
    assertThat(lock(2, BORN, base).schema().schema().steps()).isNotEqualTo(steps);
  }

  @Test
  void aLockOfTheFirstFormatIsUpgradedAlikeEverywhereAndIsNotStale() throws Exception {
    Lock upgraded = lock(3, BORN, FIRST_FORMAT);

    assertThat(upgraded.isStale()).isFalse();
    assertThat(upgraded.isChanged()).isTrue();
    assertThat(upgraded.schema().schema().steps()).isEmpty();
    assertThat(upgraded.text())
        .isEqualTo(lock(3, BORN, FIRST_FORMAT).text())
        .contains("history since version 3", "field Person.hp 3 int32 default=\"5\"");
    assertThat(lock(3, AGE, FIRST_FORMAT).isStale()).isTrue();
  }

  @Test
  void aDefaultThatTheFirstFormatDidNotKeepIsNotMadeUp() throws Exception {
    assertThat(lock(3, AGE, FIRST_FORMAT).text())
        .contains("after 3 field Person.born 2 int32 default=null")
        .doesNotContain("after 3 field Person.hp");
  }

  @Test
  void aStepWaitsUntilALockOfTheFirstFormatHasItsDefaults() throws Exception {
    String edited = BORN.replace("5", "500");

    assertThatThrownBy(() -> lock(4, edited, FIRST_FORMAT))
        .hasMessageContainingAll("lock-stale", "as it was at version 3");
    assertThat(lock(3, "migration Cents;" + edited, lock(3, BORN, FIRST_FORMAT).text()).text())
        .contains("before Cents field Person.hp 3 int32 default=\"5\"");
  }

  @Test
  void aHotfixCollidesWithAStepThatHasNoIdentity() throws Exception {
    String merged = lock(3, BORN, FIRST_FORMAT).text() + "step 2@aaaaaaaa 2 after=1\n";
    String named = "@was(\"2\") migration Old; @was(\"2@aaaaaaaa\") migration Repair;";

    assertThatThrownBy(() -> lock(3, BORN, merged))
        .hasMessageContainingAll("step-collision", "@was(\"2\")", "@was(\"2@aaaaaaaa\")");
    Lock mended = lock(3, named + BORN, merged);
    assertThat(mended.schema().schema().steps()).containsExactly("Repair", "Old");
    assertThat(lock(3, named + BORN, mended.text()).isChanged()).isFalse();
  }

  @Test
  void aStepAndItsFormerNamesNeverGo() throws Exception {
    String renamed = lock(1, "@was(\"Age\") migration Years;" + AGE, withAge()).text();

    assertThatThrownBy(() -> lock(1, AGE, withAge())).hasMessageContaining("`migration Age;`");
    assertThatThrownBy(() -> lock(1, "migration Years;" + AGE, renamed))
        .hasMessageContaining("write `@was(\"Age\")`");
  }

  @Test
  void namingAStepDoesNotAllowABreakingEdit() throws Exception {
    String edited = "@was(\"Age\") migration Years;" + AGE.replace("age: int32", "age: string");

    assertThatThrownBy(() -> lock(1, edited, withAge())).hasMessageContaining("type-changed");
  }

  @Test
  void keepingBothSidesOfAConflictIsEnough() throws Exception {
    String both = withAge() + "field Person.born 2 int32\n";

    assertThat(lock(1, "migration Age;" + AGE, both).text()).isEqualTo(withAge());
  }

  @Test
  void aVersionFarAheadIsRefusedQuickly() throws Exception {
    assertThatThrownBy(() -> lock(Integer.MAX_VALUE, BORN, lock(1, BORN, null).text()))
        .hasMessageContaining("more than 65535 steps");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          step Age 2 after=1   | step Age two            | a step needs a name and a rank
          step Age 2 after=1   | ''                      | it has no line for the step Age
          after=1              | after=Age               | needs a higher rank than Age
          after=1              | was=2@aaaaaaaa after=1  | a step beyond its version
          Person.born 2 int32  | Person.born 2 list<     | a name is malformed
          no Person.age        | none Person.age         | this is no line of a lock
          """)
  void namesTheDamage(String good, String bad, String message) throws Exception {
    String damaged = withAge().replace(good, bad);

    assertThatThrownBy(() -> lock(1, "migration Age;" + AGE, damaged))
        .hasMessageContainingAll("lock-damaged", message);
  }

  @Test
  void takesAnyTypoAsALockOrRefusesItInWords() throws Exception {
    String schema = "migration Age; migration B;" + AGE.replace("5", "7");
    String text = lock(2, schema, withAge()).text();
    int refused = 0;
    for (int at = text.indexOf("schema Town"); at < text.length(); at++) {
      for (String typo : List.of("", ".", "@", " ", "9", "\n", ",", "=")) {
        try {
          lock(2, schema, text.substring(0, at) + typo + text.substring(at + 1));
        } catch (SchemaException e) {
          refused++;
        }
      }
    }
    assertThat(refused).isGreaterThan(1000);
  }
}
