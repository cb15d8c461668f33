package dev.savegraph.internal.dormant;

import dev.savegraph.error.Loss;
import dev.savegraph.internal.codec.ObjectTable;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.NestedColumn;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.memory.Budget;
import java.lang.ref.WeakReference;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What one load has kept: the whole graph as columns, with the dormant part marked. It keeps no
 * live object alive, and never changes.
 */
final class DormantData {
  /** The ID under which an object hosts the dormant roots. */
  static final int ROOTS = 0;

  /** What the weak reference to an object takes, with its ID. */
  private static final int TRACKED_BYTES = 40;

  /** What a {@link Hosting} and its place among the attachments take. */
  private static final int HOST_BYTES = 48;

  private static final AtomicLong LOADS = new AtomicLong();

  final DormantPartition split;

  /** Weak references to the {@link #tracked} objects. The load adds them before any save looks. */
  private final ObjectTable objects;

  /** The ID of each of those. */
  private final int[] objectIds;

  private int objectCount;

  /** Tells which of two loads came later. */
  final long sequence = LOADS.incrementAndGet();

  /** Whether it was loaded into live objects, so that its keys name what they named before. */
  final boolean overwrites;

  /** What earlier saves had to take from the dormant data, and no load has reported yet. */
  final List<Loss> untold;

  /** The shown objects that have hidden parts. */
  private final BitSet hosts = new BitSet();

  /**
   * Those and the ones that a save must recognize, because dormant data lies beside or names them.
   */
  private final BitSet tracked = new BitSet();

  /** The shown objects that have a key, and that a hidden cross reference may name. */
  final BitSet crossTargets = new BitSet(0);

  /** How many hosts there are, with one for the roots. */
  final int hostCount;

  private final boolean hasBoxes;

  DormantData(DormantPartition split, List<Loss> untold, boolean overwrites, Budget budget) {
    this.split = split;
    this.untold = untold;
    this.overwrites = overwrites;
    ColumnGraph graph = split.graph;
    hasBoxes = graph.classes().stream().anyMatch(range -> Boxes.isBox(range.type()));
    track(graph.roots(), split.rootMask().touched);
    for (ClassRange range : graph.classes()) {
      HiddenParts[] masks = split.masksOf(range.type());
      for (int i = 0; i < range.columns().length; i++) {
        BitSet rows = split.dormantRows(range, range.count());
        if (masks != null) {
          BitSet touched = masks[i].touched;
          for (int row = touched.nextSetBit(0), end; row >= 0; row = touched.nextSetBit(end)) {
            end = touched.nextClearBit(row);
            hosts.set(range.firstId() + row, range.firstId() + end);
          }
          rows.or(touched);
        }
        track(range.columns()[i], rows);
      }
    }
    tracked.or(hosts);
    tracked.andNot(split.dormant);
    tracked.clear(ROOTS);
    tracked.clear(graph.objectCount() + 1, Integer.MAX_VALUE);
    for (ClassRange range : graph.classes()) {
      int end = range.firstId() + range.ownCount();
      if (Boxes.isBox(range.type())) {
        tracked.clear(range.firstId(), end);
      } else if (graph.schema().keyOwner(range.type()) == null) {
        crossTargets.clear(range.firstId(), end);
      }
    }
    crossTargets.and(tracked);
    hosts.and(tracked);
    hostCount = hosts.cardinality() + 1;
    int count = tracked.cardinality();
    budget.charge(
        (long) count * TRACKED_BYTES + (long) hostCount * HOST_BYTES, "the hosts of dormant data");
    objects = new ObjectTable(count + 1);
    objectIds = new int[count];
  }

  private void track(Column field, BitSet rows) {
    if (rows.isEmpty()) {
      return;
    }
    boolean isAll = rows.nextClearBit(0) >= field.rows();
    for (NestedColumn site : NestedColumn.within(field)) {
      if (site.column instanceof VectorColumn vector && vector.element() == Element.ID) {
        boolean isCross = DormantIdMapper.isCrossReference(vector);
        int[] owners = isAll ? null : site.fieldRows();
        int[] ids = vector.ints();
        for (int row = 0, count = vector.rows(); row < count; row++) {
          if (owners == null || rows.get(owners[row])) {
            track(ids[row], isCross);
          }
        }
      }
    }
  }

  private void track(int id, boolean isCross) {
    if (isCross) {
      crossTargets.set(id);
    }
    if (!tracked.get(id)) {
      tracked.set(id);
      ColumnGraph graph = split.graph;
      if (hasBoxes && id > 0 && id <= graph.objectCount() && !split.dormant.get(id)) {
        ClassRange range = graph.rangeOf(id);
        if (Boxes.isBox(range.type())) {
          trackContent(range.columns()[0], id - range.firstId(), id - range.firstId() + 1);
        }
      }
    }
  }

  /** A box is told from others by its content, and so by the objects in it. */
  private void trackContent(Column column, int from, int to) {
    if (column instanceof TableColumn table) {
      boolean hasEnds = table.layout().hasEnds();
      for (int i = hasEnds ? 1 : 0; i < table.children().length; i++) {
        trackContent(
            table.children()[i],
            hasEnds ? table.start(from) : from,
            hasEnds ? table.start(to) : to);
      }
    } else if (column instanceof VectorColumn vector && vector.element() == Element.ID) {
      for (int row = from; row < to; row++) {
        track(vector.ints()[row], DormantIdMapper.isCrossReference(vector));
      }
    }
  }

  void remember(int id, Object object) {
    objects.set(objectCount, new WeakReference<>(object));
    objectIds[objectCount++] = id;
  }

  /** How many objects it has been told to {@link #remember}. */
  int objectCount() {
    return objectCount;
  }

  int idAt(int position) {
    return objectIds[position];
  }

  /** Null once the object has been collected. */
  @Nullable Object objectAt(int position) {
    return ((WeakReference<?>) Objects.requireNonNull(objects.known(position))).get();
  }

  boolean isTracked(int id) {
    return tracked.get(id);
  }

  boolean isHost(int id) {
    return hosts.get(id);
  }

  /** The key of an object of the whole graph, or null if its class has none. */
  static @Nullable Object keyOf(ColumnGraph graph, int id) {
    for (ClassRange level = graph.rangeOf(id); level != null; level = level.base()) {
      int key = level.type().keyIndex();
      if (key >= 0) {
        return ((VectorColumn) level.columns()[key]).keyAt(id - level.firstId(), graph.strings());
      }
    }
    return null;
  }
}
