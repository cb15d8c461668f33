package dev.savegraph.cli;

import dev.savegraph.error.SaveException;
import dev.savegraph.tools.Salvage;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "salvage", description = "Rescues what is intact of a cut or damaged save.")
final class SalvageCommand extends SaveFileCommand {
  @Parameters(paramLabel = "FILE.sav", description = SAVE)
  Path file = PIPE;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT.sav",
      required = true,
      description = OUTPUT)
  Path output = PIPE;

  @Override
  public Integer call() throws IOException {
    refuseToReplace(file, output);
    Salvage salvage;
    try {
      salvage = Salvage.of(readBytes(file));
    } catch (SaveException e) {
      throw e.within("nothing can be rescued from " + nameOf(file));
    }
    write(salvage.toBytes(), output);
    (output.equals(PIPE) ? err() : out()).print(salvage.report());
    return OK;
  }
}
