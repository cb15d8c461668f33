package dev.savegraph.cli;

import dev.savegraph.compiler.fbs.FbsGenerator;
import dev.savegraph.tools.CheckedSave;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "fbs", description = "Prints the FlatBuffers schema of a save.")
final class FbsCommand extends SaveFileCommand {
  @Parameters(paramLabel = "FILE.sav", description = SAVE)
  Path file = PIPE;

  @Override
  public Integer call() throws IOException {
    CheckedSave save = read(file);
    out().print(FbsGenerator.generate(save.schema()));
    if (save.isPacked()) {
      err().println("note: the save is packed; stock tools need `savegraph convert` first");
    }
    return OK;
  }
}
