package dev.savegraph.schema;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.schema.diagnostic.Diagnostic;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each limit holds exactly, and a schema far beyond it gets one error, on a small stack. */
class LimitsTest {
  @Test
  void nesting() throws Exception {
    IntFunction<String> lists =
        n -> "class A { x: " + "list<".repeat(n) + "int8" + ">".repeat(n) + "; }";
    assertLimit(lists, 32, "too-deep");
    assertThat(codes(lists.apply(100_000))).containsExactly("too-deep");
    assertThat(
            codes("class A { x: int8 = " + "[{1:".repeat(1_000) + "1" + "}]".repeat(1_000) + "; }"))
        .containsExactly("too-deep");
  }

  @Test
  void structsWithinStructs() throws Exception {
    IntFunction<String> chain =
        n ->
            each(n - 1, i -> "struct S" + i + " { s: S" + (i + 1) + "; }")
                + "struct S"
                + (n - 1)
                + " { x: int8; }";
    assertLimit(chain, 32, "too-deep");
    assertThat(codes(chain.apply(10_000))).containsExactly("too-deep");
  }

  @Test
  void inheritance() throws Exception {
    IntFunction<String> chain =
        n ->
            each(n - 1, i -> "class C" + i + " : C" + (i + 1) + " {}")
                + "class C"
                + (n - 1)
                + " {}";
    assertLimit(chain, 64, "too-deep");
    assertThat(codes(chain.apply(10_000))).containsExactly("too-deep");
  }

  @Test
  void interfaces() throws Exception {
    assertLimit(
        n ->
            each(n, i -> "interface I" + i + ";")
                + "class B {} class C : B"
                + each(n, i -> ", I" + i)
                + "{}",
        256,
        "too-large");
  }

  @Test
  void theDeepestTypeCanHaveADefault() throws Exception {
    String type = "map<int8, ".repeat(32) + "int8" + ">".repeat(32);
    assertThat(
            codes(
                "class A { x: " + type + " = " + "{1: ".repeat(32) + "1" + "}".repeat(32) + "; }"))
        .isEmpty();
  }

  @Test
  void fields() throws Exception {
    assertLimit(n -> "struct S {" + each(n, i -> "f" + i + ": int64;") + "}", 9_999, "too-large");
    assertLimit(n -> "class C {" + each(n, i -> "f" + i + ": int8;") + "}", 15_999, "too-large");
  }

  @Test
  void columns() throws Exception {
    // 1 + 99 * (1 + 100) columns, and one more for each further field.
    String inner = "struct In {" + each(100, i -> "f" + i + ": int8;") + "}";
    assertLimit(
        n ->
            inner
                + "struct Out {"
                + each(99, i -> "f" + i + ": In;")
                + each(n, i -> "g" + i + ": int8;")
                + "}",
        0,
        "too-large");
  }

  @Test
  void namesTypesAndConstants() throws Exception {
    assertLimit(n -> "class " + "A".repeat(n) + " {}", 128, "invalid-name");
    assertLimit(n -> "enum E {" + each(n, i -> "C" + i + ",") + "}", 65_536, "too-large");
    assertLimit(n -> each(n, i -> "interface I" + i + ";"), 65_472, "too-large");
    assertThat(codes(";".repeat(1_000_000))).containsExactly("too-large");
  }

  @Test
  void defaults() throws Exception {
    assertLimit(n -> "class A { s: string = \"" + "x".repeat(n) + "\"; }", 10_000, "too-large");
    assertLimit(n -> "class A { l: list<int8> = [" + "1,".repeat(n) + "]; }", 9_999, "too-large");
    assertThat(codes("class A { n: int64 = " + "9".repeat(1_000_000) + "; }"))
        .containsExactly("invalid-value");
    String tenfold =
        each(
            12,
            i -> "struct S" + (i + 1) + " { l: list<S" + i + "> = [" + "{},".repeat(10) + "]; }");
    assertThat(codes("struct S0 { x: int8; }" + tenfold)).containsExactly("too-large");
  }

  @Test
  void externsThatMultiply() throws Exception {
    String first = "extern E0<T> = T;";
    assertThat(codes(first + each(100, i -> extern(i + 1, "E" + i + "<E" + i + "<T>>"))))
        .containsExactly("too-large");
    assertThat(codes(first + each(5_000, i -> extern(i + 1, "E" + i + "<T>"))))
        .containsExactly("too-large");
    assertLimit(n -> first + each(n - 1, i -> extern(i + 1, "E" + i + "<T>")), 80, "too-large");
    IntFunction<String> chain =
        n ->
            "extern E0 = int8;"
                + each(n - 1, i -> "extern E" + (i + 1) + " = E" + i + ";")
                + "class A { e: E"
                + (n - 1)
                + "; }";
    assertLimit(chain, 249, "too-large");
  }

  private static String extern(int number, String storedAs) {
    return "extern E" + number + "<T> = " + storedAs + ";";
  }

  private static String each(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(joining("\n"));
  }

  private static void assertLimit(IntFunction<String> schema, int most, String code)
      throws Exception {
    assertThat(codes(schema.apply(most))).isEmpty();
    assertThat(codes(schema.apply(most + 1))).containsExactly(code);
  }

  private static List<String> codes(String declarations) throws Exception {
    FutureTask<List<Diagnostic>> task = new FutureTask<>(() -> Schemas.errors(declarations));
    new Thread(null, task, "small stack", 256 << 10).start();
    return task.get().stream().map(Diagnostic::code).toList();
  }
}
