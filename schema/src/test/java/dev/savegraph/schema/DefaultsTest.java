package dev.savegraph.schema;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.type.Literal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefaultsTest {
  private static final String TYPES =
      """
      enum Job { IDLE, SMITH }
      struct Vec { x: float32; y: float32 = 1; }
      struct All { b: bool; c: char; i: uint8; s: string; y: bytes; j: Job; v: Vec; l: list<Vec>;
                   m: map<int8, int8>; o: A?; w: weak<A>; }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          bool = true                          | <true>
          char = 'é'                           | <233>
          char = '\\uD83D'                     | <55357>
          char = '\\''                         | <39>
          int8 = -128                          | <-128>
          int32 = -0                           | <0>
          int32 = 1_000                        | <1000>
          int32 = -0b101                       | <-5>
          int64 = -9223372036854775808         | <-9223372036854775808>
          uint64 = 0xFFFF_FFFF_FFFF_FFFF       | <18446744073709551615>
          float32 = 0.1                        | <0.1>
          float32 = 16777217                   | <1.6777216E7>
          float64 = -0.0                       | <-0.0>
          float64 = .5e+1                      | <5.0>
          float64 = 0e5                        | <0.0>
          float32 = nan                        | <NaN>
          float64 = -inf                       | <-Infinity>
          string = "a\\"\\\\u\\u0041 // */ 😀" | <a"\\uA // */ 😀>
          bytes = [0xCA, 1, 255]               | <ca01ff>
          bytes = []                           | <>
          Job? = SMITH                         | <SMITH>
          any? = null                          | null
          weak<A> = null                       | null
          list<int8?> = [1, null,]             | [<1> null]
          array<array<int8>> = [[], [1]]       | [[] [<1>]]
          set<list<int8>> = [[1, 2], [2, 1]]   | [[<1> <2>] [<2> <1>]]
          map<Job, Vec> = {SMITH: {x: 2}}      | [<SMITH> [<2.0> <1.0>]]
          Vec = {y: 3, x: 4}                   | [<4.0> <3.0>]
          All = {}                             | [<false> <0> <0> <> <> <IDLE> [<0.0> <1.0>] [] [] null null]
          """)
  void becomesALiteral(String written, String expected) throws Exception {
    CheckedSchema checked = Schemas.read(TYPES + "class A { f: " + written + "; }");
    assertThat(show(checked.schema().classDef("A").fields().get(0).defaultValue()))
        .isEqualTo(expected);
  }

  private static String show(Literal literal) {
    if (literal instanceof Literal.Items whole) {
      return whole.items().stream().map(DefaultsTest::show).collect(joining(" ", "[", "]"));
    }
    return literal instanceof Literal.Atom atom ? "<" + atom.text() + ">" : "null";
  }
}
