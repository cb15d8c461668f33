package dev.savegraph.conformance.cases;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A conversion case as it is written: the entries from one {@code case:} line up to the next. */
public record CaseText(Path file, String title, List<CaseEntry> entries) {
  /** A line {@code key: text} and the indented lines below it. */
  public record CaseEntry(int line, String key, List<String> lines) {
    public String text() {
      return String.join("\n", lines);
    }
  }

  public static List<CaseText> read(Path file) throws IOException {
    List<CaseText> cases = new ArrayList<>();
    List<String> lines = Files.readAllLines(file);
    List<CaseEntry> entries = null;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (line.isBlank() || line.startsWith("#")) {
        continue;
      }
      int colon = line.indexOf(':');
      String text = line.substring(colon + 1).strip();
      if (line.startsWith("case:")) {
        entries = new ArrayList<>();
        cases.add(new CaseText(file, text, entries));
      } else if (entries != null && !entries.isEmpty() && line.startsWith(" ")) {
        entries.get(entries.size() - 1).lines().add(line.strip());
      } else if (entries != null && colon > 0) {
        entries.add(new CaseEntry(i + 1, line.substring(0, colon), new ArrayList<>(List.of(text))));
      } else {
        throw new IOException(file + ":" + (i + 1) + ": expected `key: text` within a case");
      }
    }
    return cases;
  }
}
