package dev.savegraph.internal.file;

import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.error.LimitException;
import dev.savegraph.internal.flat.FlatReader;
import dev.savegraph.internal.io.FileBytes;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.pack.PackedRun;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Restores the buffer of a graph from the {@code Packed} table. */
public final class Unpacker {
  /** Deflate's best ratio. */
  private static final int MAX_RATIO = 1032;

  private final byte[] buffer;
  private final byte[] chunk;
  private final Inflater inflater;
  private boolean padded;

  /** How many bytes from the start of the buffer are restored. */
  private int restored;

  private Unpacker(int length) {
    buffer = new byte[length];
    chunk = new byte[Math.min(PackedRun.CHUNK, length + 1)];
    inflater = new Inflater(true);
  }

  static FlatReader unpack(FlatReader in, int table, Budget budget) {
    return unpack(in, table, budget, false);
  }

  /** The start of the buffer, as far as data that is cut or damaged can be inflated. */
  public static FlatReader unpackStart(FlatReader in, int table, Budget budget) {
    return unpack(in, table, budget, true);
  }

  private static FlatReader unpack(FlatReader in, int table, Budget budget, boolean mayStop) {
    int data = in.requiredChild(table, TableFields.PACKED_DATA, "the packed data");
    int size = mayStop ? in.statedLength(data) : in.vectorLength(data, 1);
    int length = in.int32Field(table, TableFields.PACKED_LENGTH);
    if (length < 0 || length > (long) MAX_RATIO * size) {
      throw wrongLength();
    }
    int vector = in.child(table, TableFields.PACKED_RUNS);
    int numbers = vector == 0 ? 0 : in.vectorLength(vector, 4);
    if (numbers % PackedRun.FIELDS != 0) {
      throw malformedRuns();
    }
    charge(budget, in.length(), length);
    Unpacker unpacker = new Unpacker(length);
    try {
      unpacker.inflater.setInput(in.bytes(), data + 4, mayStop ? in.room(data, 1) : size);
      unpacker.inflateAll(in.elements(vector, 4 * numbers), size);
    } catch (DataFormatException e) {
      if (!mayStop) {
        throw FlatReader.damaged("its packed data is not a deflate stream");
      }
    } catch (DamagedSaveException e) {
      if (!mayStop) {
        throw e;
      }
    } finally {
      unpacker.inflater.end();
    }
    return new FlatReader(unpacker.buffer, 0, unpacker.restored);
  }

  /** Charges for a packed file, its inflated graph and the columns that are copied out of that. */
  static void charge(Budget budget, long fileLength, int length) {
    if (length > FileBytes.MAX_BYTES) {
      throw new LimitException("the graph has " + length + " bytes; the limit is 2 GiB");
    }
    budget.charge(fileLength, "the bytes of the file");
    SaveFile.chargeColumns(budget, length);
  }

  private void inflateAll(ByteBuffer runs, int size) throws DataFormatException {
    ByteBuffer integers = Seal.littleEndian(buffer);
    int at = 0;
    while (runs.hasRemaining()) {
      PackedRun run = new PackedRun(runs.getInt(), runs.getInt(), runs.getInt());
      int filter = runs.getInt();
      if (run.offset < at
          || (run.width != 1 && run.width != 2 && run.width != 4 && run.width != 8)
          || run.count < 0
          || run.offset + (long) run.width * run.count > buffer.length
          || (filter != PackedRun.FILTER_NONE && filter != PackedRun.FILTER_DELTA)) {
        throw malformedRuns();
      }
      inflatePlanes(new PackedRun(at, 1, run.offset - at));
      try {
        inflatePlanes(run);
      } finally {
        // The integers before a break in the last plane are whole.
        if (filter == PackedRun.FILTER_DELTA) {
          run.accumulate(integers);
        }
      }
      at = run.end();
    }
    inflatePlanes(new PackedRun(at, 1, buffer.length - at));
    if (inflate(1) != 0 || !inflater.finished() || inflater.getBytesRead() != size) {
      throw wrongLength();
    }
  }

  private void inflatePlanes(PackedRun run) throws DataFormatException {
    for (int plane = 0; plane < run.width; plane++) {
      for (int first = 0, n; first < run.count; first += n) {
        n = inflate(Math.min(chunk.length, run.count - first));
        if (n == 0) {
          throw wrongLength();
        }
        run.scatter(buffer, plane, first, chunk, n);
        restored = plane == run.width - 1 ? run.offset + (first + n) * run.width : restored;
      }
    }
  }

  /** Fills the start of the chunk, and returns 0 only if there is nothing more. */
  private int inflate(int most) throws DataFormatException {
    int count = inflater.inflate(chunk, 0, most);
    if (count == 0 && !inflater.finished() && inflater.needsInput() && !padded) {
      // Inflater asks for a dummy byte after a raw stream. A stream that uses it is refused.
      padded = true;
      inflater.setInput(new byte[1]);
      return inflater.inflate(chunk, 0, most);
    }
    return count;
  }

  private static RuntimeException wrongLength() {
    return FlatReader.damaged("its packed data does not inflate to the stated length");
  }

  private static RuntimeException malformedRuns() {
    return FlatReader.damaged("the runs of its packed data are malformed");
  }
}
