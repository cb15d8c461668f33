package dev.savegraph.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LockFileTest {
  private static final String GAME = "schema Game version 1; package game; ";

  @TempDir Path root;
  private Project project;
  private Path lock;

  @BeforeEach
  void create() throws Exception {
    project = new Project(root).write("game.save", GAME + "class A { hp: int32; }");
    lock = project.src.resolve("savegraph.lock");
  }

  @Test
  void isWrittenOnlyWhenItSaysSomethingNew() throws Exception {
    assertThat(project.compile().notes())
        .containsExactly("wrote " + lock + "; commit it with the schema");
    String resaved = "\uFEFF" + Files.readString(lock).replace("\n", "\r\n");
    Files.writeString(lock, resaved);
    assertThat(project.compile().notes()).isEmpty();
    assertThat(Files.readString(lock)).isEqualTo(resaved);
  }

  @Test
  void lockedFailsWhereItIsMissingOrStale() throws Exception {
    var locked =
        new SchemaCompiler.Request(List.of(project.src), project.out, null).withLocked(true);
    assertThatThrownBy(() -> SchemaCompiler.compile(locked)).hasMessageContaining("is missing");
    assertThat(lock).doesNotExist();
    assertThat(project.out).doesNotExist();
    project.compile();
    assertThat(SchemaCompiler.compile(locked).written()).isEmpty();
    project.write("more.save", "package game; class B {}");
    assertThatThrownBy(() -> SchemaCompiler.compile(locked)).hasMessageContaining("does not match");
  }

  @Test
  void lockedLeavesAnOlderFormatForTheNextCompileToUpgrade() throws Exception {
    String old = "schema Game version 1\nclass A 64\nfield A.hp 2 int32\nend\n";
    Files.writeString(lock, old);
    var locked =
        new SchemaCompiler.Request(List.of(project.src), project.out, null).withLocked(true);
    assertThat(SchemaCompiler.compile(locked).notes()).isEmpty();
    assertThat(lock).hasContent(old);
    assertThat(project.compile().written()).noneMatch(file -> file.toString().endsWith(".java"));
    assertThat(lock).content().startsWith("format 2");
  }

  @Test
  void neitherACheckNorAFailedCompileChangesIt() throws Exception {
    project.compile();
    String before = Files.readString(lock);
    project.write("game.save", GAME + "class A { hp: int64; }");
    assertThat(
            SchemaCompiler.read(List.of(project.src)).schema().classDef("A").fields().get(0).slot())
        .isEqualTo(3);
    Files.writeString(project.out.resolve("game/A.java"), "// mine");
    assertThat(project.errors()).contains("file-in-the-way");
    project.write("game.save", GAME + "class A { hp: int8; }");
    assertThatThrownBy(() -> SchemaCompiler.read(List.of(project.src)))
        .hasMessageContaining("type-changed");
    assertThat(lock).hasContent(before);
  }

  @Test
  void isNotForgottenWhenTheSchemaMovesIntoASubfolder() throws Exception {
    project.compile();
    Path inner = Files.createDirectory(project.src.resolve("core"));
    Files.move(project.src.resolve("game.save"), inner.resolve("game.save"));
    assertThat(project.errors()).contains("lock-misplaced", "move it to src/core/savegraph.lock");
  }

  @Test
  void refusesOneOfAbsurdSize() throws Exception {
    try (var file = new RandomAccessFile(lock.toFile(), "rw")) {
      file.setLength(17 << 20);
    }
    assertThat(project.errors()).contains("src/savegraph.lock is not a file of at most 16 MiB");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLinkStaysALink() throws Exception {
    project.compile();
    Path real = Files.move(lock, root.resolve("real.lock"));
    Files.createSymbolicLink(lock, real);
    project.write("more.save", "package game; class B {}").compile();
    assertThat(lock).isSymbolicLink();
    assertThat(real).content().contains("class B");
  }
}
