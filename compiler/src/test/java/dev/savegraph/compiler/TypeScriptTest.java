package dev.savegraph.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The tests of the TypeScript package compile and use the golden files. After a wanted change to
 * the output, run this test with {@code -Dgolden.update}.
 */
class TypeScriptTest {
  @TempDir Path root;

  @ParameterizedTest
  @ValueSource(strings = {"Town", "Features", "Reserved"})
  void outputIsTheGoldenOne(String name) throws Exception {
    Project project = new Project(root).sample(name.toLowerCase(Locale.ROOT));
    SchemaCompiler.compile(
        new SchemaCompiler.Request(
            List.of(project.src), Map.of(Backends.TYPESCRIPT, project.out), false));
    String text = Files.readString(project.out.resolve(name + ".ts"));
    Path golden = Path.of("src/test/golden/typescript", name + ".ts");
    if (Boolean.getBoolean("golden.update")) {
      Files.writeString(golden, text);
    }
    assertThat(text).isEqualTo(Files.readString(golden));
  }
}
