package dev.savegraph.internal.load;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.internal.text.Quoting;
import java.util.Collection;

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
}
