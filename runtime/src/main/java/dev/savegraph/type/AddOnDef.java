package dev.savegraph.type;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An add-on: a further schema, with a history of its own, whose data lies in the same save. What it
 * declares has its name and a colon in front, as in {@code Magic:Wand}.
 *
 * @param steps as {@link Schema#steps}, for this add-on
 * @param base the name of the schema or the add-on that it extends, if it extends one
 */
public record AddOnDef(String name, int version, List<String> steps, @Nullable String base) {
  public AddOnDef {
    steps = List.copyOf(steps);
  }

  @Override
  public String toString() {
    return name + " version " + version;
  }
}
