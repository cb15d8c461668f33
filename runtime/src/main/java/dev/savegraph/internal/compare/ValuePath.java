package dev.savegraph.internal.compare;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The way from a root to a value, such as {@code World.people[2].name}. */
final class ValuePath {
  /** A longer path is shown without its middle. */
  private static final int SHOWN_AT_EACH_END = 8;

  private final @Nullable ValuePath parent;
  private final String step;

  /** The field that is nearest to the value, or null at the root. */
  final @Nullable Field field;

  ValuePath(Object root) {
    this(null, root.getClass().getSimpleName(), null);
  }

  private ValuePath(@Nullable ValuePath parent, String step, @Nullable Field field) {
    this.parent = parent;
    this.step = step;
    this.field = field;
  }

  ValuePath then(Field next) {
    return new ValuePath(this, "." + next.getName(), next);
  }

  ValuePath then(String next) {
    return new ValuePath(this, next, field);
  }

  @Override
  public String toString() {
    List<String> steps = new ArrayList<>();
    for (ValuePath place = this; place != null; place = place.parent) {
      steps.add(place.step);
    }
    Collections.reverse(steps);
    int hidden = steps.size() - 2 * SHOWN_AT_EACH_END;
    if (hidden > 1) {
      steps.subList(SHOWN_AT_EACH_END, SHOWN_AT_EACH_END + hidden).clear();
      steps.add(SHOWN_AT_EACH_END, ".(" + hidden + " more)");
    }
    return String.join("", steps);
  }
}
