package dev.savegraph.cli;

import dev.savegraph.compiler.Backends;
import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.compiler.backend.Backend;
import dev.savegraph.schema.diagnostic.DiagnosticRenderer;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Reports the errors in a schema, and writes nothing.")
final class CheckCommand extends Subcommand {
  @Parameters(paramLabel = "PATH", arity = "1..*", description = SCHEMA_PATHS)
  List<Path> paths = new ArrayList<>();

  @Mixin BaseOption bases = new BaseOption();

  @Option(
      names = "--target",
      paramLabel = "NAME",
      defaultValue = "java",
      description = "An output whose limits apply, named as for compile. The default is java.")
  List<String> targets = new ArrayList<>();

  @Override
  public Integer call() throws IOException, SchemaException {
    SchemaCompiler.Result result =
        SchemaCompiler.check(
            paths, bases.paths, targets.stream().distinct().map(this::backend).toList());
    err().print(DiagnosticRenderer.render(result.warnings()));
    out().println(result.schema().schema() + ": no errors");
    return OK;
  }

  private Backend backend(String name) {
    return Backends.named(name)
        .orElseThrow(() -> badUsage("--target must be one of " + Backends.names()));
  }
}
