package dev.savegraph.cli;

import static dev.savegraph.schema.diagnostic.DiagnosticRenderer.printable;

import dev.savegraph.SaveFormat;
import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.error.Loss;
import dev.savegraph.error.SaveException;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.tools.CheckedSave;
import dev.savegraph.tools.JsonException;
import dev.savegraph.tools.JsonExport;
import dev.savegraph.tools.JsonImport;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URLClassLoader;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "upgrade",
    description = "Runs a game's migrations on a save or its JSON, and lists what is dropped.")
final class UpgradeCommand extends SaveFileCommand {
  @Parameters(paramLabel = "FILE.sav", description = "A save, FILE.json, or - for standard input.")
  Path file = PIPE;

  @Option(
      names = {"-cp", "--classpath"},
      paramLabel = "CP",
      required = true,
      description = "The game's compiled classes and its libraries, as for java.")
  String classPath = "";

  @Option(
      names = "--format",
      paramLabel = "FIELD",
      required = true,
      description = "The static field with the game's SaveFormat, like com.acme.Saves.FORMAT.")
  String field = "";

  @Option(
      names = "--schema",
      paramLabel = "PATH",
      description = "For JSON that the lock cannot place: the schema files of its time.")
  List<Path> schemaPaths = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT.sav",
      required = true,
      description = OUTPUT + " OUT.json gets JSON.")
  Path output = PIPE;

  @Override
  public Integer call() throws IOException, SchemaException {
    if (!schemaPaths.isEmpty() && !isJson(file)) {
      throw badUsage("--schema is only for a .json file, since a save describes itself");
    }
    List<Path> entries = ClassPathOption.entries(classPath, FileSystems.getDefault());
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    try (URLClassLoader loader = GameFormat.loader(entries)) {
      thread.setContextClassLoader(loader);
      upgrade(GameFormat.find(field, loader));
    } catch (LinkageError e) {
      throw GameFormat.refusal(
          field,
          "cannot run: "
              + e
              + "; give the game's whole class path, built with this version of Savegraph");
    } finally {
      thread.setContextClassLoader(before);
    }
    return OK;
  }

  private void upgrade(SaveFormat format) throws IOException, SchemaException {
    byte[] old = isJson(file) ? fromJson(format) : readBytes(file);
    ByteArrayOutputStream upgraded = new ByteArrayOutputStream();
    List<Loss> losses;
    try {
      losses = format.upgrade(old, upgraded);
    } catch (SaveException e) {
      throw e.within(nameOf(file));
    }
    if (isJson(output)) {
      JsonExport.write(CheckedSave.of(upgraded.toByteArray()), output);
    } else {
      write(upgraded.toByteArray(), output);
    }
    PrintWriter report = output.equals(PIPE) ? err() : out();
    report.println(
        nameOf(file)
            + " is upgraded to "
            + format.schema()
            + (losses.isEmpty() ? ", with no losses" : ", with these losses:"));
    for (Loss loss : losses) {
      report.println("  " + loss.kind() + " " + printable(loss.what()) + " " + loss.count());
    }
  }

  private byte[] fromJson(SaveFormat format) throws IOException, SchemaException {
    if (!schemaPaths.isEmpty()) {
      return JsonImport.read(notFolder(file), SchemaCompiler.read(schemaPaths).schema()).toBytes();
    }
    try {
      return JsonImport.readOld(notFolder(file), format).toBytes();
    } catch (JsonException e) {
      err().println("note: if the JSON is right for an older schema, give that one as --schema");
      throw e;
    }
  }

  private static boolean isJson(Path path) {
    return path.toString().toLowerCase(Locale.ROOT).endsWith(".json");
  }
}
