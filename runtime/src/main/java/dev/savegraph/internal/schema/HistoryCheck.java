package dev.savegraph.internal.schema;

import dev.savegraph.type.AddOnDef;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks the steps and the add-ons that a save states. */
public final class HistoryCheck {
  private static final int SHORTEST_IDENTITY = 8;
  private static final int LONGEST_IDENTITY = 32;
  private static final int MAX_VERSION_DIGITS = 10;

  private HistoryCheck() {}

  /** Throws an {@link IllegalArgumentException} that names the first fault. */
  public static void check(String schema, int version, List<String> steps, List<AddOnDef> addOns) {
    require(addOns.size() <= SchemaLimits.MAX_ADD_ONS, "there are too many add-ons");
    checkSteps(schema, version, steps);
    long allSteps = steps.size();
    Set<String> earlier = new HashSet<>();
    earlier.add(schema);
    for (AddOnDef addOn : addOns) {
      String name = addOn.name();
      require(SchemaText.isName(name), "the name of an add-on is malformed");
      if (addOn.base() != null && !earlier.contains(addOn.base())) {
        throw new IllegalArgumentException(
            name + " extends neither the schema nor an add-on that is listed before it");
      } else if (!earlier.add(name)) {
        throw new IllegalArgumentException("the name " + name + " is taken twice");
      } else if (addOn.version() < 0) {
        throw new IllegalArgumentException("the version of " + name + " is out of range");
      }
      checkSteps(name, addOn.version(), addOn.steps());
      allSteps += addOn.steps().size();
    }
    require(allSteps <= SchemaLimits.MAX_STEPS, "there are too many steps");
  }

  /** Whether a text is a name, or {@code N@ID}. */
  public static boolean isStep(String step) {
    int at = step.indexOf('@');
    return at < 0
        ? SchemaText.isName(step)
        : isNumbered(step.substring(0, at), step.substring(at + 1));
  }

  /** Whether a valid step has a name, and is not one that raised the version. */
  public static boolean isNamed(String step) {
    return step.indexOf('@') < 0;
  }

  private static void checkSteps(String owner, int version, List<String> steps) {
    Set<String> seen = new HashSet<>();
    for (String step : steps) {
      int at = step.indexOf('@');
      String label = at < 0 ? step : step.substring(0, at);
      if (!isStep(step)) {
        throw new IllegalArgumentException("a step of " + owner + " is malformed");
      } else if (at >= 0 && Long.parseLong(label) > version) {
        throw new IllegalArgumentException(
            "the step " + step + " lies beyond version " + version + " of " + owner);
      } else if (!seen.add(label)) {
        throw new IllegalArgumentException(owner + " has the step " + label + " twice");
      }
    }
  }

  private static boolean isNumbered(String number, String identity) {
    return consistsOf(number, "0123456789", 1, MAX_VERSION_DIGITS)
        && number.charAt(0) != '0'
        && consistsOf(identity, "0123456789abcdef", SHORTEST_IDENTITY, LONGEST_IDENTITY);
  }

  private static boolean consistsOf(String text, String digits, int fewest, int most) {
    boolean valid = text.length() >= fewest && text.length() <= most;
    for (int i = 0; valid && i < text.length(); i++) {
      valid = digits.indexOf(text.charAt(i)) >= 0;
    }
    return valid;
  }

  private static void require(boolean condition, String fault) {
    if (!condition) {
      throw new IllegalArgumentException(fault);
    }
  }
}
