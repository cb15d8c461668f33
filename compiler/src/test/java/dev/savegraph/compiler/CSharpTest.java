package dev.savegraph.compiler;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What needs no .NET. The tests in the folder csharp compile and run the generated code. */
class CSharpTest {
  @TempDir Path root;

  private Map<String, String> generate(String schema) throws Exception {
    Project project = new Project(root).write("game.save", "schema Game version 0; " + schema);
    SchemaCompiler.compile(
        new SchemaCompiler.Request(
            List.of(project.src), Map.of(Backends.CSHARP, project.out), false));
    return Project.read(project.out);
  }

  @Test
  void namesArePascalCaseAndEscaped() throws Exception {
    Map<String, String> files =
        generate(
            "package my_game.aux; class Con { day_plan: list<Con?>; dayPlan: uint8 = 3; toString: weak<Con>; }");
    assertThat(files.get("MyGame/Aux_/Con_.g.cs"))
        .contains(
            "namespace MyGame.Aux",
            "public readonly List<Con_?> DayPlan = new();",
            "public byte DayPlan_ = 3;",
            "public Con_? ToString_;");
  }

  @Test
  void anExternIsItsStoredTypeUnlessItHasACSharpOne() throws Exception {
    Map<String, String> files =
        generate(
            "@csharp(\"System.Guid\") extern Id = string; extern Day = int32; class A { id: Id?; day: Day; }");
    assertThat(files.get("A.g.cs")).contains("public global::System.Guid? Id;", "public int Day;");
    assertThatThrownBy(() -> generate("@csharp(\"List<int>\") extern Id = string;"))
        .hasMessageContaining("is not the full name of a C# type");
  }

  @Test
  void theFileOfADeletedTypeGoes() throws Exception {
    assertThat(generate("class A {} class B {}")).containsKey("B.g.cs");
    assertThat(generate("class A {}"))
        .containsOnlyKeys("A.g.cs", "GameSchema.g.cs", "GameSchema.Binding.g.cs");
  }

  @Test
  void aStructThatIsTooLargeForDotNetIsRefused() {
    String fields = IntStream.range(0, 1001).mapToObj(i -> "f" + i + ": Pair;").collect(joining());
    assertThatThrownBy(
            () -> generate("struct Pair { a: int8; b: int8; } struct Huge {" + fields + "}"))
        .hasMessageContaining("`Huge` holds more than 2000 values");
  }
}
