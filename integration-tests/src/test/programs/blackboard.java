package blackboard;

import java.util.*;

/** Whatever scripts put into fields of type Object. */
class World {
  static class Clue {
    String text;
  }

  Map<String, Object> facts = new HashMap<>();
  Object[] stack;

  static World make() {
    World world = new World();
    Clue clue = new Clue();
    clue.text = "ash";
    List<Object> ring = new ArrayList<>();
    ring.add(ring);
    world.facts.put("levels", new TreeMap<>(Map.of(4, 5)));
    world.facts.put("visited", new HashSet<>(List.of("mine")));
    world.facts.put("route", new int[] {8, 9});
    world.facts.put("grid", new float[][] {{1}, {2}});
    world.facts.put("clues", new Clue[] {clue});
    world.facts.put("ring", ring);
    world.stack =
        new Object[] {world.facts.get("route"), new ArrayDeque<>(List.of('c')), new byte[] {1}};
    return world;
  }

  String play() {
    ((int[]) stack[0])[1]++;
    List<?> ring = (List<?>) facts.get("ring");
    return List.of(
            ((SortedMap<?, ?>) facts.get("levels")).firstKey(),
            (HashSet<?>) facts.get("visited"),
            ((int[]) facts.get("route"))[1],
            ((float[][]) facts.get("grid"))[1][0],
            ((Clue[]) facts.get("clues"))[0].text,
            ring.get(0) == ring,
            ((Deque<?>) stack[1]).pop(),
            ((byte[]) stack[2])[0],
            facts.keySet())
        .toString();
  }
}
