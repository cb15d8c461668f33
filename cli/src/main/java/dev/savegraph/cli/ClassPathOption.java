package dev.savegraph.cli;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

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
        entries.addAll(jarsIn(system.getPath(entry.substring(0, entry.length() - 1))));
      } else if (!entry.isBlank()) {
        entries.add(system.getPath(entry));
      }
    }
    return entries;
  }

  private static List<Path> jarsIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().matches("(?i).*\\.jar")).sorted().toList();
    }
  }
}
