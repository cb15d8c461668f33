package dev.savegraph.internal.load;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.type.Schema;
import java.util.Collection;
import java.util.List;

/** The name of the default root, and the errors of a caller that asks for a wrong one. */
public final class Roots {
  public static final String MAIN = "main";

  private Roots() {}

  public static IncompatibleSaveException missing(String name, Collection<String> roots) {
    boolean helps = !roots.isEmpty() && !roots.contains(name);
    return new IncompatibleSaveException(
        "the save has no root "
            + Quoting.value(name)
            + (helps ? "; it has " + Quoting.names(roots) : ""));
  }

  public static IncompatibleSaveException wrongType(String name, Class<?> found, Class<?> asked) {
    String root = "the root " + Quoting.value(name);
    return new IncompatibleSaveException(
        root + " is a " + found.getTypeName() + ", not a " + asked.getTypeName());
  }

  /** For a caller that takes only the main root, and whose next save would lose the others. */
  static void refuseThoseOfAddOns(List<String> names, Schema schema) {
    for (var addOn : schema.addOns()) {
      for (String name : names) {
        if (name.startsWith(addOn.name() + ":")) {
          throw new IncompatibleSaveException(
              "the add-on "
                  + addOn.name()
                  + " has the root "
                  + Quoting.value(name)
                  + " in this save, which a save of the root \"main\" alone would lose. Call read,"
                  + " or give loadInto a SaveData, and save that SaveData");
        }
      }
    }
  }
}
