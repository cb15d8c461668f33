package dev.savegraph.internal.file;

import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.internal.flat.FlatReader;
import dev.savegraph.internal.io.FileBytes;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.memory.OutOfMemory;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Reads the head of a save from a stream, and skips its graph. */
public final class HeadReader {
  /** Read beyond what is known to be needed, since the next field is likely to be there. */
  private static final int READ_AHEAD = 1024;

  private final InputStream in;
  private final Budget budget = Budget.withinHeap();
  private byte[] start = new byte[0];

  private HeadReader(InputStream in) {
    this.in = in;
  }

  /**
   * Checks the length and the trailer of a sealed file too, and so leaves the stream at its end.
   */
  public static SaveHead read(InputStream in) throws IOException {
    try {
      OutOfMemory.prepare();
      HeadReader reader = new HeadReader(in);
      SaveHead head = reader.readHead();
      if (head.isSealed()) {
        reader.checkEnd();
      }
      return head;
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  /**
   * Parses ever longer starts of the file. Each round reads twice as far ahead as the one before,
   * so that a long list of steps is not parsed once for each kilobyte.
   */
  private SaveHead readHead() throws IOException {
    extend(READ_AHEAD);
    for (long ahead = READ_AHEAD; ; ahead *= 2) {
      FlatReader reader = new FlatReader(start, 0, start.length);
      boolean sealed = false;
      try {
        sealed = Seal.checkStart(reader);
        return new SaveHead(reader, sealed);
      } catch (DamagedSaveException e) {
        long wanted = reader.overrun();
        long most =
            Math.min(FileBytes.MAX_BYTES, sealed ? Seal.statedLength(start) : Long.MAX_VALUE);
        if (wanted <= start.length || wanted > most) {
          throw e;
        }
        extend(Math.min(most, wanted + ahead));
        if (start.length < wanted) {
          throw e;
        }
      }
    }
  }

  /** Grows with the bytes that arrive, not with what the file claims. */
  private void extend(long wanted) throws IOException {
    int length = start.length;
    while (length == start.length && length < wanted) {
      start = FileBytes.resize(start, Math.min(wanted, 2L * length + FileBytes.CHUNK), budget);
      length = fill(start, length);
    }
    start = length == start.length ? start : Arrays.copyOf(start, length);
  }

  private void checkEnd() throws IOException {
    long stated = Seal.statedLength(start);
    long trailerAt = stated - Seal.TRAILER_BYTES;
    // One byte more than the trailer, which a file of the right length does not have.
    byte[] end = new byte[Seal.TRAILER_BYTES + 1];
    int known = (int) Math.max(0, Math.min(end.length, start.length - trailerAt));
    if (known > 0 && trailerAt >= 0) {
      System.arraycopy(start, (int) trailerAt, end, 0, known);
    }
    skip(trailerAt - start.length);
    int count = fill(end, known);
    if (count != Seal.TRAILER_BYTES) {
      String state = count < Seal.TRAILER_BYTES ? "shorter" : "longer";
      throw FlatReader.damaged(
          "it is " + state + " than the " + stated + " bytes that were written");
    }
    Seal.checkTrailer(end, 0);
  }

  private void skip(long count) throws IOException {
    long left = count;
    byte[] scrap = new byte[0];
    while (left > 0) {
      long step = scrap.length == 0 ? seek(left) : 0;
      if (step <= 0) {
        scrap = scrap.length == 0 ? new byte[8 * READ_AHEAD] : scrap;
        step = in.read(scrap, 0, (int) Math.min(left, scrap.length));
      }
      left = step < 0 ? 0 : left - step;
    }
  }

  private long seek(long count) {
    try {
      return in.skip(count);
    } catch (IOException e) {
      // The JDK's file streams fail to skip in a pipe. Any other cause fails the next read too.
      return 0;
    }
  }

  /** Reads until the array is full or the stream ends, and returns the length reached. */
  private int fill(byte[] bytes, int from) throws IOException {
    int length = from;
    while (length < bytes.length) {
      int count = in.read(bytes, length, Math.min(FileBytes.CHUNK, bytes.length - length));
      if (count < 0) {
        break;
      }
      length += count;
    }
    return length;
  }
}
