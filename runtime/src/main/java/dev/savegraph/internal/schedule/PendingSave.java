package dev.savegraph.internal.schedule;

import dev.savegraph.Snapshot;
import dev.savegraph.error.SaveException;
import dev.savegraph.internal.text.Quoting;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** The snapshots of some slots, taken at one moment, and what writes them as one. */
public record PendingSave(Map<String, Snapshot> snapshots, Writer writer) {
  /** Replaces the slots with these contents. */
  public interface Writer {
    void write(Map<String, byte[]> contents) throws IOException;
  }

  /** The file of each slot. */
  public Map<String, byte[]> toBytes() {
    Map<String, byte[]> contents = new LinkedHashMap<>();
    for (Map.Entry<String, Snapshot> entry : snapshots.entrySet()) {
      try {
        contents.put(entry.getKey(), entry.getValue().toBytes());
      } catch (SaveException e) {
        throw snapshots.size() == 1 ? e : e.within("the slot " + Quoting.value(entry.getKey()));
      }
    }
    return contents;
  }
}
