package dev.savegraph.internal.slotname;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The files of a storage at one moment, by the slot that each belongs to. */
public final class StorageIndex {
  /** Leaves room in a shortened name for a number that makes it unique. */
  private static final int SHORTENED = SlotNames.ALWAYS_FITTING - 8;

  private final Map<String, List<String>> files = new TreeMap<>();

  /** The saves that a person has put there, such as {@code My Town (2).sav}, by slot. */
  private final Map<String, String> copies = new HashMap<>();

  public StorageIndex(Collection<String> names) {
    Map<String, String> stems = new TreeMap<>();
    for (String file : names) {
      String slot = SlotNames.slotOf(file);
      String stem = slot == null ? SlotNames.stemOfCopy(file) : null;
      if (slot != null) {
        files.putIfAbsent(slot, new ArrayList<>());
        filesOf(slot).add(file);
      } else if (stem != null) {
        stems.put(file, stem);
      }
    }
    for (Map.Entry<String, String> copy : stems.entrySet()) {
      copies.put(freeName(copy.getKey(), copy.getValue()), copy.getKey());
    }
  }

  /** In the order of their names. */
  public Set<String> slots() {
    Set<String> slots = new TreeSet<>(files.keySet());
    slots.addAll(copies.keySet());
    return slots;
  }

  /** The files that a store has made for a slot. */
  public List<String> filesOf(String slot) {
    return files.getOrDefault(slot, List.of());
  }

  /** The file that a person has put there and that is this slot, or null. */
  public @Nullable String copyOf(String slot) {
    return copies.get(slot);
  }

  /** A copy is called by its stem or, if another file is that slot, by its whole name. */
  private String freeName(String file, String stem) {
    String name = shorten(stem, "");
    if (isTaken(name)) {
      name = shorten(file, "");
    }
    for (int number = 2; isTaken(name); number++) {
      name = shorten(file, " (" + number + ")");
    }
    return name;
  }

  private boolean isTaken(String slot) {
    String own = SlotNames.fileOf(slot);
    return copies.containsKey(slot)
        || filesOf(slot).contains(own)
        || filesOf(slot).contains(own + "." + SlotNames.NEXT);
  }

  private static String shorten(String name, String ending) {
    if (SlotNames.fits(name + ending)) {
      return name + ending;
    }
    int points = Math.min(SHORTENED, name.codePointCount(0, name.length()));
    return name.substring(0, name.offsetByCodePoints(0, points)) + ending;
  }
}
