package dev.savegraph.internal.validate;

import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.NestedColumn;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds items of a set, or keys of a map, that are equal as the format defines it: objects by
 * identity, and all else by content. Java's own {@code equals} tells more of them apart, and a key
 * can lose what made it distinct on its way into the columns.
 */
public final class DuplicateKeyCheck {
  private static final String REPEATS = "is stored with the same content as";

  private final ColumnGraph graph;
  private final String problem;
  private final StringBuilder spelling = new StringBuilder();

  /** A number for each distinct long text, to stand for it in the spelling of a key. */
  private final Map<String, Integer> numbers = new HashMap<>();

  /** The same by the index in the pool; 0 until it is known. */
  private final int[] stringNumbers;

  private DuplicateKeyCheck(ColumnGraph graph, String problem) {
    this.graph = graph;
    this.problem = problem;
    stringNumbers = new int[graph.strings().length];
  }

  /** A check of a valid graph that only lists what it finds, with {@link #repeats}. */
  public static DuplicateKeyCheck of(ColumnGraph graph) {
    return new DuplicateKeyCheck(graph, REPEATS);
  }

  /** The items of sets, or the keys of maps, that equal an earlier one in their row. */
  public BitSet repeats(TableColumn collection) {
    BitSet repeats = new BitSet();
    check(collection, repeats);
    return repeats;
  }

  /** Throws a {@link CellFault} for the first pair in a valid graph. */
  public static void refuse(ColumnGraph graph) {
    refuse(graph, REPEATS);
  }

  /** The same, with the words that stand between the paths of the two. */
  public static void refuse(ColumnGraph graph, String problem) {
    DuplicateKeyCheck finder = new DuplicateKeyCheck(graph, problem);
    for (Column field : graph.columns()) {
      for (NestedColumn site : NestedColumn.within(field)) {
        if (site.column instanceof TableColumn table
            && ReferenceRules.hasKeys(table.layout().type())
            && !isSimple(table.keys())) {
          finder.check(table, null);
        }
      }
    }
  }

  /** Looks only at those of these collections whose keys Java's {@code equals} cannot vouch for. */
  static void refuseAmong(ColumnGraph graph, List<TableColumn> collections) {
    DuplicateKeyCheck finder = null;
    for (TableColumn table : collections) {
      if (escapesEquals(graph, table.keys())) {
        finder = finder == null ? new DuplicateKeyCheck(graph, REPEATS) : finder;
        finder.check(table, null);
      }
    }
  }

  /** Nothing can make two such keys equal unnoticed. */
  private static boolean isSimple(Column keys) {
    Type type = keys.layout().type().withoutMaybe();
    return type instanceof Type.Scalar
        || type instanceof Type.Reference
        || type == Type.Builtin.STRING;
  }

  /** Whether keys hold what no schema allows in one, or a box that could hold that. */
  private static boolean escapesEquals(ColumnGraph graph, Column keys) {
    for (NestedColumn site : NestedColumn.within(keys)) {
      if (ReferenceRules.isUnfitInKey(site.plainType())) {
        return true;
      } else if (site.plainType() == Type.Builtin.ANY) {
        int[] ids = ((VectorColumn) site.column).ints();
        for (int row = 0, rows = site.column.rows(); row < rows; row++) {
          ClassRange range = ids[row] == 0 ? null : graph.rangeOf(ids[row]);
          if (range != null
              && Boxes.isBox(range.type())
              && range.columns()[0] instanceof TableColumn) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /** Throws for a repeat, unless it is given a set to note them in. */
  private void check(TableColumn collection, @Nullable BitSet repeats) {
    Column keys = collection.keys();
    for (int row = 0; row < collection.rows(); row++) {
      int start = collection.start(row);
      int end = collection.start(row + 1);
      if (end - start > 1) {
        // Keys are compared as text, which a hash table orders when too many share a hash.
        Map<String, Integer> seen = new HashMap<>();
        for (int item = start; item < end; item++) {
          Integer earlier = seen.put(spelled(keys, item), item);
          if (earlier != null && repeats != null) {
            repeats.set(item);
          } else if (earlier != null) {
            throw new CellFault(keys, item, problem, earlier);
          }
        }
      }
    }
  }

  private String spelled(Column keys, int item) {
    try {
      spell(keys, item);
      return cutFrom(0);
    } catch (StackOverflowError e) {
      throw CellFault.overLimit(keys, item, "is nested too deeply for the stack of this thread");
    }
  }

  private void spell(Column column, int row) {
    if (column instanceof VectorColumn vector) {
      spellCell(vector, row);
    } else if (column instanceof TableColumn table && table.layout().hasEnds()) {
      spellItems(table, table.start(row), table.start(row + 1));
    } else {
      for (Column child : ((TableColumn) column).children()) {
        spell(child, row);
      }
    }
  }

  private void spellItems(TableColumn table, int start, int end) {
    int mark = spelling.append('[').length();
    // The order of a set or map does not count.
    List<String> unordered =
        ReferenceRules.hasKeys(table.layout().type()) ? new ArrayList<>() : null;
    for (int item = start; item < end; item++) {
      for (int i = 1; i < table.children().length; i++) {
        spell(table.children()[i], item);
      }
      if (unordered != null) {
        unordered.add(cutFrom(mark));
      }
    }
    if (unordered != null) {
      String[] sorted = unordered.toArray(new String[0]);
      Arrays.sort(sorted);
      spelling.append(numberOf(String.join("", sorted)));
    }
    spelling.append(']');
  }

  private void spellCell(VectorColumn vector, int row) {
    if (vector.element() == Element.ID) {
      spellTarget(vector.ints()[row]);
    } else if (vector.element() == Element.STRING) {
      int index = vector.ints()[row];
      if (index != 0 && stringNumbers[index] == 0) {
        stringNumbers[index] = numberOf(graph.strings()[index]);
      }
      spelling.append(stringNumbers[index]);
    } else {
      Object value = PrimitiveArrays.get(vector.array(), row);
      spelling.append(value instanceof Character c ? (Object) (int) c : value);
    }
    spelling.append(',');
  }

  private void spellTarget(int id) {
    if (id > graph.objectCount()) {
      OutsideTarget target = graph.outside().get(id - graph.objectCount() - 1);
      spelling.append('@').append(target.type().number()).append(':');
      spelling.append(target.key() instanceof String key ? (Object) numberOf(key) : target.key());
      return;
    }
    ClassRange range = id == 0 ? null : graph.rangeOf(id);
    if (range != null && Boxes.isBox(range.type())) {
      spelling.append('$').append(range.type().number()).append(':');
      spell(range.columns()[0], id - range.firstId());
    } else {
      spelling.append(id);
    }
  }

  private int numberOf(String text) {
    Integer known = numbers.putIfAbsent(text, numbers.size() + 1);
    return known != null ? known : numbers.size();
  }

  private String cutFrom(int mark) {
    String end = spelling.substring(mark);
    spelling.setLength(mark);
    return end;
  }
}
