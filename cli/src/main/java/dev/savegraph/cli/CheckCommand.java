package dev.savegraph.cli;

import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Reports the errors in a schema, and writes nothing.")
final class CheckCommand extends Subcommand {
  @Parameters(paramLabel = "PATH", arity = "1..*", description = SCHEMA_PATHS)
  List<Path> paths = new ArrayList<>();

  @Override
  public Integer call() throws IOException, SchemaException {
    out().println(SchemaCompiler.check(paths).schema() + ": no errors");
    return OK;
  }
}
