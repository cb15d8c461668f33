package dev.savegraph.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.savegraph.error.LimitException;
import dev.savegraph.store.Storage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.prefs.BackingStoreException;
import java.util.prefs.Preferences;
import org.jspecify.annotations.Nullable;

/**
 * Preferences have short names, short values and no transactions. So a file is a node named by a
 * hash, and each version of its content is a child of that, in parts. A write fills and flushes a
 * new child, and only then changes the one value that says which child is current. If a power cut
 * empties the file's own node, the newest child that is complete stands in.
 */
public final class PreferencesStorage implements Storage {
  /** Preferences stay on the heap, as text, for the life of the process. */
  private static final int MAX_BYTES = 64 << 20;

  /** A value holds Base64. */
  private static final int PART_BYTES = Preferences.MAX_VALUE_LENGTH * 3 / 4;

  /** Until then, a version that is not current may be one that another process is filling. */
  private static final long ABANDONED_MILLIS = 10 * 60 * 1000L;

  private static final String FILES = "savegraph";
  private static final String NAME = "name";
  private static final String CURRENT = "current";
  private static final String TIME = "time";

  private final Preferences node;

  public PreferencesStorage(Preferences node) {
    this.node = node;
  }

  @Override
  public synchronized Collection<String> names() throws IOException {
    try {
      List<String> names = new ArrayList<>();
      if (node.nodeExists(FILES)) {
        Preferences files = node.node(FILES);
        refresh(files);
        for (String child : files.childrenNames()) {
          Preferences file = files.node(child);
          String current = currentOf(file);
          if (current != null) {
            String name = file.get(NAME, null);
            names.add(name != null ? name : file.node(current).get(NAME, ""));
          }
        }
      }
      return names;
    } catch (BackingStoreException | IllegalStateException e) {
      throw failed(e);
    }
  }

  @Override
  public synchronized @Nullable InputStream open(String name) throws IOException {
    try {
      // To ask for a node creates it.
      if (!node.nodeExists(pathOf(name))) {
        return null;
      }
      Preferences file = node.node(pathOf(name));
      refresh(file);
      String current = currentOf(file);
      return current == null ? null : new ByteArrayInputStream(read(file, current));
    } catch (BackingStoreException | IllegalStateException e) {
      throw failed(e);
    }
  }

  @Override
  public synchronized void write(String name, byte[] content) throws IOException {
    if (content.length > MAX_BYTES) {
      throw new LimitException(
          "the save has " + content.length + " bytes; preferences hold at most 64 MiB");
    }
    try {
      Preferences file = node.node(pathOf(name));
      refresh(file);
      String previous = currentOf(file);
      long random = ThreadLocalRandom.current().nextLong();
      Preferences version = file.node(Long.toHexString(random));
      file.put(NAME, name);
      if (previous != null) {
        file.put(CURRENT, previous);
      }
      fill(version, name, content);
      makeCurrent(file, version.name(), previous);
      PreferencesFiles.sync(file);
      removeOthers(file, version.name(), previous);
    } catch (BackingStoreException | IllegalStateException e) {
      throw failed(e);
    }
  }

  @Override
  public synchronized void delete(String name) throws IOException {
    try {
      if (node.nodeExists(pathOf(name))) {
        Preferences file = node.node(pathOf(name));
        refresh(file);
        // Removing a node takes many steps, so the file ceases to be in one step first.
        file.put(NAME, name);
        file.remove(CURRENT);
        file.flush();
        Preferences files = file.parent();
        file.removeNode();
        files.flush();
        PreferencesFiles.sync(files);
      }
    } catch (BackingStoreException | IllegalStateException e) {
      throw failed(e);
    }
  }

  @Override
  public String toString() {
    return "the preferences " + node.absolutePath();
  }

  public Preferences node() {
    return node;
  }

  /** The child that has a file's content, or null if the file is deleted or not yet written. */
  private static @Nullable String currentOf(Preferences file) throws BackingStoreException {
    if (file.get(NAME, null) != null) {
      return file.get(CURRENT, null);
    }
    Preferences newest = null;
    for (String child : file.childrenNames()) {
      Preferences version = file.node(child);
      if (version.get(NAME, null) != null
          && (newest == null || version.getLong(TIME, 0) > newest.getLong(TIME, 0))) {
        newest = version;
      }
    }
    return newest == null ? null : newest.name();
  }

  /** Takes in what other processes have written. */
  private static void refresh(Preferences file) {
    try {
      // On Linux, the JDK rereads no file in the first sync after another process has made one.
      file.sync();
      file.sync();
    } catch (BackingStoreException e) {
      // A sync also writes, and a full disk must not keep a save from loading.
    }
  }

  /** What is missing is left out, for the save's own checks to notice. */
  private static byte[] read(Preferences file, String current) throws BackingStoreException {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    if (Arrays.asList(file.childrenNames()).contains(current)) {
      Preferences version = file.node(current);
      byte[] part;
      for (int i = 0; (part = version.getByteArray(Integer.toString(i), null)) != null; i++) {
        content.write(part, 0, part.length);
      }
    }
    return content.toByteArray();
  }

  private static void fill(Preferences version, String name, byte[] content)
      throws BackingStoreException, IOException {
    try {
      version.putLong(TIME, System.currentTimeMillis());
      for (int at = 0; at < content.length; at += PART_BYTES) {
        byte[] part = Arrays.copyOfRange(content, at, Math.min(content.length, at + PART_BYTES));
        version.putByteArray(Integer.toString(at / PART_BYTES), part);
      }
      // Last, since it marks the version as complete.
      version.put(NAME, name);
      version.flush();
      PreferencesFiles.sync(version);
    } catch (BackingStoreException | IOException | OutOfMemoryError e) {
      // Left in memory, it would fail every later flush that has room for less.
      version.removeNode();
      throw e;
    }
  }

  private static void makeCurrent(Preferences file, String version, @Nullable String previous)
      throws BackingStoreException {
    try {
      file.put(CURRENT, version);
      file.flush();
    } catch (BackingStoreException e) {
      // The disk may name either version now, so both stay.
      if (previous == null) {
        file.remove(CURRENT);
      } else {
        file.put(CURRENT, previous);
      }
      throw e;
    }
  }

  private static void removeOthers(Preferences file, String current, @Nullable String previous) {
    try {
      for (String child : file.childrenNames()) {
        Preferences version = file.node(child);
        if (child.equals(previous) || (!child.equals(current) && isAbandoned(version))) {
          version.removeNode();
        }
      }
      file.flush();
    } catch (BackingStoreException e) {
      // The write is done. A later one removes what is left.
    }
  }

  private static boolean isAbandoned(Preferences version) {
    return System.currentTimeMillis() - version.getLong(TIME, 0) > ABANDONED_MILLIS;
  }

  private static String pathOf(String name) {
    return FILES + "/" + UUID.nameUUIDFromBytes(name.getBytes(UTF_8));
  }

  private IOException failed(Exception cause) {
    return new IOException(this + " cannot be used: " + cause.getMessage(), cause);
  }
}
