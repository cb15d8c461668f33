package dev.savegraph.tools;

import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.file.Descriptors;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.internal.file.SaveWriter;
import dev.savegraph.internal.file.UsedSideFields;
import dev.savegraph.internal.io.FileBytes;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.memory.OutOfMemory;
import dev.savegraph.type.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/**
 * Any save, read and validated without its classes. A bad one throws a {@link
 * dev.savegraph.error.SaveException}.
 */
public final class CheckedSave {
  final SaveFile file;
  final ColumnGraph graph;
  private final byte[] bytes;

  private CheckedSave(byte[] bytes) {
    this.bytes = bytes;
    file = new SaveFile(bytes);
    graph = file.graph(Descriptors.of(file), Budget.withinHeap());
  }

  public static CheckedSave read(Path file) throws IOException {
    return of(FileBytes.read(file, Budget.withinHeap()));
  }

  /** Reads a stream to its end, and leaves it open. */
  public static CheckedSave read(InputStream in) throws IOException {
    return of(FileBytes.read(in, Budget.withinHeap()));
  }

  /** Keeps the array, which must not change afterwards. */
  public static CheckedSave of(byte[] bytes) {
    try {
      return new CheckedSave(bytes);
    } catch (OutOfMemoryError e) {
      throw OutOfMemory.translate(e);
    }
  }

  /** The types that the file describes, which are those that it uses. */
  public Schema schema() {
    return graph.schema();
  }

  /** The length of the file in bytes. */
  public int length() {
    return bytes.length;
  }

  public boolean isPacked() {
    return file.isPacked();
  }

  /** Whether it has a checksum. Saves from stock FlatBuffers builders have none. */
  public boolean isSealed() {
    return file.isSealed();
  }

  /** The number of objects, without the boxes of values in an {@code any}. */
  public int objectCount() {
    int count = 0;
    for (ClassRange range : graph.classes()) {
      count += Boxes.isBox(range.type()) ? 0 : range.ownCount();
    }
    return count;
  }

  /** Also makes the checks that need objects, such as that no set holds an item twice. */
  public void verify() {
    DynamicGraph.open(bytes);
  }

  /** The same objects under the same IDs as a sealed file, packed or plain. */
  public byte[] toBytes(boolean packed) {
    String descriptors = UsedSideFields.of(graph).describe(schema().declarations());
    List<Loss> untold = file.untoldLosses(Budget.withinHeap());
    return SaveWriter.write(
        graph, descriptors, file.summary(), untold, packed, Budget.DEFAULT_LIMIT);
  }
}
