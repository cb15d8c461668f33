package dev.savegraph.internal.live;

import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.registry.KeyGroup;
import dev.savegraph.internal.registry.KeyIndex;
import dev.savegraph.internal.registry.KeyRegistry;
import dev.savegraph.internal.registry.KeyTable;
import dev.savegraph.internal.save.CapturedGraph;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds a live object that two regions hold. Both of their files would have it, and could not be
 * loaded side by side. A root is walked only when there is a suspect, as after an object has moved.
 */
public final class RegionOverlap {
  private static final String MAIN = "main";

  private final ClassModels bindings;
  private final KeyRegistry registry;
  private final IdentityHashMap<Object, @Nullable LiveObjects> walks = new IdentityHashMap<>();
  private @Nullable List<Object> regions;

  public RegionOverlap(ClassModels bindings, KeyRegistry registry) {
    this.bindings = bindings;
    this.registry = registry;
  }

  /** For {@code loadInto}: the root of another region that holds an object, if there is one. */
  public @Nullable Object otherHolder(Object object, Map<String, ?> roots) {
    if (regions == null) {
      regions = registry.regions.roots();
      for (Object own : roots.values()) {
        // A root that holds one of these is the same save, as a session is with its world.
        regions.removeIf(root -> own != null && (root == own || holds(root, own)));
      }
    }
    for (Object root : regions) {
      if (holds(root, object)) {
        return root;
      }
    }
    return null;
  }

  /** Refuses saves that share an object with each other, or with a region that stays loaded. */
  public void refuse(List<? extends Map<String, ?>> saves, List<CapturedGraph> graphs) {
    KeyIndex earlier = new KeyIndex();
    List<List<KeyGroup>> keys = new ArrayList<>();
    for (int at = 0; at < saves.size(); at++) {
      Object root = saves.get(at).get(MAIN);
      keys.add(graphs.get(at).keys());
      if (root == null) {
        continue;
      }
      boolean isRegion = registry.regions.isRegion(root, keys.get(at));
      for (KeyGroup group : keys.get(at)) {
        if (isRegion) {
          check(root, graphs.get(at), group, registry.regions.rootsOf(group));
        }
        if (saves.size() > 1) {
          KeyTable<Object> table = earlier.table(group.scope(), group.size());
          @Nullable Object[] others = new Object[group.size()];
          for (int i = 0; i < others.length; i++) {
            others[i] = table.put(group.keys()[i], root);
          }
          check(root, graphs.get(at), group, others);
        }
      }
    }
    for (int at = 0; at < saves.size(); at++) {
      registry.regions.claim(saves.get(at).get(MAIN), keys.get(at));
    }
  }

  private void check(Object root, CapturedGraph graph, KeyGroup group, @Nullable Object[] others) {
    for (int i = 0; i < others.length; i++) {
      Object other = others[i];
      Object object =
          other == null || other == root ? null : registry.get(group.scope(), group.keys()[i]);
      if (other == null || object == null || !holds(other, object) || !holds(root, object)) {
        continue;
      }
      // A part of a larger save may be saved by itself.
      if (!holds(other, root) || holds(root, other)) {
        throw new InvalidGraphException(
            graph.describe(group.scope(), group.keys()[i])
                + " is "
                + group.describe(i)
                + ", which the "
                + other.getClass().getSimpleName()
                + " of another save holds too, so the two could not both be loaded. Refer to it by"
                + " a link or a crossref. If it has moved here for good, take it out there, or call"
                + " registry.addAll with this root");
      }
    }
  }

  private boolean holds(Object root, Object object) {
    if (!walks.containsKey(root)) {
      try {
        walks.put(root, LiveObjects.of(bindings, Collections.singletonMap(MAIN, root)));
      } catch (RuntimeException e) {
        walks.put(root, null); // Another thread is changing that region.
      }
    }
    LiveObjects walk = walks.get(root);
    return walk != null && walk.holds(object);
  }
}
