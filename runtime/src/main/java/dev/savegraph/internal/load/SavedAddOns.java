package dev.savegraph.internal.load;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.Loss;
import dev.savegraph.error.TooNewException;
import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.history.DueSteps;
import dev.savegraph.internal.history.Timeline;
import dev.savegraph.internal.prune.Orphans;
import dev.savegraph.internal.settings.FormatSettings;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.type.AddOnDef;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Compares the add-ons that a save lists with those of a format. */
final class SavedAddOns {
  private static final int MAX_LISTED = 100;

  private final Schema schema;
  private final FormatSettings settings;
  private final Map<String, AddOnDef> saved = new LinkedHashMap<>();

  /** Those that the format lacks. */
  private final Map<String, AddOnDef> missing;

  SavedAddOns(List<AddOnDef> listed, Schema schema, FormatSettings settings) {
    this.schema = schema;
    this.settings = settings;
    for (AddOnDef addOn : listed) {
      saved.put(addOn.name(), addOn);
    }
    missing = new LinkedHashMap<>(saved);
    for (AddOnDef addOn : schema.addOns()) {
      missing.remove(addOn.name());
    }
  }

  /** Even an add-on without data counts: the next save would forget which steps it has had. */
  void refuseMissing() {
    if (!missing.isEmpty() && !settings.dropsUnknownData) {
      List<String> names = new ArrayList<>();
      for (AddOnDef addOn : missing.values()) {
        names.add(addOn.toString());
      }
      throw new IncompatibleSaveException(
          "the save needs the add-on"
              + (names.size() == 1 ? " " : "s ")
              + String.join(", ", names.subList(0, Math.min(names.size(), MAX_LISTED)))
              + (names.size() > MAX_LISTED ? " and more" : "")
              + ", which this format does not have. Add what is missing with withAddOn, or load with withUnknownDataKept().");
    }
  }

  /**
   * Adds the steps that the save lacks of each add-on, bases first. An add-on that is new to the
   * save has no data there, and so nothing to migrate.
   */
  void addDueSteps(List<DueSteps> due) {
    for (AddOnDef addOn : schema.addOns()) {
      AddOnDef old = saved.get(addOn.name());
      if (old != null && old.version() > addOn.version()) {
        throw new TooNewException(
            "the save has the add-on " + old + ", but this program has " + addOn);
      } else if (old != null
          && (old.version() < addOn.version() || !old.steps().equals(addOn.steps()))) {
        String history = Objects.requireNonNull(settings.addOns).history(addOn.name());
        Schema owner =
            SchemaAccess.create(
                addOn.name(), addOn.version(), schema.declarations(), schema.removed());
        due.add(
            new DueSteps(
                owner, Timeline.parse(history, addOn.version()), old.version(), old.steps()));
      }
    }
  }

  /**
   * Takes out the roots of the missing add-ons, which no conversion would, as they may hold known
   * values.
   */
  ColumnGraph withoutMissingRoots(ColumnGraph graph, List<Loss> losses) {
    VectorColumn names = (VectorColumn) graph.roots().keys();
    BitSet dropped = new BitSet();
    for (int row = 0; row < names.rows(); row++) {
      String name = graph.strings()[names.ints()[row]];
      if (missing.containsKey(name.substring(0, Math.max(0, name.indexOf(':'))))) {
        dropped.set(row);
        losses.add(new Loss(Loss.Kind.UNKNOWN_DATA, "the root " + Quoting.value(name), 1));
      }
    }
    if (dropped.isEmpty()) {
      return graph;
    }
    graph.roots().dropItems(dropped);
    return Orphans.drop(graph);
  }
}
