package dev.savegraph.internal.file;

import dev.savegraph.internal.io.FileBytes;
import dev.savegraph.internal.memory.Budget;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.CRC32;

/**
 * Tells saves apart by their length and checksum. A sealed file states both at its start, so its
 * fingerprint costs one small read, and is that of the save as written even if it is damaged since.
 */
public final class Fingerprint {
  /** No save has this one, since none is as long as it says. */
  public static final long NONE = -1;

  private Fingerprint() {}

  public static long of(byte[] file) {
    if (Seal.isPresent(file)) {
      return Seal.statedLength(file) << 32 | Seal.statedChecksum(file);
    }
    CRC32 crc = new CRC32();
    crc.update(file, 0, file.length);
    return (long) file.length << 32 | crc.getValue();
  }

  /** Reads only the start of a sealed file. The stream stays open. */
  public static long of(InputStream in) throws IOException {
    byte[] start = new byte[Seal.HEADER_BYTES];
    int length = 0;
    for (int count; length < start.length; length += count) {
      count = in.read(start, length, start.length - length);
      if (count < 0) {
        return of(Arrays.copyOf(start, length));
      }
    }
    if (Seal.isPresent(start)) {
      return of(start);
    }
    byte[] rest = FileBytes.read(in, Budget.withinHeap());
    CRC32 crc = new CRC32();
    crc.update(start, 0, length);
    crc.update(rest, 0, rest.length);
    return (long) (length + rest.length) << 32 | crc.getValue();
  }
}
