package dev.savegraph.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the server under a real editor, set up with the lines that the manual gives. */
@Tag("external")
class NeovimTest {
  @Test
  void neovimShowsAnErrorAndRenames(@TempDir Path folder) throws IOException, InterruptedException {
    String manual = Files.readString(Path.of("../docs/writing-schemas.md"));
    String command = "{ [[" + String.join("]], [[", EditorClient.command()) + "]] }";
    String setup = manual.split("```lua\n", 2)[1].split("```", 2)[0];
    Files.writeString(folder.resolve("init.lua"), setup.replace("{ 'savegraph', 'lsp' }", command));
    String text =
        "schema Town version 1;\n/*🙂*/ class Person { /*🙂*/ friend: Person?; job: Jbo; }\n";
    Path schema = Files.writeString(folder.resolve("town.save"), text);
    String script = Path.of("src/test/resources/neovim.lua").toAbsolutePath().toString();

    ProcessBuilder builder =
        new ProcessBuilder(
                "nvim",
                "--headless",
                "-n",
                "-i",
                "NONE",
                "-u",
                "init.lua",
                "town.save",
                "-S",
                script)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("log").toFile());
    List.of("XDG_CACHE_HOME", "XDG_STATE_HOME")
        .forEach(name -> builder.environment().put(name, folder.toString()));
    Process neovim = builder.start();
    neovim.getOutputStream().close();
    boolean hasEnded = neovim.waitFor(5, TimeUnit.MINUTES);
    neovim.destroyForcibly();

    assertThat(hasEnded).isTrue();
    assertThat(Files.readString(folder.resolve("log"))).contains("unknown-type at Jbo");
    assertThat(Files.readString(schema)).isEqualTo(text.replace("Person", "Human"));
  }
}
