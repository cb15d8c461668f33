package dev.savegraph.compiler.input;

import dev.savegraph.compiler.backend.EmbeddedSchema;
import dev.savegraph.schema.BaseSources;
import dev.savegraph.schema.SchemaReader;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.syntax.SourceReader;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Finds the schemas that an add-on extends in a list of schema folders, schema files, class folders
 * and jars. As on a class path, the first place that has a schema counts.
 */
public record BasePath(List<Path> entries) implements BaseSources {
  public BasePath {
    entries = List.copyOf(entries);
  }

  @Override
  public List<Source> find(String name) throws SchemaException {
    for (Path entry : entries) {
      try {
        List<Source> found = find(name, entry);
        if (!found.isEmpty()) {
          return found;
        }
      } catch (IOException | UncheckedIOException e) {
        String cause = Files.exists(entry) ? " cannot be read: " + e : " does not exist";
        throw new SchemaException(
            DiagnosticCode.UNKNOWN_BASE.at(null, "the base " + entry + cause));
      }
    }
    return List.of();
  }

  private static List<Source> find(String name, Path entry) throws IOException, SchemaException {
    if (Files.isDirectory(entry)) {
      List<Source> built = inClasses(name, entry, entry + entry.getFileSystem().getSeparator());
      return built.isEmpty() ? inFiles(name, SchemaFiles.inFolder(entry)) : built;
    } else if (entry.toString().toLowerCase(Locale.ROOT).endsWith(".save")) {
      return inFiles(name, List.of(entry));
    }
    try (FileSystem jar = FileSystems.newFileSystem(entry)) {
      return inClasses(name, jar.getPath("/"), entry + "!/");
    } catch (ProviderNotFoundException e) {
      return List.of(); // A build's dependencies may be files of any kind.
    }
  }

  private static List<Source> inFiles(String name, List<Path> files)
      throws IOException, SchemaException {
    List<Source> sources = SourceReader.readAll(files);
    return name.equals(SchemaReader.nameOf(sources)) ? sources : List.of();
  }

  private static List<Source> inClasses(String name, Path root, String place) throws IOException {
    Path classFile;
    try (Stream<Path> files = Files.walk(root.toRealPath())) {
      classFile =
          files
              .filter(file -> EmbeddedSchema.isFileOf(String.valueOf(file.getFileName()), name))
              .min(Path::compareTo)
              .orElse(null);
    }
    List<Source> sources = new ArrayList<>();
    if (classFile != null) {
      try (InputStream in = new BufferedInputStream(Files.newInputStream(classFile))) {
        for (String text : EmbeddedSchema.read(in)) {
          sources.add(new Source(place + name + "-" + (sources.size() + 1) + ".save", text));
        }
      }
    }
    return sources;
  }
}
