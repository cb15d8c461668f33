package dev.savegraph.internal.compare;

import dev.savegraph.internal.text.Quoting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a comparison has found: a few lines for each field, so that no field drowns the others. */
public final class Differences {
  private static final int LINES_FOR_A_FIELD = 3;

  private final Map<String, Integer> counts = new LinkedHashMap<>();
  private final List<String> lines = new ArrayList<>();

  Differences() {}

  void add(ValuePath place, String problem) {
    String field = place.field == null ? "" : ClassLayout.nameOf(place.field);
    if (counts.merge(field, 1, Integer::sum) <= LINES_FOR_A_FIELD) {
      lines.add(place + ": " + problem);
    }
  }

  void changed(ValuePath place, @Nullable Object before, @Nullable Object after) {
    boolean isOtherClass = before != null && after != null && before.getClass() != after.getClass();
    add(place, "was " + show(before, isOtherClass) + ", is " + show(after, isOtherClass));
  }

  /** It calls no {@code toString} that might follow references, as that could recurse. */
  static String show(@Nullable Object value, boolean asClass) {
    if (value == null) {
      return "null";
    }
    return asClass || !ClassLayout.isPlainValue(value)
        ? "a " + value.getClass().getTypeName()
        : Quoting.value(value);
  }

  /** A line for each path that differs, the shortest first. It is empty if the graphs are alike. */
  public List<String> lines() {
    List<String> all = new ArrayList<>(lines);
    counts.forEach(
        (field, count) -> {
          if (count > LINES_FOR_A_FIELD) {
            String where = field.isEmpty() ? "the root" : field;
            all.add("and " + (count - LINES_FOR_A_FIELD) + " more in " + where);
          }
        });
    return all;
  }

  /** The fields in which something differs, each as {@code Class.field}. */
  public Set<String> fields() {
    Set<String> fields = new LinkedHashSet<>(counts.keySet());
    fields.remove("");
    return fields;
  }
}
