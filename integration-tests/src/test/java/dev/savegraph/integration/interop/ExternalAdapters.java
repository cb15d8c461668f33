package dev.savegraph.integration.interop;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The implementations in other languages, each as the command that starts its adapter. */
public final class ExternalAdapters {
  private ExternalAdapters() {}

  public static List<List<String>> commands() throws IOException {
    return Files.readAllLines(Path.of("../conformance-tests/adapters/commands.txt")).stream()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .map(line -> List.of(line.split(" ", -1)))
        .toList();
  }
}
