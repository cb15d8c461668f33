package dev.savegraph.integration.fuzz;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/** The hand-written classes of the schema in {@code src/test/save/fuzzed}. */
public final class Existing {
  private Existing() {}

  public static final class Shelf {
    public UUID id = new UUID(0, 0);
    public Map<String, Integer> sorted = new TreeMap<>();
    public Set<Pair> pairs = new HashSet<>();
  }

  public record Pair(String name, Pair next, Shelf shelf) {}
}
