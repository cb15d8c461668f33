package dev.savegraph.lsp;

import dev.savegraph.compiler.input.SchemaFiles;
import dev.savegraph.compiler.input.SchemaFolders;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.lock.Lock;
import dev.savegraph.schema.syntax.Lexemes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Says which files form a schema. In a build's source folder that is what the build would say.
 * Anywhere else it goes by the nearest {@code schema} line.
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
        for (Path schema : SchemaFolders.in(folder, all, heads(all).keySet())) {
          if (all.contains(file) && file.startsWith(schema)) {
            return all.stream().filter(each -> each.startsWith(schema)).toList();
          }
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
    folders.forEach(
        folder ->
            found.putAll(heads(SchemaFiles.readableIn(folder, Integer.MAX_VALUE, OUTPUT_FOLDERS))));
    return found;
  }

  /** Whether this is a folder like {@code src/main/save}, which the build plugins compile. */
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
    Set<Path> files = new TreeSet<>(SchemaFiles.readableIn(folder, depth, Set.of()));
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
}
