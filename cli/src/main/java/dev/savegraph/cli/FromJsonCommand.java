package dev.savegraph.cli;

import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.error.SaveException;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.tools.JsonImport;
import dev.savegraph.type.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "from-json", description = "Makes a save out of JSON.")
final class FromJsonCommand extends SaveFileCommand {
  @Parameters(paramLabel = "FILE.json", description = "The JSON, or - for standard input.")
  Path file = PIPE;

  @Option(names = "--schema", paramLabel = "PATH", required = true, description = SCHEMA_PATHS)
  List<Path> schemaPaths = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE.sav",
      required = true,
      description = OUTPUT)
  Path output = PIPE;

  @Override
  public Integer call() throws IOException, SchemaException {
    refuseToReplace(file, output);
    Schema schema = SchemaCompiler.read(schemaPaths).schema();
    DynamicGraph graph =
        file.equals(PIPE)
            ? JsonImport.read(stdin(), nameOf(file), schema)
            : JsonImport.read(notFolder(file), schema);
    try {
      write(graph.toBytes(), output);
    } catch (SaveException e) {
      throw e.within(nameOf(file));
    }
    return OK;
  }
}
