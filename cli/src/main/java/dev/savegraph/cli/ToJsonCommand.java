package dev.savegraph.cli;

import dev.savegraph.tools.JsonExport;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "to-json", description = "Prints a save as JSON, exactly.")
final class ToJsonCommand extends SaveFileCommand {
  @Parameters(paramLabel = "FILE.sav", description = SAVE)
  Path file = PIPE;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE.json",
      description = OUTPUT)
  Path output = PIPE;

  @Override
  public Integer call() throws IOException {
    refuseToReplace(file, output);
    if (output.equals(PIPE)) {
      JsonExport.write(read(file), stdout());
    } else {
      JsonExport.write(read(file), output);
    }
    return OK;
  }
}
