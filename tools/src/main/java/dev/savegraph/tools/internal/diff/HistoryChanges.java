package dev.savegraph.tools.internal.diff;

import dev.savegraph.tools.internal.json.JsonOutput;
import dev.savegraph.type.AddOnDef;
import dev.savegraph.type.Schema;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reports how the steps and the add-ons of two saves differ. Their order is no difference. */
final class HistoryChanges {
  private HistoryChanges() {}

  static void report(Schema old, Schema now, DifferenceListener out) {
    compareSteps("$steps", old.steps(), now.steps(), out);
    Map<String, AddOnDef> added = new LinkedHashMap<>();
    now.addOns().forEach(addOn -> added.put(addOn.name(), addOn));
    for (AddOnDef before : old.addOns()) {
      compare(before.name(), before, added.remove(before.name()), out);
    }
    added.forEach((name, after) -> compare(name, null, after, out));
  }

  private static void compare(
      String name, @Nullable AddOnDef before, @Nullable AddOnDef after, DifferenceListener out) {
    String path = "$addOns[" + JsonOutput.quote(name) + "]";
    if (!Objects.equals(heading(before), heading(after))) {
      out.foundTexts(path, heading(before), heading(after));
    }
    if (before != null && after != null) {
      compareSteps(path + ".$steps", before.steps(), after.steps(), out);
    }
  }

  private static @Nullable String heading(@Nullable AddOnDef addOn) {
    return addOn == null ? null : addOn + (addOn.base() == null ? "" : " extends " + addOn.base());
  }

  private static void compareSteps(
      String path, List<String> before, List<String> after, DifferenceListener out) {
    Set<String> added = new LinkedHashSet<>(after);
    for (String step : before) {
      if (!added.remove(step)) {
        out.foundTexts(path, step, null);
      }
    }
    added.forEach(step -> out.foundTexts(path, null, step));
  }
}
