package dev.savegraph.cli;

import static dev.savegraph.schema.diagnostic.DiagnosticRenderer.printable;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.savegraph.compiler.input.SchemaFiles;
import dev.savegraph.internal.io.AtomicFile;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.format.SchemaFormatter;
import dev.savegraph.schema.syntax.SourceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "fmt", description = "Lays out schema files in the one style.")
final class FmtCommand extends Subcommand {
  @Parameters(
      paramLabel = "PATH",
      arity = "1..*",
      description = "A .save file or a folder of them.")
  List<Path> paths = new ArrayList<>();

  @Option(
      names = "--check",
      description = "Write nothing. List the files that would change, and fail if there are any.")
  boolean check;

  @Override
  public Integer call() throws IOException, SchemaException {
    int status = OK;
    for (Path file : SchemaFiles.find(paths)) {
      try {
        if (format(file)) {
          out().println(printable(file + (check ? " is not formatted" : " was formatted")));
          status = check ? FAILED : status;
        }
      } catch (SchemaException | IOException e) {
        status = Failures.report(e, err());
      }
    }
    return status;
  }

  /** Returns whether the file was out of style. */
  private boolean format(Path file) throws IOException, SchemaException {
    // This words the errors of size and encoding, but drops the BOM and the line ends.
    SourceReader.read(file);
    String content = Files.readString(file);
    String formatted = SchemaFormatter.format(file.toString(), content);
    boolean differs = !formatted.equals(content);
    if (differs && !check) {
      AtomicFile.write(file, formatted.getBytes(UTF_8));
    }
    return differs;
  }
}
