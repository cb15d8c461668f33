package dev.savegraph.schema.lock;

import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.source.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Parses each lock file only when its text has changed. An editor checks a schema against the same
 * lock after every keystroke, and parsing that would take as long as analyzing the schema.
 */
public final class LockCache {
  /**
   * A lock file as it was read.
   *
   * @param notes what had to be mended in it
   * @param printed its contents as this version would write them
   */
  record ParsedLock(String text, LockContents contents, List<String> notes, String printed) {}

  private final Map<String, ParsedLock> byFileName = new HashMap<>();

  ParsedLock parse(Source lock) throws SchemaException {
    ParsedLock parsed = byFileName.get(lock.name());
    if (parsed == null || !parsed.text().equals(lock.text())) {
      List<String> notes = new ArrayList<>();
      LockContents contents = LockReader.read(lock, notes);
      parsed = new ParsedLock(lock.text(), contents, notes, LockWriter.print(contents));
      byFileName.put(lock.name(), parsed);
    }
    return parsed;
  }
}
