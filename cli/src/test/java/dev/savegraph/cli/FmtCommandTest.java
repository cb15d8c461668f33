package dev.savegraph.cli;

import static dev.savegraph.cli.Run.savegraph;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FmtCommandTest {
  @TempDir Path folder;

  @Test
  void checkListsTheFilesThatFmtThenChanges() throws IOException {
    Path untidy = Files.writeString(folder.resolve("a.save"), "\uFEFFenum A{X}\r\n");
    Files.writeString(folder.resolve("b.save"), "enum B { X }\n");

    Run check = savegraph("fmt", "--check", folder);
    assertThat(check.status()).isEqualTo(1);
    assertThat(check.out().lines()).containsExactly(untidy + " is not formatted");
    assertThat(Files.readString(untidy)).isEqualTo("\uFEFFenum A{X}\r\n");

    assertThat(savegraph("fmt", folder).status()).isZero();
    assertThat(Files.readString(untidy)).isEqualTo("\uFEFFenum A { X }\r\n");
    assertThat(savegraph("fmt", "--check", folder)).isEqualTo(new Run(0, "", ""));
  }

  @Test
  void aFileThatCannotBeReadIsLeftAloneAndTheOthersAreFormatted() throws IOException {
    Path broken = Files.writeString(folder.resolve("a.save"), "class A{");
    Path latin = Files.write(folder.resolve("b.save"), new byte[] {'/', '/', (byte) 0xE9});
    Path untidy = Files.writeString(folder.resolve("c.save"), "enum C{X}");

    Run run = savegraph("fmt", folder);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("error[syntax]", "error[not-utf8]");
    assertThat(Files.readString(broken)).isEqualTo("class A{");
    assertThat(latin).hasSize(3);
    assertThat(Files.readString(untidy)).isEqualTo("enum C { X }\n");
  }
}
