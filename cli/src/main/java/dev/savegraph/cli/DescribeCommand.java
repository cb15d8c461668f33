package dev.savegraph.cli;

import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "describe",
    description = "Prints all types of a schema, for Python and TypeScript.")
final class DescribeCommand extends Subcommand {
  @Parameters(paramLabel = "PATH", arity = "1..*", description = SCHEMA_PATHS)
  List<Path> paths = new ArrayList<>();

  @Override
  public Integer call() throws IOException, SchemaException {
    out().print(SchemaText.describeAll(SchemaCompiler.read(paths).schema()));
    return OK;
  }
}
