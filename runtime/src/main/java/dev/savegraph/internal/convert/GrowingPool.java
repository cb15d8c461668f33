package dev.savegraph.internal.convert;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The strings of a graph, and after them those that it gains, such as from defaults. */
public final class GrowingPool implements FieldDefaults.Pool {
  private final String[] stored;
  private final List<String> added = new ArrayList<>();

  public GrowingPool(String[] stored) {
    this.stored = stored;
  }

  @Override
  public int add(String text) {
    added.add(text);
    return stored.length + added.size() - 1;
  }

  public String get(int index) {
    return index < stored.length ? stored[index] : added.get(index - stored.length);
  }

  public String[] toArray() {
    if (added.isEmpty()) {
      return stored;
    }
    String[] all = Arrays.copyOf(stored, stored.length + added.size());
    for (int i = 0; i < added.size(); i++) {
      all[stored.length + i] = added.get(i);
    }
    return all;
  }
}
