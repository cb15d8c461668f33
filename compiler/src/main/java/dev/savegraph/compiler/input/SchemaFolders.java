package dev.savegraph.compiler.input;

import dev.savegraph.schema.SchemaReader;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.lock.Lock;
import dev.savegraph.schema.syntax.SourceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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
    if (!Files.isDirectory(root) || Files.exists(root.resolve(Lock.FILE_NAME))) {
      return List.of(root);
    }
    List<Path> children =
        SchemaFiles.inFolder(root).stream()
            .map(file -> root.resolve(root.relativize(file).getName(0)))
            .distinct()
            .toList();
    if (!children.stream().allMatch(Files::isDirectory)) {
      return List.of(root);
    }
    List<Path> named = new ArrayList<>();
    for (Path child : children) {
      if (nameIn(child) != null) {
        named.add(child);
      }
    }
    // One schema may be spread over subfolders, of which only one has the `schema` line.
    return named.size() > 1 || (named.size() == 1 && children.size() == 1)
        ? children
        : List.of(root);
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
