package dev.savegraph.tools.internal.json;

import dev.savegraph.internal.column.Paths;
import dev.savegraph.tools.internal.index.ObjectIndex;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The {@code $id} of each object in a JSON file. One that an object with a key holds goes by the
 * way from there, as {@code Person:17.purse}. A mere count would change with each object that is
 * added before it, and a merge of two such files could then give it to another holder unnoticed.
 */
final class JsonIds {
  private static final int MAX_STEPS = 4;

  private final ObjectIndex cells;
  private final @Nullable String[] ways;

  JsonIds(ObjectIndex cells) {
    this.cells = cells;
    ways = new String[cells.graph.objectCount() + 1];
    if (hasObjects(true) && hasObjects(false)) {
      findWays();
    }
  }

  String of(int id) {
    String way = ways[id];
    return way != null ? way : cells.nameOf(id);
  }

  private boolean hasObjects(boolean withKey) {
    return cells.kinds().stream()
        .anyMatch(it -> !it.isBox() && it.range().ownCount() > 0 && (it.key() != null) == withKey);
  }

  private void findWays() {
    // A key may look like a way, and a way abridges the long keys of maps.
    Set<String> taken = new HashSet<>();
    for (int id = 1; id < ways.length; id++) {
      if (cells.keyOf(id) instanceof String) {
        taken.add(cells.nameOf(id));
      }
    }
    Paths paths = Paths.of(cells.graph);
    for (int id = 1; id < ways.length; id++) {
      String way = cells.isObject(id) && !hasKey(id) ? wayTo(id, paths) : null;
      ways[id] = way != null && taken.add(way) ? way : null;
    }
  }

  private @Nullable String wayTo(int id, Paths paths) {
    StringBuilder steps = new StringBuilder();
    int at = id;
    for (int count = 0; count < MAX_STEPS; count++) {
      Paths.LastStep last = paths.lastStepTo(at);
      if (last == null || last.holder() == 0) {
        break;
      }
      steps.insert(0, last.text());
      at = last.holder();
      if (hasKey(at)) {
        return cells.nameOf(at) + steps;
      }
    }
    return null;
  }

  private boolean hasKey(int id) {
    return cells.kindOf(id).key() != null;
  }
}
