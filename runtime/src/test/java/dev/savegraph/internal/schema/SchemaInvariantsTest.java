package dev.savegraph.internal.schema;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.type.Schema;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In these schemas, a semicolon ends a line. */
class SchemaInvariantsTest {
  private static final String FINE = "fine";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          class A 64 is=Undeclared;field A.x 16000 Missing                 | fine
          class A 65535;field A.x 2 list<A>;field A.id 3 string key        | fine
          class A 64;class A 65                                            | A is declared twice
          class A 64;class B 64                                            | A shares its number
          class A 63                                                       | A has a number out of range
          class A 65536                                                    | A has a number out of range
          class list 64                                                    | list has the name of a built-in type
          class int32 64                                                   | int32 has the name of a built-in type
          class A 64 is=B;class B 65                                       | A lists a type that is no interface
          class A 64 base=B                                                | schema Game has no class B
          class A 64 base=B;class B 65 base=A                              | A inherits from itself or too deeply
          enum E 64                                                        | E has no constants
          enum E 64;constant E.X 0;constant E.X 1                          | E repeats a constant
          enum E 64;constant E.X 0;constant E.Y 0                          | E repeats a constant
          enum E 64;constant E.X 65536                                     | E has a number out of range
          struct S 64                                                      | S has no fields
          struct S 64;field S.x 0 list<S>                                  | S.x holds itself or is nested too deeply
          struct S 64;field S.x 0 int32 key                                | S.x cannot be a key
          class A 64;field A.x 2 bool;field A.x 3 bool                     | A.x repeats a name or a slot
          class A 64;field A.x 2 bool;field A.y 2 bool                     | A.y repeats a name or a slot
          class A 64;field A.x 1 bool                                      | A.x has a slot out of range
          class A 64;field A.x 16001 bool                                  | A.x has a slot out of range
          class A 64;field A.x 2 float32 key                               | A.x cannot be a key
          class A 64;field A.x 2 int8 key;field A.y 3 int8 key             | A.y cannot be a key
          class A 64;field A.x 2 weak<A>?                                  | A.x is optional twice
          class A 64;field A.x 2 queue<bool?>                              | A.x is a queue of optionals
          class A 64;field A.x 2 bool;class B 65 base=A;field B.x 2 bool   | B repeats a field of a base
          class A 64;field A.x 2 int8 key;class B 65 base=A;field B.y 2 int8 key | B has a second key
          """)
  void namesTheFault(String lines, String verdict) {
    assertThat(verdict(lines)).isEqualTo(verdict);
  }

  @Test
  void inheritanceIsLimited() {
    IntFunction<String> subclass = i -> ";class C%s %s base=C%s".formatted(i + 1, 65 + i, i);

    assertLimit(
        63, n -> "class C0 64" + repeat(n, subclass), "C64 inherits from itself or too deeply");
  }

  @Test
  void interfacesAreLimited() {
    assertLimit(
        256, n -> "class A 64 is=I" + repeat(n - 1, i -> ",I" + i), "A lists too many interfaces");
  }

  @Test
  void nestingCountsTheLevelsOfAStructThatWasMeasuredBefore() {
    String start = "struct S 64;field S.x 0 bool?;class A 65;field A.near 2 S;field A.far 3 ";

    assertLimit(
        30, n -> start + "list<".repeat(n) + "S" + ">".repeat(n), "A.far is nested too deeply");
  }

  @Test
  void columnsAreLimited() {
    IntFunction<String> field = i -> ";field S.f%s %s bool".formatted(i, i);

    assertLimit(
        9999,
        n -> "class A 64;field A.s 2 S;struct S 65" + repeat(n, field),
        "A.s has too many columns");
  }

  @Test
  void structsThatDoubleAtEachLevelAreRefusedWithoutSpellingThemOut() {
    String doubling =
        repeat(
            30,
            i ->
                ";struct S%1$s %2$s;field S%1$s.a 0 S%3$s;field S%1$s.b 1 S%3$s"
                    .formatted(i, 65 + i, i + 1));

    assertThat(verdict("class S30 64" + doubling)).isEqualTo("S0.a has too many columns");
  }

  private static void assertLimit(int most, IntFunction<String> schema, String fault) {
    assertThat(verdict(schema.apply(most))).isEqualTo(FINE);
    assertThat(verdict(schema.apply(most + 1))).isEqualTo(fault);
  }

  private static String repeat(int count, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(joining());
  }

  private static String verdict(String lines) {
    Schema schema = SchemaText.parse("Game", 1, lines.replace(';', '\n') + "\n");
    try {
      SchemaInvariants.check(schema);
      return FINE;
    } catch (IllegalArgumentException e) {
      return e.getMessage();
    }
  }
}
