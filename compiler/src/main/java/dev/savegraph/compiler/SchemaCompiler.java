package dev.savegraph.compiler;

import dev.savegraph.compiler.backend.Backend;
import dev.savegraph.compiler.input.BasePath;
import dev.savegraph.compiler.input.LockFile;
import dev.savegraph.compiler.input.SchemaFiles;
import dev.savegraph.compiler.output.OutputPlan;
import dev.savegraph.schema.SchemaAnalysis;
import dev.savegraph.schema.SchemaReader;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.lock.LockCache;
import dev.savegraph.schema.model.AddOnBase;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.syntax.SourceReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a schema. Every path is a {@code .save} file or a folder of them, and all of them
 * together form one schema.
 */
public final class SchemaCompiler {
  /**
   * What to compile.
   *
   * @param folders the back ends to run, in order, each with the folder that it generates into
   * @param locked whether to fail, rather than write the lock, where that is missing or stale
   * @param bases where to find the schemas that an add-on extends: schema folders, jars and class
   *     folders. A build passes its class path, which is not read unless the schema is an add-on
   */
  public record Request(
      List<Path> paths, Map<Backend, Path> folders, boolean locked, List<Path> bases) {
    public Request {
      bases = List.copyOf(bases);
      paths = List.copyOf(paths);
      folders = Collections.unmodifiableMap(new LinkedHashMap<>(folders));
    }

    public Request(List<Path> paths, Map<Backend, Path> folders, boolean locked) {
      this(paths, folders, locked, List.of());
    }

    /**
     * The request of a Java build, which keeps the lock up to date. A null folder turns its output
     * off.
     */
    public Request(List<Path> paths, @Nullable Path javaFolder, @Nullable Path fbsFolder) {
      this(paths, javaAndFbs(javaFolder, fbsFolder), false);
    }

    public Request withLocked(boolean locked) {
      return new Request(paths, folders, locked, bases);
    }

    public Request withBases(List<Path> bases) {
      return new Request(paths, folders, locked, bases);
    }

    private static Map<Backend, Path> javaAndFbs(
        @Nullable Path javaFolder, @Nullable Path fbsFolder) {
      Map<Backend, Path> folders = new LinkedHashMap<>();
      if (javaFolder != null) {
        folders.put(Backends.JAVA, javaFolder);
      }
      if (fbsFolder != null) {
        folders.put(Backends.FBS, fbsFolder);
      }
      return folders;
    }
  }

  /** What a compile did to the generated files, and in {@code notes} to the lock. */
  public record Result(
      CheckedSchema schema,
      List<Diagnostic> warnings,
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

  /** A schema that its lock and the chosen back ends accept. */
  private record Accepted(LockFile lockFile, List<Diagnostic> warnings) {
    CheckedSchema schema() {
      return lockFile.lock().schema();
    }
  }

  private SchemaCompiler() {}

  /**
   * Reads texts that may use the annotations of every back end. It applies the checks of none, and
   * no lock.
   */
  public static SchemaAnalysis analyze(List<Source> sources) {
    return analyze(sources, List.of());
  }

  /** The same for texts that may be an add-on, with {@code bases} as in a {@link Request}. */
  public static SchemaAnalysis analyze(List<Source> sources, List<Path> bases) {
    return SchemaReader.analyze(sources, Backends.ALL, new BasePath(bases));
  }

  /**
   * The schema, numbered as {@link #compile} numbers it. It applies the checks of no back end, and
   * writes nothing.
   */
  public static CheckedSchema read(List<Path> paths) throws IOException, SchemaException {
    return check(paths, List.of()).schema();
  }

  /** Finds what would keep these back ends from generating the schema. It writes nothing. */
  public static Result check(List<Path> paths, List<Backend> backends)
      throws IOException, SchemaException {
    return check(paths, List.of(), backends);
  }

  /** The same for a schema that may be an add-on, with {@code bases} as in a {@link Request}. */
  public static Result check(List<Path> paths, List<Path> bases, List<Backend> backends)
      throws IOException, SchemaException {
    return unwritten(accept(paths, bases, backends));
  }

  /** The same for files that have been analyzed, such as with an editor's unsaved changes. */
  public static Result check(SchemaAnalysis analysis, List<Backend> backends, LockCache locks)
      throws IOException, SchemaException {
    List<Path> files =
        analysis.files().stream().map(file -> Path.of(file.source().name())).toList();
    return unwritten(accept(analysis, files, files, backends, locks));
  }

  private static Result unwritten(Accepted accepted) {
    return new Result(
        accepted.schema(), accepted.warnings(), List.of(), List.of(), List.of(), List.of());
  }

  /**
   * Brings the lock and the generated files up to date. Files that are already right are left
   * alone, so that builds stay incremental.
   *
   * @throws SchemaException with all errors, before any file has been changed
   */
  public static Result compile(Request request) throws IOException, SchemaException {
    Accepted accepted = accept(request.paths(), request.bases(), request.folders().keySet());
    LockFile lockFile = accepted.lockFile();
    if (request.locked()) {
      lockFile.requireCurrent();
    }
    CheckedSchema schema = accepted.schema();
    OutputPlan output = new OutputPlan(schema.schema().name());
    for (Map.Entry<Backend, Path> folder : request.folders().entrySet()) {
      Backend backend = folder.getKey();
      output.plan(folder.getValue(), backend.fileTypes(), backend.generate(schema));
    }
    SchemaException.throwIfErrors(output.obstacles());
    // The lock goes first, so that no generated code has numbers which the lock could forget.
    boolean writesLock = lockFile.lock().isChanged() && !request.locked();
    if (writesLock) {
      lockFile.write();
    }
    output.apply();
    List<String> notes = new ArrayList<>(lockFile.lock().notes());
    notes.replaceAll(asWritten(schema));
    if (writesLock) {
      notes.add("wrote " + lockFile.path() + "; commit it with the schema");
    }
    return new Result(
        schema, accepted.warnings(), output.written(), output.unchanged(), output.deleted(), notes);
  }

  private static Accepted accept(List<Path> paths, List<Path> bases, Collection<Backend> backends)
      throws IOException, SchemaException {
    List<Path> files = SchemaFiles.find(paths);
    List<Backend> known =
        Stream.concat(Backends.ALL.stream(), backends.stream()).distinct().toList();
    SchemaAnalysis analysis =
        SchemaReader.analyze(SourceReader.readAll(files), known, new BasePath(bases));
    return accept(analysis, paths, files, backends, new LockCache());
  }

  private static Accepted accept(
      SchemaAnalysis analysis,
      List<Path> paths,
      List<Path> files,
      Collection<Backend> backends,
      LockCache locks)
      throws IOException, SchemaException {
    CheckedSchema checked = analysis.checked();
    try {
      LockFile lockFile = LockFile.read(checked, paths, files, locks);
      List<Diagnostic> diagnostics = new ArrayList<>(analysis.diagnostics());
      backends.forEach(
          backend -> diagnostics.addAll(findProblems(backend, lockFile.lock().schema())));
      return new Accepted(lockFile, SchemaException.throwIfErrors(diagnostics));
    } catch (SchemaException e) {
      UnaryOperator<String> asWritten = asWritten(checked);
      throw new SchemaException(
          e.diagnostics().stream().map(each -> each.reworded(asWritten)).toList());
    }
  }

  private static List<Diagnostic> findProblems(Backend backend, CheckedSchema schema) {
    if (schema.base() == null || backend.takesAddOns()) {
      return backend.check(schema);
    }
    String message = "the output `%s` cannot be generated for an add-on".formatted(backend.name());
    return List.of(
        Diagnostic.of("add-on-output", message, schema.schemaLine().span())
            .withHint(
                "only Java joins add-ons to a game. Elsewhere, read such a save by its own descriptors;\n"
                    + "`savegraph fbs FILE.sav` writes the .fbs of one"));
  }

  private static UnaryOperator<String> asWritten(CheckedSchema schema) {
    AddOnBase base = schema.base();
    return base == null ? UnaryOperator.identity() : AddOnBase.asWritten(base.lineage());
  }
}
