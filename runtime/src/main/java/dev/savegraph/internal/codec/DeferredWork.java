package dev.savegraph.internal.codec;

import dev.savegraph.internal.extern.ExternCodec;
import dev.savegraph.internal.reflect.SharedRefillCheck;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a load with existing types or externs does once every object has its fields. */
final class DeferredWork {
  /** In the order in which they run: a later one may read what an earlier one fills. */
  enum Stage {
    /** Containers that only hold their items. */
    CONTAINERS,
    /** Containers that hash or compare objects. */
    KEYED_CONTAINERS,
    /** Externs that are stored as a class. */
    OBJECTS,
    /** Containers that hash or compare those. */
    KEYED_BY_OBJECTS,
    CHECKS
  }

  interface Step {
    void run();
  }

  /** Whether the fields that need no record were loaded before the records were made. */
  boolean hasEarlyFields;

  private final List<List<Step>> steps = new ArrayList<>();
  private final Map<String, Map<Object, Object>> made = new HashMap<>();
  private final SharedRefillCheck refills = new SharedRefillCheck();

  DeferredWork() {
    for (int i = Stage.values().length; i > 0; i--) {
      steps.add(new ArrayList<>());
    }
  }

  /** When a container can be filled that hashes or compares keys of these types. */
  static Stage stageForKeys(Schema schema, List<Type> keys) {
    for (Type key : keys) {
      for (Type part : TypeParts.all(schema, key)) {
        if (part instanceof Type.Extern && TypeParts.isObject(part.stored())) {
          return Stage.KEYED_BY_OBJECTS;
        }
      }
    }
    return keys.isEmpty() ? Stage.CONTAINERS : Stage.KEYED_CONTAINERS;
  }

  /** The values of an extern that are made only once, by the stored object or text. */
  Map<Object, Object> madeFor(String extern) {
    return ExternCodec.tableFor(extern, made);
  }

  SharedRefillCheck refills() {
    return refills;
  }

  /** A step without a stage runs at once. */
  void add(@Nullable Stage stage, Step step) {
    if (stage == null) {
      step.run();
    } else {
      at(stage).add(step);
    }
  }

  /** Takes over the work of another save of the same load. */
  void adopt(DeferredWork other) {
    for (Stage stage : Stage.values()) {
      at(stage).addAll(other.at(stage));
    }
    refills.adopt(other.refills);
  }

  void finish(List<PendingEntries> waiting) {
    for (Stage stage : Stage.values()) {
      if (stage == Stage.CHECKS) {
        PendingEntries.fillAll(waiting);
      } else if (stage != Stage.CONTAINERS && !at(stage).isEmpty()) {
        fillIfPossible(waiting);
      }
      for (Step step : at(stage)) {
        step.run();
      }
    }
    refills.check();
  }

  /** Fills sets and maps for those who read them early. The last round reports what is wrong. */
  static void fillIfPossible(List<PendingEntries> waiting) {
    if (!tryToFill(waiting)) {
      for (PendingEntries entries : waiting) {
        tryToFill(Collections.singletonList(entries));
      }
    }
  }

  private static boolean tryToFill(List<PendingEntries> some) {
    try {
      PendingEntries.fillAll(some);
      return true;
    } catch (RuntimeException e) {
      return false; // A key may need what is filled only later.
    }
  }

  @SuppressWarnings("EnumOrdinal")
  private List<Step> at(Stage stage) {
    return steps.get(stage.ordinal());
  }
}
