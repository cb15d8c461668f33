package dev.savegraph.store;

import dev.savegraph.internal.io.FileBytes;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.storage.DirectoryStorage;
import dev.savegraph.internal.storage.MemoryStorage;
import dev.savegraph.internal.storage.PreferencesStorage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.prefs.Preferences;
import org.jspecify.annotations.Nullable;

/**
 * Where a {@link SaveStore} keeps its bytes: a flat set of named files. Implement it for a cloud
 * save, a console's storage or a database.
 *
 * <p>A store makes up names of at most 255 of the characters {@code a-z 0-9 . _ - + % =}. It calls
 * from several threads, but never from two at once for one name.
 */
public interface Storage {
  /** The files of a folder, which the first write creates. */
  static Storage directory(Path folder) {
    return new DirectoryStorage(folder);
  }

  /** Files on the heap. */
  static Storage memory() {
    return new MemoryStorage();
  }

  /** Files of up to 64 MiB each, below the child {@code savegraph} of a node. */
  static Storage preferences(Preferences node) {
    return new PreferencesStorage(node);
  }

  /** The names of all files, in any order. */
  Collection<String> names() throws IOException;

  /**
   * Opens a file, or returns null if there is none. A list of slots is quick if the stream's {@link
   * InputStream#skip} is.
   */
  @Nullable InputStream open(String name) throws IOException;

  /**
   * Creates or replaces a file, all or nothing: whatever happens, it has its old or its new
   * content, whole. The storage may keep the array.
   */
  void write(String name, byte[] content) throws IOException;

  /** Deletes a file, if there is one. */
  void delete(String name) throws IOException;

  /** Gives a file another name, over any file of that name. Override it to spare the copy. */
  default void rename(String from, String to) throws IOException {
    byte[] content;
    try (InputStream in = open(from)) {
      if (in == null) {
        throw new NoSuchFileException(from);
      }
      content = FileBytes.read(in, Budget.withinHeap());
    }
    write(to, content);
    delete(from);
  }
}
