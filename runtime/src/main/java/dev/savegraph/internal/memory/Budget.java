package dev.savegraph.internal.memory;

import dev.savegraph.error.LimitException;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;

/**
 * The memory that one load may ask for, charged before each allocation. Charges are low estimates,
 * so a graph that fits in the heap is never refused for the heap's sake.
 */
public final class Budget {
  /** The default limit in bytes: above what the largest possible file of real data needs. */
  public static final long DEFAULT_LIMIT = 32L << 30;

  public static final int OBJECT_BYTES = 16;

  private static final int REFERENCE_BYTES = 4;

  /** Asking the JVM is a native call, which takes a tenth of a small save. */
  private static volatile long heapBytes;

  private final long limit;
  private long spent;

  public Budget(long limit) {
    this.limit = limit;
  }

  /** A budget that also stays within this JVM's heap. */
  public static Budget withinHeap(long limit) {
    long heap = heapBytes;
    if (heap == 0) {
      heap = Runtime.getRuntime().maxMemory();
      heapBytes = heap;
    }
    return new Budget(Math.min(limit, heap));
  }

  /** The same with the default limit. */
  public static Budget withinHeap() {
    return withinHeap(DEFAULT_LIMIT);
  }

  public void charge(long bytes, String what) {
    requireRoom(bytes, what);
    spent += bytes;
  }

  /** Refuses what {@link #charge} would, for memory that is soon freed or is charged later. */
  public void requireRoom(long bytes, String what) {
    if (bytes > room()) {
      throw new LimitException(
          what
              + " would need at least "
              + (spent + bytes)
              + " bytes of memory; the limit is "
              + limit);
    }
  }

  public long room() {
    return limit - spent;
  }

  /** Refuses a number of objects that {@link #chargeObjects} would, whatever their fields. */
  public void requireRoomForObjects(int count) {
    long bytes = (long) count * (OBJECT_BYTES + REFERENCE_BYTES);
    if (bytes > room()) {
      requireRoom(bytes, objects(count));
    }
  }

  private static String objects(int count) {
    return "the " + count + " objects of the save";
  }

  /** Charges for the entries of a string pool, apart from their text. */
  public void chargeStrings(long count) {
    charge(count * (OBJECT_BYTES + REFERENCE_BYTES), "the strings of the save");
  }

  /** Charges for the objects that loading this graph creates. */
  public void chargeObjects(ColumnGraph graph) {
    long bytes = (long) graph.objectCount() * (OBJECT_BYTES + REFERENCE_BYTES);
    bytes += valueBytes(graph.roots());
    for (ClassRange range : graph.classes()) {
      for (Column column : range.columns()) {
        bytes += valueBytes(column);
      }
    }
    charge(bytes, bytes > room() ? objects(graph.objectCount()) : "");
  }

  private static long valueBytes(Column column) {
    if (column instanceof VectorColumn vector) {
      return (long) vector.rows() * vector.element().width();
    }
    TableColumn table = (TableColumn) column;
    long bytes = table.layout().type().isNullable() ? 0 : (long) table.rows() * (OBJECT_BYTES / 2);
    for (Column child : table.children()) {
      bytes += valueBytes(child);
    }
    return bytes;
  }
}
