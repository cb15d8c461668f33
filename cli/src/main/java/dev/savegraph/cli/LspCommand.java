package dev.savegraph.cli;

import dev.savegraph.lsp.SchemaServer;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "lsp",
    description = "Runs the language server for schemas, on standard input and output.")
final class LspCommand extends Subcommand {
  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @ParentCommand
  private Main main;

  @Override
  public Integer call() {
    return SchemaServer.serve(main.stdin, main.stdout);
  }
}
