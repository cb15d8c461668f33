package dev.savegraph.internal.load;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.live.FieldBackup;
import dev.savegraph.internal.live.LiveObjects;
import dev.savegraph.internal.live.RegionOverlap;
import dev.savegraph.internal.registry.KeyGroup;
import dev.savegraph.internal.registry.KeyIndex;
import dev.savegraph.internal.registry.KeyRegistry;
import dev.savegraph.internal.registry.KeyTable;
import dev.savegraph.internal.text.Quoting;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * For {@code loadInto}, decides which live objects take the state of which stored ones, and which
 * are left behind. It also holds the backup that undoes a failed load.
 */
final class LoadIntoPlan {
  /** Stands in the index for a key that two live objects have. */
  private static final Object AMBIGUOUS = new Object();

  final FieldBackup backup;

  private final @Nullable KeyRegistry registry;
  private final @Nullable RegionOverlap overlap;
  private final Map<String, ?> roots;
  private final LoadingSave save;
  private final LiveObjects live;
  private final KeyIndex held = new KeyIndex();

  /** The objects that the save lacks, but names in a cross reference. */
  private final Set<Object> retained = Collections.newSetFromMap(new IdentityHashMap<>());

  /** Matches stored objects with live ones, and changes none. */
  LoadIntoPlan(
      ClassModels bindings,
      @Nullable KeyRegistry registry,
      LoadingSave save,
      Map<String, ?> roots,
      boolean usesMarks) {
    this.registry = registry;
    overlap = registry == null ? null : new RegionOverlap(bindings, registry);
    this.roots = roots;
    this.save = save;
    live = LiveObjects.withBackup(bindings, roots, usesMarks);
    for (StoredKeys keys : save.keys()) {
      // Most likely about as many objects are live as are stored.
      held.table(keys.group.scope(), keys.ids.length);
    }
    for (KeyGroup group : live.keys()) {
      KeyTable<Object> table = held.table(group.scope(), 0);
      for (int i = 0; i < group.size(); i++) {
        if (table.put(group.keys()[i], group.objects()[i]) != null) {
          table.put(group.keys()[i], AMBIGUOUS);
        }
      }
    }
    for (Map.Entry<String, ?> root : roots.entrySet()) {
      ClassModel model = root.getValue() == null ? null : bindings.modelOf(root.getValue());
      if (model != null && !model.isConstructed) {
        keepRoot(root.getKey(), root.getValue());
      }
    }
    for (StoredKeys keys : save.keys()) {
      keepKeyed(keys);
    }
    backup = live.finishBackup();
  }

  private void keepRoot(String name, Object root) {
    int id = save.rootId(name);
    if (id == 0 || save.loader.object(id) == root) {
      return;
    }
    String problem = null;
    if (!hasClassOf(id, root)) {
      String stored = save.graph.rangeOf(id).type().name();
      problem = " is stored as a " + stored + ", but is live as a " + root.getClass().getName();
    } else if (save.loader.object(id) != null || !live.keep(root)) {
      problem = " is the same object as another root in only one of the save and the live data";
    }
    if (problem != null) {
      throw new IncompatibleSaveException("the root " + Quoting.value(name) + problem);
    }
    save.loader.place(id, root);
  }

  private void keepKeyed(StoredKeys keys) {
    KeyGroup group = keys.group;
    @Nullable Object[] reached = held.getAll(group);
    @Nullable Object[] registered = registry == null ? reached : registry.getAll(group);
    int[] liveIds = live.idsOf(reached);
    for (int i = 0; i < reached.length; i++) {
      int id = keys.ids[i];
      // The usual case goes by IDs alone, as a look at each object would wait for memory.
      if (liveIds[i] > 0
          && (registered[i] == reached[i] || registered[i] == null)
          && save.loader.object(id) == null
          && live.modelOf(liveIds[i]) == modelOf(id)
          && !modelOf(id).isConstructed
          && live.keep(liveIds[i])) {
        save.loader.place(id, reached[i]);
      } else {
        keepKeyed(keys, i, reached[i], registered[i]);
      }
    }
  }

  private void keepKeyed(
      StoredKeys keys, int position, @Nullable Object reached, @Nullable Object registered) {
    int id = keys.ids[position];
    Object object = reached != null ? reached : registered;
    if (object == AMBIGUOUS || (registered != null && registered != object)) {
      throw new InvalidGraphException(
          "two live objects are "
              + keys.group.describe(position)
              + ", so it is not clear which should become "
              + save.describe(id));
    } else if (object == null || save.loader.object(id) == object) {
      return;
    }
    Object holder = reached != null || overlap == null ? null : overlap.otherHolder(object, roots);
    if (holder != null) {
      throw new InvalidGraphException(
          save.describe(id)
              + " is "
              + keys.group.describe(position)
              + ", which has moved to the "
              + holder.getClass().getSimpleName()
              + " of another save, and would be in both. Take it out there, or evict that root"
              + " first");
    } else if (save.loader.object(id) == null && hasClassOf(id, object) && live.keep(object)) {
      save.loader.place(id, object);
    } else if (reached == null) {
      // Only an object that the roots hold is theirs to replace.
      throw new InvalidGraphException(
          save.describe(id)
              + " is "
              + keys.group.describe(position)
              + ", which is live elsewhere as another "
              + object.getClass().getName());
    }
  }

  private ClassModel modelOf(int id) {
    return save.loader.models[save.graph.classIndexOf(id)];
  }

  private boolean hasClassOf(int id, Object object) {
    ClassModel model = modelOf(id);
    return !model.isConstructed && model.binding().javaType() == object.getClass();
  }

  /** The live target of a cross reference. It stays live, though the save does not hold it. */
  @Nullable Object retain(Class<?> scope, Object key) {
    Object found = registry == null ? null : registry.get(scope, key);
    found = found != null ? found : held.get(scope, key);
    // A kept root may be about to lose this key.
    if (found == null || found == AMBIGUOUS || live.isKept(found)) {
      return null;
    }
    retained.add(found);
    return found;
  }

  /** Keeps a live object that a factory gave again, unless it is kept for another. */
  boolean claim(Object object) {
    return !live.holds(object) || live.keep(object);
  }

  boolean isKept(Object object) {
    return live.isKept(object);
  }

  /** Whether an object is about to lose the key under which it is registered. */
  boolean isLeaving(Object object) {
    return live.holds(object) && !retained.contains(object);
  }

  /** What the registry must forget, before it learns all the keys of the save. */
  List<KeyGroup> leaving() {
    List<KeyGroup> leaving = new ArrayList<>();
    for (KeyGroup group : live.keys()) {
      BitSet gone = new BitSet();
      for (int i = 0; i < group.size(); i++) {
        gone.set(i, !retained.contains(group.objects()[i]));
      }
      leaving.add(group.select(gone));
    }
    return leaving;
  }

  List<Object> leftBehind() {
    return live.notKept(retained);
  }
}
