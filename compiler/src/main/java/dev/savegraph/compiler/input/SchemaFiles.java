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
    return walk(folder, Integer.MAX_VALUE, Set.of(), /* isLenient= */ false);
  }

  /**
   * The same for an editor, which also searches whole projects, and so passes over what it cannot
   * read.
   *
   * @param depth 1 for the folder's own files
   * @param skipped the names of folders that are not entered
   */
  public static List<Path> readableIn(Path folder, int depth, Set<String> skipped) {
    try {
      return walk(folder, depth, skipped, /* isLenient= */ true);
    } catch (IOException e) {
      return List.of();
    }
  }

  private static List<Path> walk(Path folder, int depth, Set<String> skipped, boolean isLenient)
      throws IOException {
    List<Path> files = new ArrayList<>();
    Files.walkFileTree(
        folder,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        depth,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
            return !inner.equals(folder)
                    && (isHidden(inner) || skipped.contains(inner.getFileName().toString()))
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (isSchemaFile(file) && (!isLenient || attributes.isRegularFile())) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            if (isLenient || e instanceof FileSystemLoopException) {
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
