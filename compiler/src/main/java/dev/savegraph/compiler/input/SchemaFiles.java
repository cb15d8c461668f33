package dev.savegraph.compiler.input;

import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Finds the schema files that paths stand for. */
public final class SchemaFiles {
  private SchemaFiles() {}

  /** Each file once, however many of the paths lead to it. */
  public static List<Path> find(List<Path> paths) throws IOException, SchemaException {
    Map<Path, Path> byRealPath = new LinkedHashMap<>();
    List<Diagnostic> problems = new ArrayList<>();
    for (Path path : paths) {
      if (!Files.exists(path)) {
        problems.add(Diagnostic.of("no-schema-file", path + " does not exist", null));
        continue;
      }
      List<Path> files = Files.isDirectory(path) ? inFolder(path) : List.of(path);
      if (files.isEmpty()) {
        problems.add(Diagnostic.of("no-schema-file", path + " holds no .save file", null));
      }
      for (Path file : files) {
        byRealPath.putIfAbsent(file.toRealPath(), file);
      }
    }
    if (!problems.isEmpty()) {
      throw new SchemaException(problems);
    }
    return List.copyOf(byRealPath.values());
  }

  /** The schema files in a folder and below it, sorted. */
  public static List<Path> inFolder(Path folder) throws IOException {
    List<Path> files = new ArrayList<>();
    Files.walkFileTree(
        folder,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
            return !inner.equals(folder) && isHidden(inner)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (isSchemaFile(file)) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            if (e instanceof FileSystemLoopException) {
              return FileVisitResult.CONTINUE;
            }
            throw e;
          }
        });
    files.sort(null);
    return files;
  }

  /** Whether a search of its folder takes a file of this name. */
  public static boolean isSchemaFile(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".save") && !isHidden(file);
  }

  /** Editors and macOS leave files like {@code .#town.save} and {@code ._town.save} around. */
  private static boolean isHidden(Path path) {
    return path.getFileName().toString().startsWith(".");
  }
}
