package dev.savegraph.integration.store;

import dev.savegraph.store.Storage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A storage as a user would write one, which also counts, stalls and fails. */
final class TestStorage implements Storage {
  interface Hook {
    void before(String name) throws IOException;
  }

  final Map<String, byte[]> files;
  final AtomicLong bytesRead = new AtomicLong();
  volatile Hook onWrite = name -> {};
  volatile Hook onOpen = name -> {};

  /** Runs before each call, and again after one that has changed a file. */
  volatile Hook onStep = name -> {};

  /** A file that is being replaced counts twice, as on a disk. */
  volatile long capacity = Long.MAX_VALUE;

  /** Whether it renames by itself, where the default would copy and delete. */
  volatile boolean renames;

  TestStorage() {
    this(Map.of());
  }

  /** A storage with copies of these files. To a store, that is as after a restart. */
  TestStorage(Map<String, byte[]> files) {
    this.files = new ConcurrentHashMap<>(files);
  }

  /** Fails the step with this index and, if {@code lasts}, all after it, as a crash does. */
  AtomicInteger failAt(int index, boolean lasts) {
    AtomicInteger steps = new AtomicInteger();
    onStep =
        name -> {
          int step = steps.getAndIncrement();
          if (step == index || (lasts && step > index)) {
            throw new IOException("injected at " + name);
          }
        };
    return steps;
  }

  boolean holds(byte[] content) {
    return files.values().stream().anyMatch(file -> Arrays.equals(file, content));
  }

  @Override
  public Collection<String> names() throws IOException {
    onStep.before("the list");
    return List.copyOf(files.keySet());
  }

  @Override
  public InputStream open(String name) throws IOException {
    onStep.before(name);
    onOpen.before(name);
    byte[] content = files.get(name);
    return content == null ? null : new Counting(content);
  }

  @Override
  public void write(String name, byte[] content) throws IOException {
    onStep.before(name);
    onWrite.before(name);
    if (files.values().stream().mapToLong(file -> file.length).sum() + content.length > capacity) {
      throw new IOException("kein Platz");
    }
    files.put(name, content);
    onStep.before(name);
  }

  @Override
  public void delete(String name) throws IOException {
    onStep.before(name);
    files.remove(name);
    onStep.before(name);
  }

  @Override
  public void rename(String from, String to) throws IOException {
    if (!renames) {
      Storage.super.rename(from, to);
      return;
    }
    onStep.before(from);
    if (!files.containsKey(from)) {
      throw new NoSuchFileException(from);
    }
    files.put(to, files.remove(from));
    onStep.before(to);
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
