package dev.savegraph.integration.store;

import dev.savegraph.store.Storage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** A storage as a user would write one, which also counts, stalls and fails. */
final class TestStorage implements Storage {
  interface Hook {
    void before(String name) throws IOException;
  }

  final Map<String, byte[]> files = new ConcurrentHashMap<>();
  final AtomicLong bytesRead = new AtomicLong();
  volatile Hook onWrite = name -> {};

  @Override
  public Collection<String> names() {
    return List.copyOf(files.keySet());
  }

  @Override
  public InputStream open(String name) {
    byte[] content = files.get(name);
    return content == null ? null : new Counting(content);
  }

  @Override
  public void write(String name, byte[] content) throws IOException {
    onWrite.before(name);
    files.put(name, content);
  }

  @Override
  public void delete(String name) {
    files.remove(name);
  }

  private final class Counting extends ByteArrayInputStream {
    Counting(byte[] content) {
      super(content);
    }

    @Override
    public synchronized int read() {
      bytesRead.incrementAndGet();
      return super.read();
    }

    @Override
    public synchronized int read(byte[] bytes, int at, int most) {
      int read = super.read(bytes, at, most);
      bytesRead.addAndGet(Math.max(0, read));
      return read;
    }
  }
}
