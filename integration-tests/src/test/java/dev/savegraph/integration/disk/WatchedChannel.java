package dev.savegraph.integration.disk;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;

/** A channel of a {@link WatchedFileSystem}. Its writes are short, as any write may be. */
final class WatchedChannel extends FileChannel {
  private static final int MOST_WRITTEN = 100_000;

  private final FileChannel real;
  private final Path file;
  private final WatchedFileSystem.Hook hook;

  WatchedChannel(FileChannel real, Path file, WatchedFileSystem.Hook hook) {
    this.real = real;
    this.file = file;
    this.hook = hook;
  }

  @Override
  protected void implCloseChannel() throws IOException {
    try (real) {
      hook.before("close", file);
    }
  }

  @Override
  public int write(ByteBuffer source) throws IOException {
    hook.before("write", file);
    int count = real.write(source.slice().limit(Math.min(MOST_WRITTEN, source.remaining())));
    source.position(source.position() + count);
    return count;
  }

  @Override
  public int read(ByteBuffer target) throws IOException {
    hook.before("read", file);
    return real.read(target);
  }

  @Override
  public void force(boolean metadata) throws IOException {
    hook.before("sync", file);
    real.force(metadata);
  }

  @Override
  public FileLock tryLock(long position, long size, boolean shared) throws IOException {
    hook.before("lock", file);
    return real.tryLock(position, size, shared);
  }

  @Override
  public long size() throws IOException {
    hook.before("size", file);
    return real.size();
  }

  @Override
  public long position() throws IOException {
    return real.position();
  }

  @Override
  public FileChannel position(long position) throws IOException {
    hook.before("seek", file);
    real.position(position);
    return this;
  }

  @Override
  public long read(ByteBuffer[] targets, int offset, int length) {
    throw new UnsupportedOperationException();
  }

  @Override
  public int read(ByteBuffer target, long position) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long write(ByteBuffer[] sources, int offset, int length) {
    throw new UnsupportedOperationException();
  }

  @Override
  public int write(ByteBuffer source, long position) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileChannel truncate(long size) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long transferTo(long position, long count, WritableByteChannel target) {
    throw new UnsupportedOperationException();
  }

  @Override
  public long transferFrom(ReadableByteChannel source, long position, long count) {
    throw new UnsupportedOperationException();
  }

  @Override
  public MappedByteBuffer map(MapMode mode, long position, long size) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileLock lock(long position, long size, boolean shared) {
    throw new UnsupportedOperationException();
  }
}
