package dev.savegraph.cli;

import static dev.savegraph.cli.Run.savegraph;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompileCommandTest {
  @TempDir Path root;

  @Test
  void compileWritesBothOutputs() throws Exception {
    Run run =
        savegraph("compile", schema("class A {}"), "--java", root.resolve("j"), "--fbs", root);
    assertThat(run.status()).isZero();
    assertThat(run.out()).startsWith("Game version 1: 4 written, 0 unchanged, 0 deleted");
    assertThat(root.resolve("j/game/A.java")).exists();
    assertThat(root.resolve("Game.fbs")).exists();
  }

  @Test
  void lockedNeedsTheLockThatACompileWrites() throws Exception {
    Path file = schema("class A {}");
    assertThat(savegraph("compile", file, "--locked").err()).startsWith("error[lock-stale]");
    assertThat(savegraph("compile", file).out()).contains("savegraph.lock; commit it");
    assertThat(savegraph("compile", file, "--locked").status()).isZero();
  }

  @Test
  void checkWritesNothing() throws Exception {
    Path file = schema("class A {}");
    assertThat(savegraph("check", root).status()).isZero();
    assertThat(root.toFile().listFiles()).containsExactly(file.toFile());
  }

  @Test
  void checkAppliesTheLimitsOfJavaUnlessAnotherTargetIsNamed() throws Exception {
    Path file = schema("extern Mesh = string;");
    assertThat(savegraph("check", file).err()).contains("missing-java-name");
    assertThat(savegraph("check", file, "--target", "fbs").status()).isZero();
    assertThat(savegraph("check", file, "--target", "fbs", "--target", "java").status())
        .isEqualTo(1);
    assertThat(savegraph("check", file, "--target", "cobol").err()).contains("one of java, fbs");
  }

  @Test
  void anErrorHasItsPlaceACaretAndStatus1() throws Exception {
    Path file = schema("class A { x int32; }");
    Run run = savegraph("check", file);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).startsWith(file + ":2:").contains("^");
  }

  @Test
  void aMissingFileIsNamed() {
    Path missing = root.resolve("nothing.save");
    assertThat(savegraph("compile", missing))
        .isEqualTo(new Run(1, "", "error[no-schema-file]: " + missing + " does not exist\n"));
  }

  @Test
  void badUsageHasStatus2() {
    assertThat(savegraph().status()).isEqualTo(2);
    assertThat(savegraph("compile").status()).isEqualTo(2);
    assertThat(savegraph("complie", "x").status()).isEqualTo(2);
    assertThat(savegraph("compile", "--help").out()).contains("--java");
  }

  private Path schema(String declarations) throws Exception {
    String text = "schema Game version 1; package game;\n" + declarations;
    return Files.writeString(root.resolve("game.save"), text);
  }
}
