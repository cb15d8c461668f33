package dev.savegraph.internal.io;

import dev.savegraph.error.LimitException;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.memory.OutOfMemory;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Reads a whole file or stream, within a budget, or writes one. */
public final class FileBytes {
  /** The largest file: FlatBuffers' offsets end at 2 GiB, and Java's arrays just below. */
  public static final int MAX_BYTES = Integer.MAX_VALUE - 31;

  private static final int FIRST_GUESS = 8192;

  /**
   * The JDK copies each read or write through a native buffer of its size, and keeps that buffer.
   */
  public static final int CHUNK = 1 << 18;

  private FileBytes() {}

  /**
   * A stream that skips by seeking and that an interrupt does not close. On Android, that of {@link
   * Files#newInputStream} is neither.
   */
  @SuppressWarnings("ReferenceEquality")
  public static InputStream open(Path file) throws IOException {
    if (file.getFileSystem() == FileSystems.getDefault()) {
      try {
        return new FileInputStream(file.toFile());
      } catch (FileNotFoundException e) {
        // This exception is thrown for every cause, and the call below throws one that names it.
      }
    }
    return Files.newInputStream(file);
  }

  public static byte[] read(Path file, Budget budget) throws IOException {
    try (InputStream in = open(file)) {
      return read(in, Files.size(file), budget);
    }
  }

  /** Reads to the end of the stream, and leaves it open. */
  public static byte[] read(InputStream in, Budget budget) throws IOException {
    return read(in, Math.min(FIRST_GUESS, budget.room()), budget);
  }

  /** With the right guess at the length, the bytes are not copied. */
  public static byte[] read(InputStream in, long expected, Budget budget) throws IOException {
    byte[] bytes = resize(new byte[0], expected, budget);
    int length = 0;
    while (true) {
      if (length == bytes.length) {
        int next = in.read();
        if (next < 0) {
          return bytes;
        }
        // Room to spare must not refuse a file that itself fits.
        long doubled =
            Math.min(MAX_BYTES, length + Math.min((long) length + FIRST_GUESS, budget.room()));
        bytes = resize(bytes, Math.max(doubled, length + 1L), budget);
        bytes[length++] = (byte) next;
      }
      int count = in.read(bytes, length, Math.min(CHUNK, bytes.length - length));
      if (count < 0) {
        return resize(bytes, length, budget);
      }
      length += count;
    }
  }

  /** Writes and flushes. The stream stays open. */
  public static void write(byte[] content, OutputStream out) throws IOException {
    for (int at = 0, count; at < content.length; at += count) {
      count = Math.min(CHUNK, content.length - at);
      out.write(content, at, count);
    }
    out.flush();
  }

  public static byte[] resize(byte[] bytes, long length, Budget budget) {
    if (length > MAX_BYTES) {
      throw new LimitException("the file is larger than a save can be, which is 2 GiB");
    }
    budget.charge(length - bytes.length, "the bytes of the file");
    try {
      return Arrays.copyOf(bytes, (int) length);
    } catch (OutOfMemoryError e) {
      throw OutOfMemory.translate(e);
    }
  }
}
