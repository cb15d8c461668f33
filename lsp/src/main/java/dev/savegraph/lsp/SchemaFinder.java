package dev.savegraph.lsp;

import dev.savegraph.compiler.input.SchemaFiles;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.lock.Lock;
import dev.savegraph.schema.syntax.Lexemes;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.FileVisitor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Says which files form a schema. A build is told that, but an editor opens single files, so this
 * goes by where the {@code schema} lines are.
 */
final class SchemaFinder {
  private static final Set<String> OUTPUT_FOLDERS = Set.of("build", "node_modules", "target");

  private final Documents documents;

  SchemaFinder(Documents documents) {
    this.documents = documents;
  }

  /** The files of the schema that a file belongs to, itself included. */
  List<Path> filesWith(Path file) {
    for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
      if (isSourceFolder(folder)) {
        List<Path> all = filesIn(folder, Integer.MAX_VALUE);
        if (heads(all).size() == 1 && all.contains(file)) {
          return all;
        }
      }
    }
    for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
      int heads = heads(filesIn(folder, 1)).size();
      if (heads > 0) {
        List<Path> files = withoutOtherSchemas(folder);
        // Two schemas cannot share a folder with a lock, so there a second line is a mistake.
        boolean isOne = heads == 1 || Files.exists(folder.resolve(Lock.FILE_NAME));
        return isOne && files.contains(file) ? files : List.of(file);
      }
    }
    List<Path> beside = file.getParent() == null ? List.of() : filesIn(file.getParent(), 1);
    return beside.contains(file) ? beside : List.of(file);
  }

  /** The files in and below these folders that have a {@code schema} line, with its name. */
  Map<Path, String> schemasIn(List<Path> folders) {
    Map<Path, String> found = new TreeMap<>();
    folders.forEach(folder -> found.putAll(heads(walk(folder, Integer.MAX_VALUE, OUTPUT_FOLDERS))));
    return found;
  }

  /** A build compiles all below {@code src/main/save}, wherever in it the schema's line is. */
  private static boolean isSourceFolder(Path folder) {
    int depth = folder.getNameCount();
    return depth >= 3 && folder.endsWith("save") && folder.getName(depth - 3).endsWith("src");
  }

  private List<Path> withoutOtherSchemas(Path folder) {
    List<Path> files = filesIn(folder, Integer.MAX_VALUE);
    List<Path> below = files.stream().filter(file -> !folder.equals(file.getParent())).toList();
    List<Path> others = heads(below).keySet().stream().map(Path::getParent).toList();
    return files.stream().filter(file -> others.stream().noneMatch(file::startsWith)).toList();
  }

  private Map<Path, String> heads(List<Path> files) {
    Map<Path, String> names = new TreeMap<>();
    for (Path file : files) {
      try {
        String name = Lexemes.schemaName(documents.read(file));
        if (name != null) {
          names.put(file, name);
        }
      } catch (SchemaException e) {
        // The analysis of its schema reports a file that cannot be read.
      }
    }
    return names;
  }

  /** Also those that the editor has not saved yet. */
  private List<Path> filesIn(Path folder, int depth) {
    Set<Path> files = new TreeSet<>(walk(folder, depth, Set.of()));
    for (Documents.Document document : documents.open()) {
      Path path = document.path();
      if (path != null
          && path.startsWith(folder)
          && path.getNameCount() - folder.getNameCount() <= depth
          && SchemaFiles.isSchemaFile(path)) {
        files.add(path);
      }
    }
    return List.copyOf(files);
  }

  /**
   * Unlike a compile, this passes over what it may not read, as it also searches whole projects.
   */
  private static List<Path> walk(Path folder, int depth, Set<String> skipped) {
    List<Path> files = new ArrayList<>();
    FileVisitor<Path> visitor =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
            String name = String.valueOf(inner.getFileName());
            return !inner.equals(folder) && (name.startsWith(".") || skipped.contains(name))
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && SchemaFiles.isSchemaFile(file)) {
              files.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) {
            return FileVisitResult.CONTINUE;
          }
        };
    try {
      Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), depth, visitor);
    } catch (IOException e) {
      // What was found before a folder failed is all that can be known.
    }
    return files;
  }
}
