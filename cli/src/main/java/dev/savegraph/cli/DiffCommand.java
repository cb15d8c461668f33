package dev.savegraph.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.savegraph.tools.CheckedSave;
import dev.savegraph.tools.Diff;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "diff", description = "Compares two saves. The status is 1 if they differ.")
final class DiffCommand extends SaveFileCommand {
  @Parameters(index = "0", paramLabel = "OLD.sav", description = SAVE)
  Path oldFile = PIPE;

  @Parameters(index = "1", paramLabel = "NEW.sav", description = SAVE)
  Path newFile = PIPE;

  @Option(names = "--json", description = "Print JSON, with whole values.")
  boolean json;

  @Override
  public Integer call() throws IOException {
    if (oldFile.equals(PIPE) && newFile.equals(PIPE)) {
      throw badUsage("only one of the saves can be standard input");
    }
    CheckedSave before = read(oldFile);
    CheckedSave after = read(newFile);
    try {
      long count = json ? Diff.writeJson(before, after, stdout()) : writeLines(before, after);
      return count == 0 ? OK : FAILED;
    } catch (IOException | UncheckedIOException e) {
      // Only the output can fail here, which Main reports. The saves are not known to be equal.
      return FAILED;
    }
  }

  private long writeLines(CheckedSave before, CheckedSave after) throws IOException {
    Writer lines = new BufferedWriter(new OutputStreamWriter(stdout(), UTF_8));
    long count =
        Diff.compare(
            before,
            after,
            difference -> {
              try {
                lines.write(difference + "\n");
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
    lines.flush();
    return count;
  }
}
