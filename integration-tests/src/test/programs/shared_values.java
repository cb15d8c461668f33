package shared_values;

import java.util.*;

/** Collections and arrays that several objects hold, small and large. */
class World {
  static class Scout {
    List<String> news;
    int[] map;
    Map<String, List<Integer>> routes;
  }

  List<Scout> scouts = new ArrayList<>();

  static World make() {
    World world = new World();
    List<String> news = new ArrayList<>();
    int[] map = new int[5000];
    List<Integer> route = new LinkedList<>(List.of(1));
    for (int i = 0; i < 300; i++) {
      Scout scout = new Scout();
      scout.news = news;
      scout.map = map;
      scout.routes = new TreeMap<>(Map.of("out", route, "back", route));
      world.scouts.add(scout);
    }
    return world;
  }

  String play() {
    Scout first = scouts.get(0);
    Scout last = scouts.get(299);
    first.news.add("smoke");
    first.map[7] = 1;
    first.routes.get("out").add(2);
    return last.news + " " + last.map[7] + last.map.length + last.routes;
  }
}
