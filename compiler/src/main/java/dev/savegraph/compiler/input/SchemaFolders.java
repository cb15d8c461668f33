package dev.savegraph.compiler.input;

import dev.savegraph.schema.SchemaReader;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.lock.Lock;
import dev.savegraph.schema.syntax.SourceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Finds the schemas in a build's source folder, such as {@code src/main/save}. That folder holds
 * either one schema, or a subfolder for each.
 */
public final class SchemaFolders {
  private SchemaFolders() {}

  /** The folder of each schema, sorted. */
  public static List<Path> in(Path root) throws IOException, SchemaException {
    if (!Files.isDirectory(root)) {
      return List.of(root);
    }
    List<Path> files = SchemaFiles.inFolder(root);
    List<Path> named = new ArrayList<>();
    for (Path child : candidates(root, files)) {
      if (nameIn(child) != null) {
        named.add(child);
      }
    }
    return in(root, files, named);
  }

  /**
   * The same for an editor, whose files may not have been saved.
   *
   * @param named the files that have a {@code schema} line, or folders that hold them
   */
  public static List<Path> in(Path root, List<Path> files, Collection<Path> named) {
    List<Path> children = candidates(root, files);
    long schemas =
        children.stream()
            .filter(child -> named.stream().anyMatch(it -> it.startsWith(child)))
            .count();
    // One schema may be spread over subfolders, of which only one has the `schema` line.
    return schemas > 1 || (schemas == 1 && children.size() == 1) ? children : List.of(root);
  }

  /** The subfolders with schema files; none if a lock or such a file lies in the root itself. */
  private static List<Path> candidates(Path root, List<Path> files) {
    List<Path> children =
        files.stream()
            .map(file -> root.resolve(root.relativize(file).getName(0)))
            .distinct()
            .toList();
    boolean isOne =
        Files.exists(root.resolve(Lock.FILE_NAME)) || children.stream().anyMatch(files::contains);
    return isOne ? List.of() : children;
  }

  /** The folder that has the schema of this name, or else the one where it would belong. */
  public static Path of(String name, Path root) throws IOException, SchemaException {
    List<Path> folders = in(root);
    if (folders.contains(root)) {
      return root;
    }
    for (Path folder : folders) {
      if (name.equals(nameIn(folder))) {
        return folder;
      }
    }
    return root.resolve(name.toLowerCase(Locale.ROOT));
  }

  private static @Nullable String nameIn(Path folder) throws IOException, SchemaException {
    return SchemaReader.nameOf(SourceReader.readAll(SchemaFiles.inFolder(folder)));
  }
}
