package dev.savegraph.tools.internal.json;

import dev.savegraph.internal.path.PathFinder;
import dev.savegraph.tools.internal.index.ObjectIndex;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the {@code $id} of each object in a JSON file. An object without a key is named by the
 * path from the nearest object that has one, such as {@code Person:17.purse}. A plain count would
 * change whenever an object is added before it, and a merge of two such files could then point a
 * reference at the wrong object unnoticed.
 */
final class JsonIds {
  private static final int MAX_STEPS = 4;

  private final ObjectIndex objects;
  private final @Nullable String[] paths;

  JsonIds(ObjectIndex objects) {
    this.objects = objects;
    paths = new String[objects.graph.objectCount() + 1];
    if (hasObjects(true) && hasObjects(false)) {
      findPaths();
    }
  }

  String of(int id) {
    String path = paths[id];
    return path != null ? path : objects.nameOf(id);
  }

  private boolean hasObjects(boolean withKey) {
    return objects.kinds().stream()
        .anyMatch(it -> !it.isBox() && it.range().ownCount() > 0 && (it.key() != null) == withKey);
  }

  private void findPaths() {
    // Two IDs could be equal: a key may look like a path, and a path shortens the long keys of
    // maps.
    Set<String> taken = new HashSet<>();
    for (int id = 1; id < paths.length; id++) {
      if (objects.keyOf(id) instanceof String) {
        taken.add(objects.nameOf(id));
      }
    }
    PathFinder search = PathFinder.of(objects.graph);
    for (int id = 1; id < paths.length; id++) {
      String path = objects.isObject(id) && !hasKey(id) ? pathTo(id, search) : null;
      paths[id] = path != null && taken.add(path) ? path : null;
    }
  }

  private @Nullable String pathTo(int id, PathFinder search) {
    StringBuilder steps = new StringBuilder();
    int at = id;
    for (int count = 0; count < MAX_STEPS; count++) {
      PathFinder.LastStep last = search.lastStepTo(at);
      if (last == null || last.holder() == 0) {
        break;
      }
      steps.insert(0, last.text());
      at = last.holder();
      if (hasKey(at)) {
        return objects.nameOf(at) + steps;
      }
    }
    return null;
  }

  private boolean hasKey(int id) {
    return objects.kindOf(id).key() != null;
  }
}
