package dev.savegraph.internal.storage;

import dev.savegraph.internal.io.AtomicFile;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.prefs.Preferences;
import org.jspecify.annotations.Nullable;

/**
 * Gets flushed preferences onto the disk. On Linux and Android the JDK keeps each node as a file
 * {@code prefs.xml} in a folder of its own, and its flush does not sync that file.
 */
public final class PreferencesFiles {
  private static final String IN_FILES = "java.util.prefs.FileSystemPreferences";

  private PreferencesFiles() {}

  /** Syncs a node's file and the folders that lead to it. Other kinds of node are left alone. */
  static void sync(Preferences node) throws IOException {
    if (!node.getClass().getName().equals(IN_FILES)) {
      return;
    }
    Path root = rootOf(node);
    for (Path folder : foldersOf(node, root)) {
      Path entry = folder.resolve("prefs.xml");
      if (Files.exists(entry)) {
        // Unlike a channel, this is not closed by an interrupt.
        try (RandomAccessFile file = new RandomAccessFile(entry.toFile(), "r")) {
          file.getFD().sync();
        }
      }
      for (; entry != null && entry.startsWith(root); entry = entry.getParent()) {
        AtomicFile.syncName(entry);
      }
    }
  }

  /**
   * The folder whose lock keeps other processes from a node, or null if the node is not the JDK's.
   * Where the JDK uses a registry or the like, a user's nodes get the folder that Linux has.
   */
  public static @Nullable Path lockFolderOf(Preferences node) {
    String kind = node.getClass().getName();
    boolean hasFolder = kind.equals(IN_FILES) || (kind.startsWith("java.") && node.isUserNode());
    return hasFolder ? rootOf(node) : null;
  }

  private static Path rootOf(Preferences node) {
    if (node.isUserNode()) {
      String home = System.getProperty("java.util.prefs.userRoot", System.getProperty("user.home"));
      return Paths.get(home, ".java", ".userPrefs");
    }
    String system = System.getProperty("java.util.prefs.systemRoot", "/etc/.java");
    Path root = Paths.get(system, ".systemPrefs");
    return Files.exists(root) ? root : Paths.get(System.getProperty("java.home"), ".systemPrefs");
  }

  /**
   * The folders that may be the node's. A name with unusual characters has an underscore and a
   * private encoding, so every such folder is a candidate until a later name rules it out.
   */
  private static List<Path> foldersOf(Preferences node, Path root) throws IOException {
    if (node.parent() == null) {
      return Files.isDirectory(root) ? List.of(root) : List.of();
    }
    List<Path> folders = new ArrayList<>();
    for (Path around : foldersOf(node.parent(), root)) {
      if (!isPlain(node.name())) {
        try (DirectoryStream<Path> encoded = Files.newDirectoryStream(around, "_*")) {
          for (Path folder : encoded) {
            folders.add(folder);
          }
        }
      } else if (Files.isDirectory(around.resolve(node.name()))) {
        folders.add(around.resolve(node.name()));
      }
    }
    return folders;
  }

  private static boolean isPlain(String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c < ' ' || c > '~' || c == '.' || c == '_') {
        return false;
      }
    }
    return true;
  }
}
