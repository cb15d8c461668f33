package dev.savegraph.derive;

import dev.savegraph.compiler.Backends;
import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.compiler.input.SchemaFiles;
import dev.savegraph.derive.classfile.ClassPath;
import dev.savegraph.derive.classfile.SkeletonLoader;
import dev.savegraph.internal.io.AtomicFile;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticRenderer;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.syntax.SourceReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.MalformedParameterizedTypeException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a schema for compiled classes, or adds to it what is new in them. */
public final class SchemaDeriver {
  /**
   * What to derive.
   *
   * @param classPath folders and jars; {@code lib/*} is every jar in a folder
   * @param name the name of the schema
   * @param roots the names of the classes to start from
   * @param ignored members ({@code Node.sprite}), classes and packages ({@code com.acme.ui.*})
   * @param externs the names of classes to save through an adapter, not by their fields
   * @param folder holds the schema's files, if there are any yet
   */
  public record Request(
      List<Path> classPath,
      String name,
      List<String> roots,
      List<String> ignored,
      List<String> externs,
      Path folder) {
    public Request {
      classPath = List.copyOf(classPath);
      roots = List.copyOf(roots);
      ignored = List.copyOf(ignored);
      externs = List.copyOf(externs);
    }
  }

  /**
   * What a run did.
   *
   * @param added each new type, and each new member of an old one
   * @param problems what keeps the schema from saving its classes, each with the fix
   * @param notes what the application has to supply or check, such as adapters and factories
   */
  public record Result(
      List<Path> written, List<String> added, List<String> problems, List<String> notes) {
    /** The lines for a terminal or a build log, but for the problems. */
    public List<String> summary() {
      List<String> lines = new ArrayList<>();
      if (!added.isEmpty()) {
        lines.add("added " + String.join(", ", added));
      }
      written.forEach(file -> lines.add("wrote " + file));
      if (written.isEmpty()) {
        lines.add("nothing to add");
      }
      notes.forEach(note -> lines.add("note: " + note));
      return lines.stream().map(DiagnosticRenderer::printable).toList();
    }
  }

  private SchemaDeriver() {}

  /**
   * Runs none of the classes' code, and takes nothing out of the schema.
   *
   * @throws SchemaException if a class is not found or the schema has errors; nothing is written
   */
  public static Result derive(Request request) throws IOException, SchemaException {
    try (ClassPath classPath = new ClassPath()) {
      for (Path entry : request.classPath()) {
        classPath.add(entry);
      }
      return derive(request, classPath);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (LinkageError | TypeNotPresentException | MalformedParameterizedTypeException e) {
      throw error("the classes do not fit together: " + e, "rebuild them; check the class path");
    }
  }

  private static Result derive(Request request, ClassPath classPath)
      throws IOException, SchemaException {
    SkeletonLoader loader = new SkeletonLoader(classPath);
    List<Class<?>> roots = find(request.roots(), loader, classPath);
    List<Class<?>> externs = find(request.externs(), loader, classPath);
    List<Source> before =
        Files.exists(request.folder())
            ? SourceReader.readAll(SchemaFiles.inFolder(request.folder()))
            : List.of();
    List<Source> sources = before.isEmpty() ? List.of(start(request, roots)) : before;
    SchemaSoFar existing = SchemaSoFar.read(sources);
    CheckedSchema old = existing.schema();
    if (!old.schema().name().equals(request.name())) {
      throw error(
          request.folder() + " holds the schema " + old.schema().name(),
          "give that name, or another folder");
    }

    DeriveReport report = new DeriveReport();
    Exclusions exclusions = new Exclusions(request.ignored(), sources);
    TypeClassifier classes = new TypeClassifier(classPath, loader, roots, report);
    TypeDiscovery discovery = new TypeDiscovery(existing, loader, classes, exclusions, report);
    List<DerivedType> derivedTypes = discovery.run(roots, externs);
    new ConstantFinder(discovery).addTo(derivedTypes);
    if (!exclusions.unused().isEmpty()) {
      throw error(
          "nothing to leave out is called " + String.join(" or ", exclusions.unused()),
          "name a member, class or package that the roots lead to, such as `Node.sprite`");
    }

    List<Source> after = edit(old, sources, derivedTypes, exclusions);
    CheckedSchema checked = SchemaCompiler.analyze(after).checked();
    SchemaException.throwIfErrors(Backends.JAVA.check(checked));
    new BindingCheck(checked, loader, derivedTypes).report(report);
    List<Path> written = new ArrayList<>();
    for (int i = 0; i < after.size(); i++) {
      if (before.isEmpty() || !before.get(i).text().equals(after.get(i).text())) {
        written.add(write(after.get(i)));
      }
    }
    return new Result(
        written, additions(derivedTypes), List.copyOf(report.problems), List.copyOf(report.notes));
  }

  private static List<Class<?>> find(List<String> names, SkeletonLoader loader, ClassPath classPath)
      throws SchemaException {
    List<Class<?>> found = new ArrayList<>();
    for (String name : names) {
      Class<?> type = loader.find(name);
      String internal = name.replace('.', '/');
      if (type == null && classPath.entryOf(internal) != null) {
        throw error(name + " " + DeriveReport.needs(loader.missingPart(internal)), null);
      } else if (type == null || type.isArray()) {
        String simple = internal.substring(internal.lastIndexOf('/') + 1);
        String hint =
            classPath.names().stream()
                .filter(each -> each.endsWith("/" + simple) || each.endsWith("$" + simple))
                .min(Comparator.naturalOrder())
                .map(each -> "did you mean `" + each.replace('/', '.') + "`?")
                .orElse("give its full name, and the folder or jar of its compiled class");
        throw error("there is no class " + name + " on the class path", hint);
      }
      found.add(type);
    }
    return found;
  }

  private static Source start(Request request, List<Class<?>> roots) throws SchemaException {
    if (!request.name().matches("[A-Za-z_]\\w*")) {
      throw error("`" + request.name() + "` cannot name a schema", "use ASCII letters and digits");
    }
    String javaPackage = roots.isEmpty() ? "" : roots.get(0).getPackageName();
    String text =
        "// Written by `savegraph derive`. Edit it freely: a later run only adds what is new.\n"
            + ("schema " + request.name() + " version 1;\n")
            + (javaPackage.matches("[\\w.]+") ? "package " + javaPackage + ";\n" : "");
    Path file = request.folder().resolve(request.name().toLowerCase(Locale.ROOT) + ".save");
    return new Source(file.toString(), text);
  }

  private static List<Source> edit(
      CheckedSchema old,
      List<Source> sources,
      List<DerivedType> derivedTypes,
      Exclusions exclusions) {
    Map<Source, SchemaEditor> edits = new HashMap<>();
    SchemaEditor main = edits.computeIfAbsent(old.schemaLine().span().source(), SchemaEditor::new);
    exclusions.toRecord().forEach(name -> main.append(Exclusions.COMMENT + name));
    for (DerivedType derived : derivedTypes) {
      if (derived.isNew) {
        main.declare(derived);
      } else if (derived.added.size()
              + derived.addedParents.size()
              + derived.addedAnnotations.size()
          > 0) {
        Span name = old.origin(derived.name).span();
        edits.computeIfAbsent(name.source(), SchemaEditor::new).extend(derived, name);
      }
    }
    return sources.stream()
        .map(source -> edits.containsKey(source) ? edits.get(source).result() : source)
        .toList();
  }

  /** Keeps the BOM and the line ends of the file that it replaces. */
  private static Path write(Source source) throws IOException {
    Path file = Path.of(source.name());
    String old = Files.exists(file) ? Files.readString(file) : "";
    String text = old.contains("\r\n") ? source.text().replace("\n", "\r\n") : source.text();
    AtomicFile.createFolders(file.toAbsolutePath().resolveSibling(""));
    AtomicFile.write(
        file, ((old.startsWith("\uFEFF") ? "\uFEFF" : "") + text).getBytes(StandardCharsets.UTF_8));
    return file;
  }

  private static List<String> additions(List<DerivedType> derivedTypes) {
    List<String> added = new ArrayList<>();
    for (DerivedType derived : derivedTypes) {
      if (derived.isNew) {
        added.add(derived.name);
      } else {
        derived.added.keySet().forEach(member -> added.add(derived.name + "." + member));
      }
    }
    return added;
  }

  private static SchemaException error(String message, @Nullable String hint) {
    return new SchemaException(Diagnostic.of("derive", message, null).withHint(hint));
  }
}
