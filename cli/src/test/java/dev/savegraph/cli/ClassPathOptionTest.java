package dev.savegraph.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClassPathOptionTest {
  @Test
  void aStarStandsForTheJarsOfAFolderOnWindows() throws IOException {
    for (String star : List.of("lib/*", "lib\\*")) {
      assertThat(entries(Configuration.windows(), "C:\\classes;;" + star + ";*"))
          .containsExactly("C:\\classes", "lib\\a.jar", "lib\\b.JAR", "top.jar");
    }
  }

  @Test
  void aStarStandsForTheJarsOfAFolderOnUnix() throws IOException {
    assertThat(entries(Configuration.unix(), "/classes::lib/*:*:odd\\*"))
        .containsExactly("/classes", "lib/a.jar", "lib/b.JAR", "top.jar", "odd\\*");
  }

  @Test
  void aPathThatTheSystemForbidsGetsAMessage() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    int status = Main.run(out, out, "derive", "-cp", "a\0b", "--name", "G", "-o", "out", "World");

    assertThat(status).isEqualTo(Subcommand.FAILED);
    assertThat(out.toString(UTF_8)).contains("b is no valid path: ").hasLineCount(1);
  }

  private static List<String> entries(Configuration rules, String text) throws IOException {
    try (FileSystem system = Jimfs.newFileSystem(rules)) {
      Files.createDirectory(system.getPath("lib"));
      for (String file : List.of("lib/b.JAR", "lib/a.jar", "lib/notes.txt", "top.jar")) {
        Files.createFile(system.getPath(file));
      }
      return ClassPathOption.entries(text, system).stream().map(Path::toString).toList();
    }
  }
}
