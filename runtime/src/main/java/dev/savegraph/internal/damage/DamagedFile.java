package dev.savegraph.internal.damage;

import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.error.SaveException;
import dev.savegraph.internal.file.Descriptors;
import dev.savegraph.internal.file.FileSummary;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.internal.file.SaveHead;
import dev.savegraph.internal.file.Seal;
import dev.savegraph.internal.file.TableFields;
import dev.savegraph.internal.file.Unpacker;
import dev.savegraph.internal.flat.FlatReader;
import dev.savegraph.internal.flat.FlatWriter;
import dev.savegraph.internal.flat.VectorBytes;
import dev.savegraph.internal.memory.Budget;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the head and the graph's buffer in a file whose seal cannot be trusted. */
public final class DamagedFile {
  /** Writers put the root table this near the start, so a lost offset to it can be searched for. */
  private static final int LAST_ROOT = 128;

  /** The most bytes after the last value: its NUL, the padding and the trailer. */
  private static final int TAIL = 24;

  private final byte[] bytes;
  private final SaveFile head;
  private final boolean isProved;
  private final long writtenLength;

  /** Throws a {@code SaveException} if the head is lost, without which no byte has a meaning. */
  public DamagedFile(byte[] original) {
    byte[] rooted = withRoot(original);
    writtenLength = Seal.isPresent(original) ? Seal.statedLength(original) : original.length;
    byte[] whole = resealed(rooted, Seal.statedLength(rooted));
    whole = whole != null ? whole : resealed(rooted, rooted.length);
    isProved = whole != null;
    bytes = whole != null ? whole : withoutZeroedTail(rooted);
    head = new SaveFile(bytes, false, false);
  }

  /** The file, or a copy of it that has the right offset to the root table. */
  private static byte[] withRoot(byte[] original) {
    try {
      var unused = new SaveFile(original, false, false);
      return original;
    } catch (SaveException failure) {
      byte[] copy = original.clone();
      for (int root = Seal.HEADER_BYTES; root < Math.min(copy.length, LAST_ROOT); root += 4) {
        VectorBytes.putInt(copy, 0, root);
        if (hasHead(copy)) {
          return copy;
        }
      }
      // A file that is no save at all gets its own message here.
      var unused = Seal.checkStart(new FlatReader(original, 0, original.length));
      throw failure;
    }
  }

  private static boolean hasHead(byte[] file) {
    try {
      var unused = Descriptors.of(new SaveFile(file, false, false));
      return true;
    } catch (SaveException e) {
      return false;
    }
  }

  /** The file at this length with a new seal and trailer, if that gives the stated checksum. */
  private static byte @Nullable [] resealed(byte[] file, long length) {
    if (length < Seal.HEADER_BYTES + Seal.TRAILER_BYTES || length > (long) file.length + TAIL) {
      return null;
    }
    byte[] copy = Arrays.copyOf(file, FlatWriter.checkedSize(length));
    Seal.apply(copy, Seal.littleEndian(file).getInt());
    return Seal.statedChecksum(copy) == Seal.statedChecksum(file) ? copy : null;
  }

  /** A power cut leaves zeros where a sealed file has its trailer. They are not values. */
  private static byte[] withoutZeroedTail(byte[] file) {
    int end = file.length;
    while (file[end - 1] == 0) {
      end--;
    }
    boolean isZeroed =
        Seal.isPresent(file) && Seal.statedLength(file) == file.length && file.length - end > TAIL;
    return isZeroed ? Arrays.copyOf(file, end) : file;
  }

  /** Whether the checksum shows that all between the seal and the trailer is as it was written. */
  public boolean isProved() {
    return isProved;
  }

  /** The head, without the summary. */
  public SaveFile head() {
    return head;
  }

  /** The summary, or null if it is damaged. */
  public @Nullable FileSummary summary() {
    try {
      FlatReader in = new FlatReader(bytes, 0, bytes.length);
      return SaveHead.readSummary(in, in.root(), Seal.isPresent(bytes));
    } catch (DamagedSaveException e) {
      return null;
    }
  }

  /** Throws a {@code SaveException} if not even the table of the graph is left. */
  public DamagedGraph graph(Budget budget) {
    Descriptors descriptors = Descriptors.of(head);
    FlatReader in = new FlatReader(bytes, 0, bytes.length);
    if (!head.isPacked()) {
      int graph = in.child(in.root(), TableFields.SAVE_GRAPH);
      long length = Math.max(bytes.length, writtenLength);
      return new DamagedGraph(in, graph, length, descriptors, budget);
    }
    int packed = in.child(in.root(), TableFields.SAVE_PACKED);
    FlatReader start = Unpacker.unpackStart(in, packed, budget);
    return new DamagedGraph(start, start.root(), start.bytes().length, descriptors, budget);
  }
}
