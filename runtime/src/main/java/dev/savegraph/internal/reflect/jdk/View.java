package dev.savegraph.internal.reflect.jdk;

import dev.savegraph.internal.note.Note;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** The views that a map makes once and keeps, so that asking again shows whose view one is. */
public enum View {
  KEYS("keySet"),
  VALUES("values"),
  ENTRIES(Note.ENTRIES),
  DESCENDING("descendingMap"),
  DESCENDING_KEYS("descendingKeySet");

  public final String word;

  View(String word) {
    this.word = word;
  }

  public static @Nullable View named(String word) {
    for (View view : values()) {
      if (view.word.equals(word)) {
        return view;
      }
    }
    return null;
  }

  /** Whether a note's first argument is the number of a shared value, as that of a view is. */
  public static boolean namesSharedValue(Note note) {
    return note.is(Note.SHARED)
        || note.is(Note.COPY)
        || note.is(Note.SAME)
        || named(note.word) != null;
  }

  /** Null if the value has no such view. */
  public @Nullable Object of(@Nullable Object value) {
    if (!(value instanceof Map<?, ?> map)) {
      return null;
    }
    return switch (this) {
      case KEYS -> map.keySet();
      case VALUES -> map.values();
      case ENTRIES -> map.entrySet();
      case DESCENDING -> map instanceof NavigableMap<?, ?> it ? it.descendingMap() : null;
      case DESCENDING_KEYS -> map instanceof NavigableMap<?, ?> it ? it.descendingKeySet() : null;
    };
  }
}
