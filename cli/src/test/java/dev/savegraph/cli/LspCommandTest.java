package dev.savegraph.cli;

import static dev.savegraph.cli.Run.savegraph;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** All tests share one server, and each has a folder of its own in the workspace. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LspCommandTest {
  private static final String HEAD = "schema Town version 1;\n";

  @TempDir static Path workspace;
  @TempDir static Path built;
  private static EditorClient editor;

  private Path folder;
  private Path town;

  @BeforeAll
  static void start() throws IOException {
    editor = new EditorClient(workspace, Map.of("bases", List.of(built.toString())));
  }

  @AfterAll
  static void exitsAfterShutdown() throws InterruptedException {
    editor.server.shutdown().join();
    editor.server.exit();
    assertThat(editor.process.waitFor()).isZero();
  }

  @BeforeEach
  void newFolder() throws IOException {
    folder = Files.createTempDirectory(workspace, "my game");
    town = folder.resolve("town/town.save");
    Files.createDirectory(town.getParent());
  }

  @AfterEach
  void nothingFailedInTheServer() throws IOException {
    editor.closeAll();
    assertThat(editor.problems(town)).isEmpty();
    assertThat(editor.logged).isEmpty();
    Files.move(folder, workspace.resolve("." + folder.getFileName()));
  }

  @Test
  void diagnosticsFollowTheTypingInAllFilesOfTheSchema() throws IOException {
    Path items = write("town/items/items.save", "class Item { ~ owner: Person; }");
    write("town/other/other.save", "schema Other version 1; class Item {}");

    editor.type(town, HEAD + "~ class Persn { ~ a: Nope; }");
    assertThat(editor.problems(town)).containsExactly("unknown-type Nope");
    assertThat(editor.problems(items)).containsExactly("unknown-type Person");

    editor.type(town, HEAD + "~ class Person {}");
    assertThat(editor.problems(town)).isEmpty();
    assertThat(editor.problems(items)).isEmpty();
  }

  @Test
  void aBuildsSourceFolderIsOneSchemaWhereverItsLineIs() throws IOException {
    write("src/main/save/core/core.save", HEAD + "class Person {}");
    editor.type(write("src/main/save/items/items.save", ""), "class Item { ~ a: Per^son; }");
    assertThat(editor.definition()).containsExactly("core.save:2 Person");
  }

  @Test
  void eachSchemaOfABuildIsItsWholeSubfolder() throws IOException {
    write("src/main/save/town/core/core.save", HEAD + "class Person {}");
    write("src/main/save/other/other.save", "schema Other version 1; class Person {}");
    editor.type(write("src/main/save/town/items/items.save", ""), "class Item { ~ a: Per^son; }");
    assertThat(editor.definition()).containsExactly("core.save:2 Person");
  }

  @Test
  void theLockIsReadAgainAfterACompile() throws IOException {
    compile(HEAD + "class A {}");
    editor.type(town, HEAD + "~ class A {}");
    assertThat(editor.problems(town)).isEmpty();

    compile(HEAD + "class A { hp: int32; }");
    editor.type(town, HEAD + "~ class A { }");
    assertThat(editor.problems(town)).containsExactly("name-vanished A");
  }

  @Test
  void reportsTheLimitsOfJava() {
    editor.type(town, HEAD + "~ extern Mesh = string;");
    assertThat(editor.problems(town)).containsExactly("missing-java-name Mesh");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          class A { hp: int32; } | class A { ~ ^life: int32; }    | 0 | class A { ~ @was("hp") life: int32; }
          class A { hp: int32; } | class A { ~ ^life: int32; }    | 1 | class A { ~ life: int32; removed hp; }
          class A { hp: int32; } | class A { ~ ^hp: int8; }       | 0 | class A { ~ hp: int32; }
          class A { hp: int32; } | class A { ~ ^hp: int8; }       | 1 | class A { ~ hp: int8; } migration ChangeHp;
          class A {}             | class A { ~ ^boss: A; }        | 0 | class A { ~ boss: A?; }
          enum E { A, B }        | ~ enum ^E { A }                | 0 | ~ enum E { A; removed B -> A; }
          class A {} class B {}  | ~ ^class A {}                  | 0 | ~ class A {} removed B;
          @was("X") class A {}   | ~ @was("A") class ^B {}        | 0 | ~ @was("A", "X") class B {}
          migration M;           | ~ ^                            | 0 | ~ migration M;
          class Agent {}         | class Agent { ~ a: ^Agnet?; }  | 0 | class Agent { ~ a: Agent?; }
          class A {}             | class A { ~ ^int count; }      | 0 | class A { ~ count: int32; }
          class A {}             | class A { ~ ^a: bool }         | 0 | class A { ~ a: bool; }
          class A {}             | ~ ^clas A {}                   | 0 | ~ class A {}
          class A {}             | ~ @^wsa("B") class A {}        | 0 | ~ @was("B") class A {}
          """)
  void aQuickFixMendsItsError(String compiled, String typed, int choice, String expected)
      throws IOException {
    compile("schema Town version 1; " + compiled);
    editor.type(town, "schema Town version 1; " + typed);
    assertThat(editor.problems(town)).isNotEmpty();

    editor.apply(editor.fixes().get(choice).getEdit());

    assertThat(editor.text(town)).isEqualToNormalizingWhitespace(HEAD + expected);
    assertThat(editor.problems(town)).isEmpty();
  }

  @Test
  void quickFixesKeepTheBomAndTheLineEnds() throws IOException {
    compile(HEAD + "class A { a: bool; b: int32; }");
    editor.type(town, "\uFEFFschema Town version 1;\r\n~ class ^A {\r\n  b: int8;\r\n}\r\n");
    editor.apply(editor.fixes().get(0).getEdit());
    editor.type(town, editor.text(town).replace("int8", "^int8"));
    assertThat(editor.fixes().get(2).getTitle()).isEqualTo("Make the version 2");
    editor.apply(editor.fixes().get(2).getEdit());

    assertThat(editor.text(town))
        .isEqualTo(
            "\uFEFFschema Town version 2;\r\n~ class A {\r\n  b: int8;\r\n  removed a;\r\n}\r\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ~ cl^                                  | class struct   | Person
          class A : ~ ^                          | Person Task    | Job
          class A { ~ a: ^ }                     | Job Size int32 | class
          class A { ~ a: map<string, Pe^         | Person list    | IDLE
          class A { ~ a: weak<^>; }              | Person Task    | Size
          class A { @was("b") ~ a: Job? = ^; }   | IDLE null      | Person
          class A { ~ a: list<Size> = [{^}]; }   | wide true      | IDLE
          class A { a: Size = {}; ~ ^ }          | key removed    | wide
          enum E { X, Y; ~ removed Z -> ^ }      | X Y            | IDLE
          ~ @^                                   | was java       | class
          """)
  void completesWhatFits(String typed, String offered, String absent) throws IOException {
    write(
        "town/types.save",
        "class Person {} interface Task; enum Job { IDLE } struct Size { wide: bool; }");
    editor.type(town, HEAD + typed);
    assertThat(editor.completions()).contains(offered.split(" ")).doesNotContain(absent);
  }

  @Test
  void completesNothingInCommentsAndStrings() {
    for (String typed : List.of("~ // a^", "~ /* ^ */", "~ /* ^", "~ @was(\"a^\")")) {
      editor.type(town, HEAD + typed);
      assertThat(editor.completions()).as(typed).isEmpty();
    }
  }

  @Test
  void navigatesInAFileWithErrors() throws IOException {
    write("town/people.save", "\n/// Lives here.\nclass Person : Item { ~ friend: Person?; }");
    editor.type(town, HEAD + "class Item { oops; ~ owner: Per^son; }\nenum Job { A }\nclass {");

    assertThat(editor.hover().getContents().getRight().getValue())
        .isEqualTo("~~~savegraph\nclass Person : Item\n~~~\nLives here.");
    assertThat(editor.textAt(EditorClient.uri(town), editor.hover().getRange()))
        .isEqualTo("Person");
    assertThat(editor.definition()).containsExactly("people.save:3 Person");
    assertThat(editor.references())
        .containsExactly("people.save:3 Person", "people.save:3 Person", "town.save:2 Person");
    assertThat(editor.outline())
        .extracting(DocumentSymbol::getName)
        .containsExactly("Town", "Item", "Job");
    Range field = editor.outline().get(1).getChildren().get(0).getRange();
    assertThat(editor.textAt(EditorClient.uri(town), field)).isEqualTo("owner: Person;");
  }

  @Test
  void formatsUnlessTheSyntaxIsBroken() {
    editor.type(town, "\uFEFFclass A{a:Nope;~}\r\n~");
    editor.format();
    assertThat(editor.text(town)).isEqualTo("\uFEFFclass A { a: Nope; ~ }\r\n~\r\n");

    editor.type(town, "class A{~");
    editor.format();
    assertThat(editor.text(town)).isEqualTo("class A{~");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          class A { ~ ^hp: int32; }                 | life | class A { ~ @was("hp") life: int32; }
          class A { ~ @was("a") key ^b: int32; }    | c    | class A { ~ @was("a", "b") key c: int32; }
          class A { ~ @was("a") ^b: int32; }        | a    | class A { ~ @was("b") a: int32; }
          enum E { X } class A { e: E = ~ ^X; }     | Y    | enum E { @was("X") Y } class A { e: E = ~ Y; }
          ~ migration ^M;                           | N    | ~ @was("M") migration N;
          @java("a.A") class A { ~ ^b: bool; }      | c    | @java("a.A") class A { ~ @was("b") @java("b") c: bool; }
          @java("java.util.UUID") extern ~ ^U = string; | V | @java("java.util.UUID") extern ~ V = string;
          """)
  void renameWritesWhatTheLockNeeds(String typed, String name, String expected) throws IOException {
    compile(HEAD + typed.replace("^", ""));
    editor.type(town, HEAD + typed);

    editor.rename(name);

    assertThat(editor.text(town)).isEqualTo(HEAD + expected);
    assertThat(editor.problems(town)).isEmpty();
  }

  @Test
  void aNameThatWasNeverCompiledLeavesNoTrace() throws IOException {
    compile(HEAD + "class A { hp: int32; }");
    editor.type(town, HEAD + "class A { ~ @was(\"hp\") ^life: int32; }");
    editor.rename("hp");
    assertThat(editor.text(town)).isEqualTo(HEAD + "class A { ~ hp: int32; }");
  }

  @Test
  void renameRefusesANameThatCannotBeUsed() {
    editor.type(town, HEAD + "class A { old: bool; } class B : A { ~ ^b: bool; }");
    assertThatThrownBy(() -> editor.rename("old")).hasMessageContaining("`old`");
    assertThatThrownBy(() -> editor.rename("a b")).hasMessageContaining("not a valid name");
    editor.type(town, "~ schema ^Town version 1;");
    assertThatThrownBy(() -> editor.rename("City")).hasMessageContaining("saves carry this name");
  }

  @Test
  void renameWaitsForASyntaxErrorThatMayHideAUse() {
    editor.type(town, HEAD + "class ~ ^A {}\nclass B { a = list<A>; }");
    assertThatThrownBy(() -> editor.rename("C")).hasMessageContaining("may hide a use of `A`");

    editor.type(town, HEAD + "class ~ ^A {}\nclass B { a: A?; b = ; }");
    editor.rename("C");
    assertThat(editor.text(town)).contains("C {}", "a: C?;");
  }

  @Test
  void anAddOnFollowsItsBaseInTheWorkspace() throws IOException {
    compile(HEAD + "class Person {}");
    Path magic = write("magic/magic.save", "");
    editor.type(magic, "schema Magic version 1 extends Town;\n~ extend Per^son { a: Person?; }");
    assertThat(editor.problems(magic)).isEmpty();
    assertThat(editor.definition()).containsExactly("town.save:2 Person");

    editor.rename("Human");
    assertThat(editor.text(town)).isEqualTo(HEAD + "@was(\"Person\") class Human {}");
    assertThat(editor.text(magic)).endsWith("~ extend Human { a: Human?; }");
    assertThat(editor.problems(magic)).isEmpty();

    editor.type(town, HEAD);
    assertThat(editor.problems(magic)).contains("unknown-type Human");
  }

  @Test
  void theSettingsNameBasesOutsideTheWorkspace() throws IOException {
    Files.writeString(built.resolve("far.save"), "schema Far version 1; class Star {}");
    editor.type(town, "schema Near version 1 extends Far; class A : ~ St^ar {}");
    assertThat(editor.problems(town)).isEmpty();
    assertThat(editor.definition()).containsExactly("far.save:1 Star");
  }

  @Test
  void fuzzedEditsNeverCrashTheServer() throws IOException {
    String valid = Files.readString(Path.of("../compiler/src/test/schemas/features/features.save"));
    Files.copy(
        Path.of("../compiler/src/test/schemas/features/shapes.save"),
        town.resolveSibling("shapes.save"));
    compile(valid);
    String[] pieces =
        "{ } < > ( ) ; , : = ? @ \" ' /* /// \n \r\n ~ 🙂 -> removed class enum x 1 "
            .split(" ", -1);
    Random random = new Random(1);
    String text = valid;
    for (int i = 0; i < Integer.getInteger("fuzz.edits", 150); i++) {
      text = random.nextInt(3) == 0 ? valid : text;
      int start = random.nextInt(text.length() + 1);
      int end = Math.min(text.length(), start + random.nextInt(1 << random.nextInt(8)));
      String before = text.substring(0, start) + pieces[random.nextInt(pieces.length)];
      editor.type(town, before + "^" + text.substring(end));
      text = before + text.substring(end);

      editor.completions();
      editor.hover();
      editor.references();
      editor.outline();
      editor.fixes().stream().limit(1).forEach(fix -> editor.apply(fix.getEdit()));
      try {
        editor.rename("Renamed");
      } catch (CompletionException e) {
        assertThat(((ResponseErrorException) e.getCause()).getResponseError().getCode())
            .as(text)
            .isEqualTo(ResponseErrorCode.RequestFailed.getValue());
      }
      editor.format();
      assertThat(editor.logged).as(text).isEmpty();
    }
    editor.type(town, valid);
    assertThat(editor.problems(town)).isEmpty();
  }

  private void compile(String text) throws IOException {
    write("town/town.save", text);
    assertThat(savegraph("compile", town.getParent(), "--fbs", folder.resolve("fbs")).err())
        .doesNotContain("error");
  }

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text.replace("~", EditorClient.WIDE));
  }
}
