package dev.savegraph.cli;

import dev.savegraph.derive.classfile.ClassPath;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads a class path as the {@code java} command does. */
final class ClassPathOption {
  private ClassPathOption() {}

  /** The folders and jars that the text names, where {@code lib/*} is every jar in a folder. */
  static List<Path> entries(String text, FileSystem system) throws IOException {
    boolean isWindows = system.getSeparator().equals("\\");
    List<Path> entries = new ArrayList<>();
    for (String entry : text.split(isWindows ? ";" : ":", -1)) {
      // The star is taken off the text, since Windows allows none in a path.
      if (entry.equals("*") || entry.endsWith("/*") || (isWindows && entry.endsWith("\\*"))) {
        entries.addAll(ClassPath.jarsIn(system.getPath(entry.substring(0, entry.length() - 1))));
      } else if (!entry.isBlank()) {
        entries.add(system.getPath(entry));
      }
    }
    return entries;
  }
}
