package dev.savegraph.cli;

import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.InterfaceDef;
import dev.savegraph.type.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "describe", description = "Prints all types of a schema, for the Python package.")
final class DescribeCommand extends Subcommand {
  @Parameters(paramLabel = "PATH", arity = "1..*", description = SCHEMA_PATHS)
  List<Path> paths = new ArrayList<>();

  @Override
  public Integer call() throws IOException, SchemaException {
    Schema schema = SchemaCompiler.read(paths).schema();
    out().print("schema " + schema.name() + " " + schema.version() + "\n");
    schema.steps().forEach(step -> out().print("step " + step + "\n"));
    schema.declarations().stream()
        .filter(type -> !(type instanceof InterfaceDef))
        .sorted(Comparator.comparingInt(Declaration::number))
        .forEach(type -> out().print(SchemaText.describe(type)));
    return OK;
  }
}
