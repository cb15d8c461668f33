package dev.savegraph.integration.fuzz;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

/** The existing classes of the schema in {@code src/test/save/fuzzed}. */
public final class Existing {
  private Existing() {}

  public static final class Shelf {
    public UUID id = new UUID(0, 0);
    public Map<String, Integer> sorted = new TreeMap<>();
    public Set<Pair> pairs = new HashSet<>();
  }

  public record Pair(String name, Pair next, Shelf shelf) {}

  @SuppressWarnings("serial")
  public static final class Chest implements Serializable {
    public static final Chest EMPTY = new Chest();

    public Collection<String> names;
    public Map<String, Collection<Integer>> counts;
    public Object loot;
    public Chest next;
    private transient long[] marks = {1};

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeObject(marks);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      marks = (long[]) in.readObject();
    }
  }

  /** A graph whose save has most kinds of notes. */
  static Chest withNotes() {
    Chest chest = new Chest();
    chest.next = new Chest();
    chest.counts = new HashMap<>(64);
    chest.counts.put("a", new PriorityQueue<>(List.of(2, 1)));
    chest.counts.put("b", Collections.unmodifiableCollection(chest.counts.get("a")));
    chest.names = chest.counts.keySet();
    chest.next.names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    chest.next.names.add("x");
    chest.next.next = Chest.EMPTY;
    chest.next.loot =
        List.of(
            chest.next.names,
            new int[] {1},
            new Chest[] {chest},
            new UUID(1, 2),
            new AtomicInteger(3));
    chest.loot =
        new Object[] {
          chest.next.loot,
          new Pair("p", null, null),
          Comparator.reverseOrder(),
          Map.of(1, Set.of(2, 3))
        };
    return chest;
  }
}
