package dev.savegraph.compiler;

import dev.savegraph.compiler.fbs.FbsGenerator;
import dev.savegraph.compiler.input.LockFile;
import dev.savegraph.compiler.input.SchemaFiles;
import dev.savegraph.compiler.java.JavaGenerator;
import dev.savegraph.compiler.java.KeepRules;
import dev.savegraph.compiler.output.OutputPlan;
import dev.savegraph.schema.SchemaReader;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.source.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a schema. Every path is a {@code .save} file or a folder of them, and all of them
 * together form one schema.
 */
public final class SchemaCompiler {
  /**
   * What to compile, and the folders to generate into. A null folder turns its output off.
   *
   * @param locked whether to fail, rather than write the lock, where that is missing or stale
   */
  public record Request(
      List<Path> paths, @Nullable Path javaFolder, @Nullable Path fbsFolder, boolean locked) {
    public Request {
      paths = List.copyOf(paths);
    }

    /** A request that keeps the lock up to date. */
    public Request(List<Path> paths, @Nullable Path javaFolder, @Nullable Path fbsFolder) {
      this(paths, javaFolder, fbsFolder, false);
    }
  }

  /** What a compile did to the generated files, and in {@code notes} to the lock. */
  public record Result(
      CheckedSchema schema,
      List<Path> written,
      List<Path> unchanged,
      List<Path> deleted,
      List<String> notes) {
    /** One line for a build log. */
    public String summary() {
      return "%s: %s written, %s unchanged, %s deleted"
          .formatted(schema.schema(), written.size(), unchanged.size(), deleted.size());
    }
  }

  private SchemaCompiler() {}

  /** The schema, numbered as {@link #compile} numbers it. Writes nothing. */
  public static CheckedSchema read(List<Path> paths) throws IOException, SchemaException {
    return readLocked(paths).lock().schema();
  }

  private static LockFile readLocked(List<Path> paths) throws IOException, SchemaException {
    List<Path> files = SchemaFiles.find(paths);
    return LockFile.read(SchemaReader.read(Source.readAll(files)), paths, files);
  }

  /** Like {@link #read}, and also finds what would keep the schema from becoming Java. */
  public static CheckedSchema check(List<Path> paths) throws IOException, SchemaException {
    CheckedSchema schema = read(paths);
    JavaGenerator.check(schema);
    return schema;
  }

  /**
   * Brings the lock and the generated files up to date. Files that are already right are left
   * alone, so that builds stay incremental.
   *
   * @throws SchemaException with all errors, before any file has been changed
   */
  public static Result compile(Request request) throws IOException, SchemaException {
    LockFile lockFile = readLocked(request.paths());
    if (request.locked()) {
      lockFile.requireCurrent();
    }
    CheckedSchema schema = lockFile.lock().schema();
    String name = schema.schema().name();
    OutputPlan output = new OutputPlan(name);
    if (request.javaFolder() != null) {
      output.plan(request.javaFolder(), ".java", JavaGenerator.generate(schema));
      output.plan(request.javaFolder(), KeepRules.EXTENSION, KeepRules.generate(schema));
    }
    if (request.fbsFolder() != null) {
      String text = FbsGenerator.generate(schema.schema());
      output.plan(request.fbsFolder(), ".fbs", Map.of(name + ".fbs", text));
    }
    List<Diagnostic> obstacles = output.obstacles();
    if (!obstacles.isEmpty()) {
      throw new SchemaException(obstacles);
    }
    // First, so that no generated code has numbers which the lock could forget.
    lockFile.writeIfChanged();
    output.apply();
    List<String> notes = new ArrayList<>(lockFile.lock().notes());
    if (lockFile.lock().isChanged()) {
      notes.add("wrote " + lockFile.path() + "; commit it with the schema");
    }
    return new Result(schema, output.written(), output.unchanged(), output.deleted(), notes);
  }
}
