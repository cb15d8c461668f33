package dev.savegraph.internal.reflect.jdk;

import dev.savegraph.internal.note.Note;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JDK's comparators that a note can name. */
public final class Comparators {
  /** The word for another comparator in reverse. */
  public static final String REVERSED = "reversed";

  private static final List<String> WORDS =
      List.of("naturalOrder", "reverseOrder", "caseInsensitiveOrder");
  private static final List<Comparator<String>> ALL =
      List.of(Comparator.naturalOrder(), Comparator.reverseOrder(), String.CASE_INSENSITIVE_ORDER);

  private Comparators() {}

  public static @Nullable Note noteOf(Object value) {
    for (int i = 0; i < ALL.size(); i++) {
      if (ALL.get(i) == value) {
        return new Note(WORDS.get(i));
      }
    }
    return null;
  }

  public static @Nullable Comparator<?> named(String word) {
    return WORDS.contains(word) ? ALL.get(WORDS.indexOf(word)) : null;
  }

  /** The comparator of which a value is the reverse; null if it is none such. */
  public static @Nullable Object reversedIn(Object value) {
    boolean isSuch =
        value.getClass() == Collections.reverseOrder(String.CASE_INSENSITIVE_ORDER).getClass();
    return isSuch ? ((Comparator<?>) value).reversed() : null;
  }
}
