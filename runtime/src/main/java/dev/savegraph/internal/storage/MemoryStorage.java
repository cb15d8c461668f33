package dev.savegraph.internal.storage;

import dev.savegraph.store.Storage;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Files on the heap. */
public final class MemoryStorage implements Storage {
  private final Map<String, byte[]> files = new ConcurrentHashMap<>();

  @Override
  public Collection<String> names() {
    return new ArrayList<>(files.keySet());
  }

  @Override
  public @Nullable InputStream open(String name) {
    byte[] content = files.get(name);
    return content == null ? null : new ByteArrayInputStream(content);
  }

  @Override
  public void write(String name, byte[] content) {
    files.put(name, content);
  }

  @Override
  public void delete(String name) {
    files.remove(name);
  }

  @Override
  public void rename(String from, String to) throws NoSuchFileException {
    byte[] content = files.get(from);
    if (content == null) {
      throw new NoSuchFileException(from);
    }
    files.put(to, content);
    files.remove(from);
  }

  @Override
  public String toString() {
    return "memory";
  }
}
