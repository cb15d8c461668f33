package dev.savegraph.cli;

import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "convert", description = "Packs or unpacks a save, and seals it.")
final class ConvertCommand extends SaveFileCommand {
  @Parameters(paramLabel = "FILE.sav", description = SAVE)
  Path file = PIPE;

  @Option(names = "--packed", description = "Compress it. Without this, stock tools can read it.")
  boolean packed;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT.sav",
      required = true,
      description = OUTPUT)
  Path output = PIPE;

  @Override
  public Integer call() throws IOException {
    write(read(file).toBytes(packed), output);
    return OK;
  }
}
