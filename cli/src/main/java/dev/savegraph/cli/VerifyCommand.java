package dev.savegraph.cli;

import dev.savegraph.error.SaveException;
import dev.savegraph.tools.CheckedSave;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "verify", description = "Checks that saves are whole and valid.")
final class VerifyCommand extends SaveFileCommand {
  @Parameters(paramLabel = "FILE.sav", arity = "1..*", description = SAVE)
  List<Path> files = new ArrayList<>();

  @Override
  public Integer call() {
    int status = OK;
    for (Path file : files) {
      try {
        verify(file);
      } catch (IOException | SaveException e) {
        status = Failures.report(e, err());
      }
    }
    return status;
  }

  private void verify(Path file) throws IOException {
    CheckedSave save = read(file);
    try {
      save.verify();
    } catch (SaveException e) {
      throw e.within(nameOf(file));
    }
    String checksum = save.isSealed() ? "" : ", no checksum";
    out().println(nameOf(file) + ": valid (" + save.schema() + checksum + ")");
    out().flush();
  }
}
