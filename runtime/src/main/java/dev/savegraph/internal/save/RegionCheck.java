package dev.savegraph.internal.save;

import dev.savegraph.internal.text.Quoting;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Refuses a save whose objects belong to two regions. Each save needs its own instance. */
public final class RegionCheck {
  /** Tells the region of the objects of a class, or null for one that may be in any save. */
  public record Rule<T>(Class<T> type, Function<? super T, ? extends @Nullable Object> regionOf) {
    @Nullable Object apply(Object object) {
      return type.isInstance(object) ? regionOf.apply(type.cast(object)) : null;
    }
  }

  private final List<Rule<?>> rules;
  private @Nullable Object region;

  RegionCheck(List<Rule<?>> rules) {
    this.rules = rules;
  }

  /** Why an object must not be in this save, as the end of a sentence about it; or null. */
  @Nullable String objection(Object object) {
    for (int i = 0; i < rules.size(); i++) {
      Object own = rules.get(i).apply(object);
      if (region == null) {
        region = own;
      } else if (own != null && !own.equals(region)) {
        return "belongs to "
            + Quoting.value(own)
            + ", but this is a save of "
            + Quoting.value(region)
            + "; refer to it by a link or a crossref";
      }
    }
    return null;
  }
}
