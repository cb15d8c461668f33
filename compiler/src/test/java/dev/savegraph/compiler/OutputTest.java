package dev.savegraph.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputTest {
  @TempDir Path root;
  private Project project;
  private Path game;

  @BeforeEach
  void compileTwoClasses() throws Exception {
    project = new Project(root).schema("class Cat { age: int32; } class Dog {}");
    project.compile();
    game = project.out.resolve("game");
  }

  @Test
  void onlyChangedFilesAreWritten() throws Exception {
    Files.setLastModifiedTime(game.resolve("Dog.java"), FileTime.fromMillis(0));
    assertThat(project.compile().written()).isEmpty();
    project.schema("/// Purrs.\nclass Cat { age: int32; } class Dog {}");
    assertThat(project.compile().written()).containsExactly(game.resolve("Cat.java"));
    assertThat(Files.getLastModifiedTime(game.resolve("Dog.java")).toMillis()).isZero();
  }

  @Test
  void aNullFolderTurnsItsOutputOff() throws Exception {
    Path fbs = root.resolve("fbs");
    var request = new SchemaCompiler.Request(List.of(project.src), null, fbs);
    assertThat(SchemaCompiler.compile(request).written()).containsExactly(fbs.resolve("Game.fbs"));
  }

  @Test
  void aDeletedTypeTakesItsFilesAndNoOthers() throws Exception {
    Files.writeString(game.resolve("Mine.java"), "class Mine {}");
    Files.copy(game.resolve("Dog.java"), game.resolve("DogCopy.java"));
    Files.copy(game.resolve("Dog.java"), game.resolve("Dog.java.bak"));
    assertThat(project.schema("class Cat { age: int32; }").compile().deleted())
        .containsExactlyInAnyOrder(game.resolve("Dog.java"), game.resolve("Dog_Binding.java"));
    assertThat(Project.read(game))
        .containsOnlyKeys(
            "Cat.java",
            "Cat_Binding.java",
            "Cat_Builder.java",
            "GameSchema.java",
            "Mine.java",
            "DogCopy.java",
            "Dog.java.bak");
  }

  @Test
  void aClassThatBecomesPartialMakesRoomForTheUsers() throws Exception {
    project.schema("class Cat { age: int32; } partial class Dog {}").compile();
    assertThat(game.resolve("Dog.java")).doesNotExist();
    Files.writeString(game.resolve("Dog.java"), "mine");
    assertThat(project.compile().deleted()).isEmpty();

    Map<String, String> before = Project.read(project.out);
    assertThat(project.schema("class Dog {}").errors())
        .startsWith("error[file-in-the-way]: out/game/Dog.java is in the way: Savegraph did not");
    assertThat(Project.read(project.out)).isEqualTo(before);
  }

  @Test
  void anErrorChangesNothing() throws Exception {
    Map<String, String> before = Project.read(project.out);
    assertThat(project.schema("class Cat { age: Age; }").errors()).contains("game.save:2:18");
    assertThat(Project.read(project.out)).isEqualTo(before);
  }

  @Test
  void twoSchemasShareAFolderButNoFile() throws Exception {
    Project other = new Project(root.resolve("other"));
    var request = new SchemaCompiler.Request(List.of(other.src), project.out, project.out);
    other.write("zoo.save", "schema Zoo version 0; package game; class Emu {}");
    assertThat(SchemaCompiler.compile(request).deleted()).isEmpty();
    assertThat(project.schema("class Emu {}").errors())
        .contains("out/game/Emu.java is in the way: it was generated from schema Zoo");
  }

  @Test
  void aFileWhereAFolderBelongsIsFoundBeforeAnyWriting() throws Exception {
    Files.writeString(project.out.resolve("zoo"), "mine");
    project.write("zoo.save", "package zoo; class Emu {}");
    Map<String, String> before = Project.read(project.out);
    assertThat(project.errors()).contains("out/zoo is not a folder");
    assertThat(Project.read(project.out)).isEqualTo(before);
  }

  @Test
  void eachSchemaFileCountsOnceAndHiddenOnesNot() throws Exception {
    project.write("._game.save", "\0").write("notes.txt", "no schema");
    List<Path> paths = List.of(project.src, project.src.resolve("./game.save"));
    assertThat(SchemaCompiler.read(paths).schema().declarations()).hasSize(2);
  }

  @Test
  void aFolderWithoutASchemaIsAnError() throws Exception {
    assertThat(new Project(root.resolve("empty")).errors())
        .isEqualTo("error[no-schema-file]: src holds no .save file\n");
  }
}
