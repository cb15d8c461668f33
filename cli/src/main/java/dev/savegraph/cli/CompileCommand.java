package dev.savegraph.cli;

import dev.savegraph.compiler.Backends;
import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.compiler.backend.Backend;
import dev.savegraph.schema.diagnostic.DiagnosticRenderer;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "compile",
    modelTransformer = CompileCommand.FolderOptions.class,
    description = "Generates Java, C#, TypeScript or a FlatBuffers schema.")
final class CompileCommand extends Subcommand {
  @Parameters(paramLabel = "PATH", arity = "1..*", description = SCHEMA_PATHS)
  List<Path> paths = new ArrayList<>();

  @Mixin BaseOption bases = new BaseOption();

  @Option(names = "--locked", description = "Fail if savegraph.lock is missing or stale.")
  boolean locked;

  /** Adds the option {@code --NAME DIR} for each back end. */
  static final class FolderOptions implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      for (Backend backend : Backends.ALL) {
        command.addOption(
            OptionSpec.builder(option(backend))
                .paramLabel("DIR")
                .type(Path.class)
                .description(backend.folderDescription())
                .build());
      }
      return command;
    }
  }

  @Override
  public Integer call() throws IOException, SchemaException {
    Map<Backend, Path> folders = new LinkedHashMap<>();
    for (Backend backend : Backends.ALL) {
      Path folder = spec().findOption(option(backend)).getValue();
      if (folder != null) {
        folders.put(backend, folder);
      }
    }
    SchemaCompiler.Result result =
        SchemaCompiler.compile(new SchemaCompiler.Request(paths, folders, locked, bases.paths));
    err().print(DiagnosticRenderer.render(result.warnings()));
    out().println(result.summary());
    result.notes().forEach(note -> out().println("note: " + DiagnosticRenderer.printable(note)));
    if (folders.isEmpty()) {
      List<String> options =
          Backends.ALL.stream().map(backend -> option(backend) + " DIR").toList();
      err().println("note: to generate code, add " + String.join(" or ", options));
    }
    return OK;
  }

  private static String option(Backend backend) {
    return "--" + backend.name();
  }
}
