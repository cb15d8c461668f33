package looked_up_table;

import java.util.*;

/** A static table that a method only reads while it changes another map. */
class World {
  static class Kind {
    final String id;

    Kind(String id) {
      this.id = id;
    }
  }

  static class Kinds {
    static final Map<String, Kind> ALL = new LinkedHashMap<>();

    static {
      for (String s : List.of("ore", "gem")) ALL.put(s, new Kind(s));
    }
  }

  Map<Kind, Integer> bag = new LinkedHashMap<>();

  static World make() {
    World w = new World();
    w.bag.put(Kinds.ALL.get("ore"), 4);
    return w;
  }

  String play() {
    bag.merge(Kinds.ALL.get("ore"), 1, Integer::sum);
    return bag.values().toString();
  }
}
