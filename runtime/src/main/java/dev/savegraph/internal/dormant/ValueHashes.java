package dev.savegraph.internal.dormant;

import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.prune.Pruning;
import dev.savegraph.type.Type;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Hashes of 64 bits for values as the program sees them, so that what a load showed can be compared
 * with what a save has captured. Objects count by identity, and all else by content.
 */
final class ValueHashes {
  private final ColumnGraph graph;
  private final DormantIdMapper translation;
  private final DormantPartition split;
  private final IdentityHashMap<Column, Column> translated = new IdentityHashMap<>();
  private long[] stringHashes = new long[0];
  private @Nullable LongConsumer entries;

  /** Both kinds of values have the IDs of {@code graph}, and the strings of the translation. */
  ValueHashes(ColumnGraph graph, DormantIdMapper translation) {
    this.graph = graph;
    this.translation = translation;
    split = translation.share.split;
  }

  /** A column of the load, translated. */
  Column translated(Column old) {
    return translated.computeIfAbsent(old, translation::copy);
  }

  /** For a captured value. The mask only says which fields of its structs are unknown. */
  long ofPresent(Column column, int row, HiddenParts mask) {
    return hash(column, row, mask, false);
  }

  /** For what the mask shows of a value of the load. */
  long ofShown(Column column, int row, HiddenParts mask) {
    return hash(column, row, mask, true);
  }

  /** The hashes of the entries of all collections in a value, of the load if {@code isShown}. */
  long[] entriesIn(Column column, int row, HiddenParts mask, boolean isShown) {
    LongStream.Builder found = LongStream.builder();
    entries = found;
    var unused = hash(column, row, mask, isShown);
    entries = null;
    return found.build().toArray();
  }

  private long hash(Column column, int row, HiddenParts mask, boolean hides) {
    if (column instanceof VectorColumn vector) {
      return hides && mask.replaced.get(row) ? mask.standIn : ofCell(vector, row);
    }
    TableColumn table = (TableColumn) column;
    if (!table.layout().hasEnds()) {
      return ofParts(table, 0, row, mask, hides);
    }
    boolean isOrdered = !ReferenceRules.hasKeys(table.layout().type());
    long hash = 1;
    for (int entry = table.start(row), end = table.start(row + 1); entry < end; entry++) {
      if (!hides || !mask.leaving.get(entry)) {
        long part = ofParts(table, 1, entry, mask, hides);
        hash = isOrdered ? mix(hash, part) : hash + part;
        if (entries != null) {
          entries.accept(part);
        }
      }
    }
    return hash;
  }

  private long ofParts(TableColumn table, int first, int row, HiddenParts mask, boolean hides) {
    long hash = 2;
    for (int i = first; i < mask.children.length; i++) {
      if (mask.children[i].known != null) {
        hash = mix(hash, hash(table.children()[i], row, mask.children[i], hides));
      }
    }
    return hash;
  }

  private long ofCell(VectorColumn vector, int row) {
    return switch (vector.element()) {
      case ID -> ofTarget(vector.ints()[row], isAny(vector));
      case STRING -> ofString(vector.ints()[row]);
      case BOOL -> ((boolean[]) vector.array())[row] ? 1 : 0;
      case CHAR, ENUM -> ((char[]) vector.array())[row];
      case FLOAT32 -> Float.floatToIntBits(((float[]) vector.array())[row]);
      case FLOAT64 -> Double.doubleToLongBits(((double[]) vector.array())[row]);
      default -> PrimitiveArrays.getLong(vector.array(), row);
    };
  }

  static boolean isAny(Column column) {
    return column.layout().type().withoutMaybe() == Type.Builtin.ANY;
  }

  private long ofTarget(int id, boolean mayBeBox) {
    if (id > graph.objectCount()) {
      OutsideTarget target = graph.outside().get(id - graph.objectCount() - 1);
      return mix(
          target.type().number(),
          target.key() instanceof Long key ? key : of((String) target.key()));
    } else if (!mayBeBox || id == 0 || id == Pruning.LOST) {
      return id;
    }
    boolean isOld = id < 0;
    int ownId = isOld ? DormantIdMapper.shownBox(id) : id;
    ClassRange range = (isOld ? split.graph : graph).rangeOf(ownId);
    // A box of a kind that the load did not have can equal nothing from it.
    HiddenParts[] masks = Boxes.isBox(range.type()) ? split.masksOf(range.type()) : null;
    if (masks == null) {
      return id;
    }
    Column content = isOld ? translated(range.columns()[0]) : range.columns()[0];
    return mix(~range.type().number(), hash(content, ownId - range.firstId(), masks[0], isOld));
  }

  private long ofString(int index) {
    if (index >= stringHashes.length) {
      stringHashes = Arrays.copyOf(stringHashes, Math.max(graph.strings().length, 2 * index));
    }
    if (index != 0 && stringHashes[index] == 0) {
      stringHashes[index] = of(translation.strings.get(index));
    }
    return stringHashes[index];
  }

  /** Not {@code hashCode}, which ordinary texts such as "Aa" and "BB" share. */
  private static long of(String text) {
    long hash = 3;
    for (int i = 0; i < text.length(); i++) {
      hash = mix(hash, text.charAt(i));
    }
    return hash;
  }

  private static long mix(long hash, long value) {
    long mixed = (hash * 0x9E3779B97F4A7C15L ^ value) * 0xD6E8FEB86659FD93L;
    mixed = (mixed ^ mixed >>> 32) * 0xD6E8FEB86659FD93L;
    return mixed ^ mixed >>> 29;
  }
}
