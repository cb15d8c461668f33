package dev.savegraph.cli;

import static dev.savegraph.cli.Run.savegraph;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SaveCommandsTest {
  private static final String JSON =
      """
      {
        "schema": "Zoo",
        "version": 1,
        "summary": {"title": "\\u001B[2J"},
        "roots": {"main": {"$ref": "Cat:1"}},
        "objects": [
          {"$id": "Cat:1", "$class": "Cat", "id": 1, "name": "Tom"}
        ]
      }
      """;

  @TempDir Path folder;
  private Path schema;
  private Path save;

  @BeforeEach
  void writeSave() throws IOException {
    schema =
        Files.writeString(
            folder.resolve("zoo.save"),
            "schema Zoo version 1; package zoo; class Cat { key id: int32; name: string; }");
    save = folder.resolve("a.sav");
    assertThat(fromJson(JSON, save)).isEqualTo(new Run(0, "", ""));
  }

  private Run fromJson(String json, Path output) throws IOException {
    Path file = Files.writeString(folder.resolve("in.json"), json);
    return savegraph("from-json", file, "--schema", schema, "-o", output);
  }

  @Test
  void salvagesIntoAnotherFileOnly() throws IOException {
    byte[] whole = Files.readAllBytes(save);
    byte[] cut = Arrays.copyOf(whole, whole.length - 8);
    Files.write(save, cut);
    Path rescued = folder.resolve("b.sav");
    assertThat(savegraph("salvage", schema, "-o", rescued).err()).contains("not a save");
    assertThat(rescued).doesNotExist();
    assertThat(savegraph("salvage", save, "-o", save).status()).isEqualTo(2);
    assertThat(savegraph("salvage", save, "-o", rescued).out())
        .contains("rescued 1 object of Zoo version 1, and replaced or dropped nothing");
    assertThat(rescued).hasBinaryContent(whole);
    assertThat(save).hasBinaryContent(cut);
  }

  @Test
  void printsJson() throws IOException {
    assertThat(savegraph("to-json", save)).isEqualTo(new Run(0, JSON, ""));
    assertThat(savegraph("to-json", save, "-o", folder.resolve("b.json")).status()).isZero();
    assertThat(Files.readString(folder.resolve("b.json"))).isEqualTo(JSON);
    assertThat(savegraph("to-json", save, "-o", save).status()).isEqualTo(2);
  }

  @Test
  void badJsonLeavesTheOutputAlone() throws IOException {
    byte[] before = Files.readAllBytes(save);

    Run run = fromJson(JSON.replace("name", "nme"), save);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err().strip())
        .endsWith("in.json:7:48: Cat has no field \"nme\"; it has id, name");
    assertThat(save).hasBinaryContent(before);
  }

  @Test
  void inspects() throws IOException {
    assertThat(savegraph("inspect", save).out())
        .isEqualTo(
            """
            schema     Zoo version 1
            file       %s bytes, plain, sealed
            objects    1
            summary    "title": "\\u{1b}[2J"
            root       "main": Cat

            class and field     objects         bytes
            Cat                       1            20  ########################
              key id: int32                         4  #####
              name: string                         16  ###################

            held through     objects         bytes
            main                   1            20  ########################
            main.name                           16  ###################
            main.id                              4  #####
            """
                .formatted(Files.size(save)));
  }

  @Test
  void describesTypes() {
    assertThat(savegraph("describe", schema).out())
        .isEqualTo(
            "schema Zoo 1\nclass Cat 64\nfield Cat.id 2 int32 key\nfield Cat.name 3 string\n");
    assertThat(savegraph("fbs", save).out()).contains("table Cat {", "root_type");
  }

  @Test
  void verifiesEachFile() {
    Run run = savegraph("verify", schema, folder, save);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out().strip()).isEqualTo(save + ": valid (Zoo version 1)");
    assertThat(run.err().lines())
        .hasSize(2)
        .contains("error: " + folder + ": it is a folder")
        .anyMatch(line -> line.startsWith("error: " + schema + ": "));
  }

  @Test
  void packsAndUnpacks() {
    Path other = folder.resolve("b.sav");

    savegraph("convert", save, "--packed", "-o", other);
    assertThat(savegraph("inspect", other).out()).contains("packed");
    assertThat(savegraph("diff", save, other)).isEqualTo(new Run(0, "", ""));
    savegraph("convert", other, "-o", other);
    assertThat(other).hasSameBinaryContentAs(save);
  }

  @Test
  void printsDifferences() throws IOException {
    Path other = folder.resolve("b.sav");
    fromJson(JSON.replace("Tom", "Tim"), other);

    assertThat(savegraph("diff", save, other))
        .isEqualTo(new Run(1, "~ Cat:1.name: \"Tom\" -> \"Tim\"\n", ""));
    assertThat(savegraph("diff", "--json", save, other).out())
        .isEqualTo(
            """
            {
              "differences": [
                {"path": "Cat:1.name", "old": "Tom", "new": "Tim"}
              ]
            }
            """);
  }

  @Test
  void worksInAPipe() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    InputStream in = new ByteArrayInputStream(JSON.getBytes(UTF_8));

    Main.run(in, out, out, "from-json", "-", "--schema", schema.toString(), "-o", "-");

    assertThat(save).hasBinaryContent(out.toByteArray());
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A pipe cannot be told from a file there.")
  void aClosedPipeIsQuiet() throws Exception {
    Process process = new ProcessBuilder(Run.inNewJvm("to-json", "-")).start();
    process.getInputStream().close();
    try (OutputStream in = process.getOutputStream()) {
      Files.copy(save, in);
    }

    assertThat(process.getErrorStream()).isEmpty();
    assertThat(process.waitFor()).isZero();
  }

  @Test
  void aFullDiskIsReported() {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException("disk full");
          }
        };
    assertThat(Main.run(full, err, "to-json", save.toString())).isEqualTo(1);
    assertThat(err.toString(UTF_8).strip())
        .isEqualTo("error: cannot write to standard output: disk full");
  }
}
