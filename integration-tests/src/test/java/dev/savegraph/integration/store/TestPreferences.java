package dev.savegraph.integration.store;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.prefs.AbstractPreferences;
import java.util.prefs.BackingStoreException;

/** Preferences with the JDK's limits, and a pretend disk that a flush writes node by node. */
final class TestPreferences extends AbstractPreferences {
  /** The values of each node, by its path. */
  final Map<String, Map<String, String>> disk;

  /** In the root: how many more changes the disk takes. */
  int changesLeft = Integer.MAX_VALUE;

  private final TestPreferences top;
  private final Map<String, String> values;

  TestPreferences(Map<String, Map<String, String>> disk) {
    super(null, "");
    this.disk = new TreeMap<>(disk);
    top = this;
    values = new HashMap<>();
  }

  private TestPreferences(TestPreferences parent, String name) {
    super(parent, name);
    disk = parent.disk;
    top = parent.top;
    values = new HashMap<>(disk.getOrDefault(absolutePath(), Map.of()));
  }

  @Override
  protected void putSpi(String key, String value) {
    values.put(key, value);
  }

  @Override
  protected String getSpi(String key) {
    return values.get(key);
  }

  @Override
  protected void removeSpi(String key) {
    values.remove(key);
  }

  @Override
  protected String[] keysSpi() {
    return values.keySet().toArray(String[]::new);
  }

  @Override
  protected String[] childrenNamesSpi() {
    String prefix = parent() == null ? "/" : absolutePath() + "/";
    return disk.keySet().stream()
        .filter(path -> path.startsWith(prefix) && !path.equals(prefix))
        .map(path -> path.substring(prefix.length()).split("/", 2)[0])
        .distinct()
        .toArray(String[]::new);
  }

  @Override
  protected AbstractPreferences childSpi(String name) {
    return new TestPreferences(this, name);
  }

  @Override
  protected void removeNodeSpi() throws BackingStoreException {
    change();
    disk.remove(absolutePath());
  }

  @Override
  protected void syncSpi() throws BackingStoreException {
    flushSpi();
  }

  @Override
  protected void flushSpi() throws BackingStoreException {
    if (!values.equals(disk.getOrDefault(absolutePath(), Map.of()))) {
      change();
      disk.put(absolutePath(), Map.copyOf(values));
    }
  }

  private void change() throws BackingStoreException {
    if (top.changesLeft-- <= 0) {
      throw new BackingStoreException("the disk is full");
    }
  }
}
