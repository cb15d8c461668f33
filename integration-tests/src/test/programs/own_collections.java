package own_collections;

import java.io.*;
import java.util.*;

/**
 * Collections of the program's own, held in fields of the JDK's interfaces, and a class that puts
 * its fields.
 */
class World {
  static class Recent extends AbstractList<String> {
    String[] slots = new String[2];
    int added;

    @Override
    public String get(int position) {
      return slots[position];
    }

    @Override
    public int size() {
      return Math.min(added, slots.length);
    }

    @Override
    public boolean add(String text) {
      slots[added++ % slots.length] = text;
      return true;
    }
  }

  static class Once extends PriorityQueue<Integer> {
    Set<Integer> offered = new HashSet<>();

    @Override
    public boolean offer(Integer item) {
      return offered.add(item) && super.offer(item);
    }
  }

  static class Clock implements Serializable {
    private static final ObjectStreamField[] serialPersistentFields = {
      new ObjectStreamField("minutes", int.class)
    };
    transient int hour;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.putFields().put("minutes", 60 * hour);
      out.writeFields();
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      hour = in.readFields().get("minutes", 0) / 60;
    }
  }

  List<String> recent = new Recent();
  Queue<Integer> once = new Once();
  Clock clock = new Clock();
  Map<Class<?>, Object> parts = new LinkedHashMap<>();

  static World make() {
    World world = new World();
    Collections.addAll(world.recent, "a", "b", "c");
    Collections.addAll(world.once, 4, 2);
    world.clock.hour = 5;
    world.parts.put(Clock.class, Map.entry("main", world.clock));
    return world;
  }

  String play() {
    recent.add("d");
    once.add(4);
    once.add(3);
    return recent
        + " "
        + once
        + clock.hour
        + (((Map.Entry<?, ?>) parts.get(Clock.class)).getValue() == clock);
  }
}
