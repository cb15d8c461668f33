package dev.savegraph.internal.codec;

import dev.savegraph.internal.keys.PendingEntries;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Work that codecs put off until every object of the load has its fields, such as filling a
 * container through its adapter, which may look at the items.
 */
public final class DeferredWork {
  /** In the order in which they run: a later one may read what an earlier one fills. */
  public enum Stage {
    /** Containers that only hold their items. */
    CONTAINERS,
    /** Containers that hash or compare objects. */
    KEYED_CONTAINERS,
    /** Externs that are stored as a class. */
    OBJECTS,
    /** Containers that hash or compare those. */
    KEYED_BY_OBJECTS,
    CHECKS,
    /** Checks of what those have filled. */
    LAST
  }

  /** Something to do once the objects have their fields. */
  public interface Task {
    void run();
  }

  private final List<List<Task>> tasks = new ArrayList<>();
  private final Map<String, Map<Object, Object>> made = new HashMap<>();

  DeferredWork() {
    for (int i = Stage.values().length; i > 0; i--) {
      tasks.add(new ArrayList<>());
    }
  }

  /** When a container can be filled that hashes or compares keys of these types. */
  public static Stage stageForKeys(Schema schema, List<Type> keys) {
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
  public Map<Object, Object> madeFor(String extern) {
    return identityMap(extern, made);
  }

  /** The identity map of one extern type, which is added if it is new. */
  static Map<Object, Object> identityMap(String extern, Map<String, Map<Object, Object>> maps) {
    if (!maps.containsKey(extern)) {
      maps.put(extern, new IdentityHashMap<>());
    }
    return maps.get(extern);
  }

  /** A task without a stage runs at once. */
  public void add(@Nullable Stage stage, Task task) {
    if (stage == null) {
      task.run();
    } else {
      at(stage).add(task);
    }
  }

  /** Takes over the work of another save of the same load. */
  public void adopt(DeferredWork other) {
    for (Stage stage : Stage.values()) {
      at(stage).addAll(other.at(stage));
    }
  }

  public void finish(List<PendingEntries> waiting) {
    for (Stage stage : Stage.values()) {
      if (stage == Stage.CHECKS) {
        PendingEntries.fillAll(waiting);
      } else if (stage != Stage.CONTAINERS && stage != Stage.LAST && !at(stage).isEmpty()) {
        fillIfPossible(waiting);
      }
      for (Task task : at(stage)) {
        task.run();
      }
    }
  }

  /** Fills sets and maps for those who read them early. The last round reports what is wrong. */
  public static void fillIfPossible(List<PendingEntries> waiting) {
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
  private List<Task> at(Stage stage) {
    return tasks.get(stage.ordinal());
  }
}
