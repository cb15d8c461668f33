package dev.savegraph.cli;

import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.schema.diagnostic.DiagnosticRenderer;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "compile", description = "Generates Java and a FlatBuffers schema.")
final class CompileCommand extends Subcommand {
  @Parameters(paramLabel = "PATH", arity = "1..*", description = SCHEMA_PATHS)
  List<Path> paths = new ArrayList<>();

  @Option(names = "--java", paramLabel = "DIR", description = "The source root for Java.")
  @Nullable Path javaFolder;

  @Option(names = "--fbs", paramLabel = "DIR", description = "The folder for the .fbs file.")
  @Nullable Path fbsFolder;

  @Option(names = "--locked", description = "Fail if savegraph.lock is missing or stale.")
  boolean locked;

  @Override
  public Integer call() throws IOException, SchemaException {
    SchemaCompiler.Request request =
        new SchemaCompiler.Request(paths, javaFolder, fbsFolder, locked);
    SchemaCompiler.Result result = SchemaCompiler.compile(request);
    out().println(result.summary());
    result.notes().forEach(note -> out().println("note: " + DiagnosticRenderer.printable(note)));
    if (javaFolder == null && fbsFolder == null) {
      err().println("note: to generate code, add --java DIR or --fbs DIR");
    }
    return OK;
  }
}
