package dev.savegraph.internal.dormant;

import static java.util.stream.Collectors.toSet;

import dev.savegraph.error.Loss;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.convert.LossTotals;
import dev.savegraph.type.Field;
import dev.savegraph.type.Type;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Puts the hidden parts of one load's hosts back into the values that those have now. A value keeps
 * all that the program has made of it. A hidden part whose place the program has used for something
 * else is counted as a loss.
 */
final class HiddenPartsMerge {
  private final ColumnGraph graph;
  private final DormantIdMapper translation;
  private final DormantPartition split;
  private final LossTotals losses;
  private final ValueHashes hashes;
  private final MergedNotes notes;

  /** For each ID of the save whose row is still to be merged, the ID that it had in the load. */
  private final int[] partners;

  /** The boxes among them. Each is found through the cell that holds it. */
  private BitSet boxes = new BitSet(0);

  private String field = "roots";
  private boolean anyDisplaced;

  HiddenPartsMerge(ColumnGraph graph, DormantIdMapper translation, LossTotals losses) {
    this.graph = graph;
    this.translation = translation;
    this.losses = losses;
    split = translation.share.split;
    hashes = new ValueHashes(graph, translation);
    notes = new MergedNotes(graph, translation);
    partners = new int[graph.objectCount() + 1];
  }

  /** Tells whether every hidden part of these hosts has found its place. */
  boolean run() {
    BitSet hosts = translation.share.hosts;
    if (hosts.get(DormantData.ROOTS) && !split.rootMask().touched.isEmpty()) {
      TableColumn merged = new TableColumn(graph.roots().layout());
      merge(merged, graph.roots(), 0, translation.copy(split.graph.roots()), 0, split.rootMask());
      System.arraycopy(merged.children(), 0, graph.roots().children(), 0, merged.children().length);
    }
    BitSet pending = new BitSet();
    for (int id = hosts.nextSetBit(1); id >= 0; id = hosts.nextSetBit(id + 1)) {
      if (translation.ids[id] > 0) {
        partners[translation.ids[id]] = id;
        pending.set(translation.ids[id]);
      }
    }
    do {
      pending.or(boxes);
      boxes = new BitSet(0);
      for (ClassRange range : graph.classes()) {
        mergeClass(range, pending.get(range.firstId(), range.firstId() + range.count()));
      }
      pending.clear();
    } while (!boxes.isEmpty());
    notes.write(graph);
    return !anyDisplaced;
  }

  private void mergeClass(ClassRange range, BitSet rows) {
    HiddenParts[] masks = split.masksOf(range.type());
    ClassRange source = split.graph.range(range.type().name());
    for (int i = 0; masks != null && source != null && i < masks.length; i++) {
      if (!rows.isEmpty() && !masks[i].touched.isEmpty()) {
        Field declared = range.type().fields().get(i);
        field = Boxes.nameOf(range.type(), declared);
        Column old = hashes.translated(source.columns()[i]);
        range.columns()[i] = mergeColumn(range, range.columns()[i], rows, source, old, masks[i]);
      }
    }
  }

  /** Most rows become just what they were, and lie as they did, so those are copied in runs. */
  private Column mergeColumn(
      ClassRange range, Column now, BitSet rows, ClassRange source, Column old, HiddenParts mask) {
    Column out = Column.empty(now.layout());
    out.reserveRows(now.rows());
    notes.replace(now, out);
    int done = 0;
    int runStart = 0;
    int runEnd = 0;
    for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
      int oldRow = partners[range.firstId() + row] - source.firstId();
      if (!mask.touched.get(oldRow)) {
        continue;
      }
      boolean isAsLoaded = isAsLoaded(now, row, old, oldRow, mask);
      if (!isAsLoaded || row != done || oldRow != runEnd) {
        append(out, old, runStart, runEnd);
        append(out, now, done, row);
        runStart = oldRow;
        runEnd = oldRow;
      }
      if (isAsLoaded) {
        runEnd++;
      } else {
        mergeChanged(out, now, row, old, oldRow, mask);
      }
      done = row + 1;
    }
    append(out, old, runStart, runEnd);
    append(out, now, done, now.rows());
    return out;
  }

  private static void append(Column out, Column source, int from, int to) {
    if (to == from + 1 && source instanceof VectorColumn it && it.array() instanceof int[] cells) {
      ((VectorColumn) out).add(cells[from]);
    } else if (to > from) {
      out.appendRows(source, from, to);
    }
  }

  /**
   * Adds a row to {@code out}: that of {@code now}, with the hidden parts of that of {@code old}.
   */
  private void merge(Column out, Column now, int row, Column old, int oldRow, HiddenParts mask) {
    if (mask.known != null && !mask.touched.get(oldRow)) {
      append(out, now, row, row + 1);
    } else if (isAsLoaded(now, row, old, oldRow, mask)) {
      append(out, old, oldRow, oldRow + 1);
    } else {
      mergeChanged(out, now, row, old, oldRow, mask);
    }
  }

  /** The same for a row that has hidden parts, and that the program may have changed. */
  private void mergeChanged(
      Column out, Column now, int row, Column old, int oldRow, HiddenParts mask) {
    if (now instanceof VectorColumn vector) {
      boolean restores = restores(vector, row, (VectorColumn) old, oldRow, mask);
      append(out, restores ? old : now, restores ? oldRow : row, (restores ? oldRow : row) + 1);
    } else if (((TableColumn) now).layout().hasEnds()) {
      mergeEntries((TableColumn) out, (TableColumn) now, row, (TableColumn) old, oldRow, mask);
    } else {
      mergeParts((TableColumn) out, (TableColumn) now, row, (TableColumn) old, oldRow, mask);
    }
  }

  /** A quick test, which sees only unknown fields and unchanged sequences of references. */
  private boolean isAsLoaded(Column now, int row, Column old, int oldRow, HiddenParts mask) {
    return mask.known == null
        || (now instanceof TableColumn list
            && !notes.needsOrigins()
            && isUnchangedList(list, row, (TableColumn) old, oldRow, mask));
  }

  private static boolean isUnchangedList(
      TableColumn now, int row, TableColumn old, int oldRow, HiddenParts mask) {
    if (!(now.layout().type() instanceof Type.Sequence)
        || !(now.items() instanceof VectorColumn items)
        || items.element() != Element.ID
        || ValueHashes.isAny(items)) {
      return false;
    }
    int[] present = items.ints();
    int[] loaded = ((VectorColumn) old.items()).ints();
    BitSet replaced = mask.children[1].replaced;
    int next = now.start(row);
    int end = now.start(row + 1);
    for (int entry = old.start(oldRow), last = old.start(oldRow + 1); entry < last; entry++) {
      if (!mask.leaving.get(entry)
          && (next == end || present[next++] != (replaced.get(entry) ? 0 : loaded[entry]))) {
        return false;
      }
    }
    return next == end;
  }

  /** Merges the fields of a struct, or the key and the value of an entry. */
  private void mergeParts(
      TableColumn out, TableColumn now, int row, TableColumn old, int oldRow, HiddenParts mask) {
    for (int i = out.layout().hasEnds() ? 1 : 0; i < mask.children.length; i++) {
      merge(out.children()[i], now.children()[i], row, old.children()[i], oldRow, mask.children[i]);
    }
  }

  /** Whether a cell still holds what stood in for its hidden value. */
  private boolean restores(
      VectorColumn now, int row, VectorColumn old, int oldRow, HiddenParts mask) {
    if (mask.replaced.get(oldRow)) {
      if (now.array() instanceof char[] numbers
          ? numbers[row] == mask.standIn
          : now.ints()[row] == 0) {
        return true;
      }
    } else if (isSameKindOfBox(now.ints()[row], DormantIdMapper.shownBox(old.ints()[oldRow]))) {
      partners[now.ints()[row]] = DormantIdMapper.shownBox(old.ints()[oldRow]);
      boxes.set(now.ints()[row]);
      return false;
    }
    noteDisplaced();
    return false;
  }

  private boolean isSameKindOfBox(int id, int oldId) {
    return id > 0
        && id <= graph.objectCount()
        && graph.rangeOf(id).type().number() == split.graph.rangeOf(oldId).type().number();
  }

  private void noteDisplaced() {
    anyDisplaced = true;
    losses.add(Loss.Kind.UNKNOWN_DATA, field, 1);
  }

  private void mergeEntries(
      TableColumn out, TableColumn now, int row, TableColumn old, int oldRow, HiddenParts mask) {
    int start = now.start(row);
    int count = now.start(row + 1) - start;
    int oldStart = old.start(oldRow);
    int oldEnd = old.start(oldRow + 1);
    Type type = now.layout().type();
    boolean hasKeys = ReferenceRules.hasKeys(type);
    HiddenParts keyMask = mask.children[1];

    // A set or map is compared by its keys, and any other collection by its items.
    long[] present = new long[count];
    for (int i = 0; i < count; i++) {
      present[i] = hashes.ofPresent(now.keys(), start + i, keyMask);
    }
    int[] shown = new int[oldEnd - oldStart];
    long[] former = new long[shown.length];
    int shownCount = 0;
    for (int entry = oldStart; entry < oldEnd; entry++) {
      if (!mask.leaving.get(entry)) {
        shown[shownCount] = entry;
        former[shownCount++] = hashes.ofShown(old.keys(), entry, keyMask);
      }
    }
    int[] places = Alignment.of(former, shownCount, present, entriesOf(now, row, old, shown, mask));

    // The entries that were hidden whole, each with the position that it goes in front of.
    long[] inserts = new long[oldEnd - oldStart - shownCount];
    int insertCount = 0;
    int[] partnerOf = new int[count];
    Arrays.fill(partnerOf, -1);
    int place = Alignment.firstPlace(places);
    Set<Long> keys = null;
    for (int entry = oldStart, next = 0; entry < oldEnd; entry++) {
      if (!mask.leaving.get(entry)) {
        int position = places[next++];
        if (position >= 0) {
          partnerOf[position] = entry;
          place = position + 1;
        } else if (isTouched(mask, entry)) {
          noteDisplaced();
        }
        continue;
      }
      boolean isTaken = type instanceof Type.Maybe && count > 0;
      if (hasKeys && count > 0 && !keyMask.lost.get(entry)) {
        keys = keys != null ? keys : Arrays.stream(present).boxed().collect(toSet());
        isTaken = keys.contains(hashes.ofShown(old.keys(), entry, keyMask));
      }
      if (isTaken) {
        noteDisplaced();
      } else {
        inserts[insertCount++] = (long) place << Integer.SIZE | entry;
      }
    }
    if (insertCount > 1) {
      Arrays.sort(inserts, 0, insertCount);
    }

    IntStream.Builder origins = notes.needsOrigins() ? IntStream.builder() : null;
    for (int position = 0, next = 0; position <= count; position++) {
      for (; next < insertCount && inserts[next] >> Integer.SIZE == position; next++) {
        appendEntry(out, old, (int) inserts[next]);
        if (origins != null) {
          origins.add(MergedNotes.NONE).add((int) inserts[next] - oldStart);
        }
      }
      if (origins != null && position < count) {
        int partner = partnerOf[position];
        origins.add(position).add(partner < 0 ? MergedNotes.NONE : partner - oldStart);
      }
      if (position < count && partnerOf[position] >= 0) {
        mergeParts(out, now, start + position, old, partnerOf[position], mask);
      } else if (position < count) {
        appendEntry(out, now, start + position);
      }
    }
    if (origins != null) {
      notes.setOrigins(out, out.ends().rows(), origins.build().toArray());
    }
    out.ends().add(out.items().rows());
  }

  /**
   * Null for a set, and where the items or values cannot change in place.
   *
   * @param shown the entry of {@code old} at each position that the program saw
   */
  private Alignment.@Nullable Entries entriesOf(
      TableColumn now, int row, TableColumn old, int[] shown, HiddenParts mask) {
    Type type = now.layout().type();
    boolean isMap = type instanceof Type.Mapping;
    int last = mask.children.length - 1;
    Column values = old.children()[last];
    if ((ReferenceRules.hasKeys(type) && !isMap)
        || !(values instanceof TableColumn || ValueHashes.isAny(values))) {
      return null;
    }
    Type item = values.layout().type().withoutMaybe();
    boolean areCollections = item instanceof Type.Sequence || item instanceof Type.Mapping;
    return new Alignment.Entries(
        // What is hidden in a key must not pass to another key.
        i ->
            isMap && mask.children[1].touched.get(shown[i])
                ? new long[0]
                : hashes.entriesIn(values, shown[i], mask.children[last], true),
        i -> hashes.entriesIn(now.children()[last], now.start(row) + i, mask.children[last], false),
        isMap
            ? Alignment.Kind.VALUES
            : areCollections ? Alignment.Kind.COLLECTIONS : Alignment.Kind.OTHER_ITEMS);
  }

  private static boolean isTouched(HiddenParts collection, int entry) {
    HiddenParts[] parts = collection.children;
    return parts[1].touched.get(entry) || parts[parts.length - 1].touched.get(entry);
  }

  private static void appendEntry(TableColumn out, TableColumn source, int entry) {
    for (int i = 1; i < out.children().length; i++) {
      append(out.children()[i], source.children()[i], entry, entry + 1);
    }
  }
}
