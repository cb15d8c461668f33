package dev.savegraph.compiler;

import static dev.savegraph.compiler.Schemas.repeat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.compiler.backend.Backend;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticRenderer;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.extension.AnnotationDef;
import dev.savegraph.schema.lock.Lock;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.type.Declaration;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** One schema serves every back end, and each applies only its own checks. */
class BackendTest {
  @TempDir Path root;
  private Project project;

  /**
   * Writes a file for each type, with its {@code @label}. It refuses one name and warns of another.
   */
  private static final class Labels implements Backend {
    @Override
    public String name() {
      return "labels";
    }

    @Override
    public String folderDescription() {
      return "The folder for labels.";
    }

    @Override
    public List<FileType> fileTypes() {
      return List.of(new FileType(".txt", "#"));
    }

    @Override
    public List<AnnotationDef> annotations() {
      return List.of(
          new AnnotationDef(
              "label",
              "@label(\"a\")",
              Set.of(SymbolKind.CLASS),
              new AnnotationDef.Arity(1, 1, "a text"),
              AnnotationDef.ArgumentRule.ANY));
    }

    @Override
    public List<Diagnostic> check(CheckedSchema schema) {
      List<Diagnostic> found = new ArrayList<>();
      if (schema.schema().find("Refused") != null) {
        found.add(Diagnostic.of("label", "refused", schema.origin("Refused").span()));
      }
      if (schema.schema().find("Odd") != null) {
        found.add(Diagnostic.of("label", "odd", schema.origin("Odd").span()).asWarning());
      }
      return found;
    }

    @Override
    public Map<String, String> generate(CheckedSchema schema) {
      Map<String, String> files = new HashMap<>();
      for (Declaration type : schema.schema().declarations()) {
        files.put(
            type.name() + ".txt", String.valueOf(schema.origin(type.name()).argument("label")));
      }
      return files;
    }
  }

  @BeforeEach
  void createProject() throws IOException {
    project = new Project(root);
  }

  static Stream<Arguments> refusedOnlyByJava() {
    String record = "error[too-large]: struct `S` has more fields than a Java record can take";
    return Stream.of(
        Arguments.of(record, "struct S {" + repeat(255, "f#: int32;") + "}"),
        Arguments.of(record, "struct S {" + repeat(128, "f#: uint32;") + "}"),
        Arguments.of("error[java-limit]", "enum E {" + repeat(4_001, "C#,") + "}"),
        Arguments.of(
            "2:8: error[missing-java-name]: extern `Mesh`",
            "extern Mesh = string; class A { m: Mesh; }"),
        Arguments.of(
            "a class with `@java` cannot be `partial`", "@java(\"a.E\") partial class E {}"),
        Arguments.of("`@ignore` is for existing types", "@ignore(\"a\") class A {}"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource
  void refusedOnlyByJava(String error, String declarations) throws Exception {
    project.schema(declarations);
    assertThatThrownBy(() -> SchemaCompiler.check(List.of(project.src), List.of(Backends.JAVA)))
        .hasMessageContaining(error);
    assertThat(project.errors()).contains(error);
    assertThat(project.src.resolve(Lock.FILE_NAME)).doesNotExist();

    assertThat(compile(Backends.FBS).written()).containsExactly(project.out.resolve("Game.fbs"));
  }

  @Test
  void theLargestRecordsCompile() throws Exception {
    project.schema(
        "struct S {%s} struct W {%s}"
            .formatted(repeat(254, "f#: int32;"), repeat(127, "f#: uint32;")));
    try (var loader = project.build()) {
      assertThat(loader.loadClass("game.S").getRecordComponents()).hasSize(254);
      assertThat(loader.loadClass("game.W").getRecordComponents()).hasSize(127);
    }
  }

  @Test
  void javaChecksTheArgumentsOfItsAnnotationsAndKnowsTheJdk() throws Exception {
    project.schema(
        """
        @java("a.C", "a.D") class C { @ignore("a") dice: Random; saved: ZonedDateTime; }
        @java("java.util.List<String>") class D {}
        """);
    assertThat(project.errors())
        .contains(
            "`@java` takes one Java name",
            "`@ignore` does not apply to a field",
            "`java.util.List<String>` is not a Java name",
            "`@java(\"com.example.Mesh\")`, without type arguments",
            "`@java(\"java.util.Random\") extern Random = bytes;`",
            "`@java(\"java.time.ZonedDateTime\") extern ZonedDateTime = string;`");
  }

  @Test
  void aNewBackEndGetsItsAnnotationsAndOwnsItsFiles() throws Exception {
    project.schema("@label(\"Hi\") @java(\"a.A\") class A {} class B {}");
    compile(new Labels());
    assertThat(project.out.resolve("A.txt")).content().startsWith("# Generated").endsWith("\nHi");

    project.schema("class A {}");
    assertThat(compile(new Labels()).deleted()).containsExactly(project.out.resolve("B.txt"));
  }

  @Test
  void onlyAnErrorOfABackEndStopsTheCompile() throws Exception {
    project.schema("class Odd {} class Refused {}");
    assertThatThrownBy(() -> compile(new Labels())).hasMessageContaining("error[label]: refused");
    assertThat(project.out).doesNotExist();

    project.schema("class Odd {}");
    assertThat(DiagnosticRenderer.render(compile(new Labels()).warnings()))
        .contains("2:7: warning[label]: odd");
    assertThat(project.out.resolve("Odd.txt")).exists();
  }

  private SchemaCompiler.Result compile(Backend backend) throws IOException, SchemaException {
    return SchemaCompiler.compile(
        new SchemaCompiler.Request(List.of(project.src), Map.of(backend, project.out), false));
  }
}
