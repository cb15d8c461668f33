package dev.savegraph.cli;

import dev.savegraph.tools.Inspection;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "inspect", description = "Shows what a save holds and where its bytes go.")
final class InspectCommand extends SaveFileCommand {
  @Parameters(paramLabel = "FILE.sav", description = SAVE)
  Path file = PIPE;

  @Override
  public Integer call() throws IOException {
    out().print(Inspection.report(read(file)));
    return OK;
  }
}
