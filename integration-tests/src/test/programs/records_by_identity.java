package records_by_identity;

import java.util.*;

/** Equal records that identity tables tell apart. */
class World {
  record Point(int x, int y) {}

  List<Point> points = new ArrayList<>();
  Set<Point> selected = Collections.newSetFromMap(new IdentityHashMap<>());
  Map<Point, String> labels = new IdentityHashMap<>();

  static World make() {
    World w = new World();
    for (int i = 0; i < 3; i++) w.points.add(new Point(1, 1));
    w.selected.add(w.points.get(1));
    w.labels.put(w.points.get(0), "a");
    w.labels.put(w.points.get(2), "c");
    return w;
  }

  String play() {
    String s = "";
    for (Point p : points) s += selected.contains(p) + labels.get(p);
    return s;
  }
}
