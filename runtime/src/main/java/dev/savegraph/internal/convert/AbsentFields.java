package dev.savegraph.internal.convert;

import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.type.Field;
import dev.savegraph.type.Literal;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The side field in which an existing class lists the fields that an object has no saved value for.
 * Such a field has the default of its type in its column, and keeps what the constructor gives it.
 * An instance reads and makes these lists in one pool of strings.
 */
public final class AbsentFields {
  public static final String NAME = "$$absent";

  private final GrowingPool strings;
  private final Budget budget;
  private final Map<Integer, Set<String>> parsed = new HashMap<>();
  private final Map<String, Integer> made = new HashMap<>();

  public AbsentFields(GrowingPool strings, Budget budget) {
    this.strings = strings;
    this.budget = budget;
  }

  /** The cells of the objects of exactly one class, which start at the row {@code first}. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Cells(int[] indexes, int first) {
    /** Null if the class has no such side field. */
    public static @Nullable Cells of(ClassRange range) {
      for (ClassRange level = range; level != null; level = level.base()) {
        for (int i = 0; i < level.columns().length; i++) {
          if (level.type().fields().get(i).name().equals(NAME)
              && level.columns()[i] instanceof VectorColumn vector
              && vector.element() == Element.STRING) {
            return new Cells(vector.ints(), range.firstId() - level.firstId());
          }
        }
      }
      return null;
    }

    public int get(int row) {
      return indexes[first + row];
    }

    public void set(int row, int index) {
      indexes[first + row] = index;
    }
  }

  /** Takes the fields off the lists that another program has given a value since. */
  public static ColumnGraph withoutEdited(ColumnGraph graph, Budget budget) {
    GrowingPool strings = new GrowingPool(graph.strings());
    AbsentFields lists = new AbsentFields(strings, budget);
    FieldDefaults defaults = new FieldDefaults(graph.schema(), strings);
    for (ClassRange range : graph.classes()) {
      Cells cells = Cells.of(range);
      if (cells != null && range.ownCount() > 0) {
        lists.dropEdited(range, cells, candidates(range, graph, defaults, budget));
      }
    }
    return new ColumnGraph(
        graph.layouts(), graph.classes(), strings.toArray(), graph.roots(), graph.outside());
  }

  /** A field that can be absent, with its first row for some class, and a row with its default. */
  private record Candidate(String name, Column column, int first, Column blank) {}

  private static List<Candidate> candidates(
      ClassRange range, ColumnGraph graph, FieldDefaults defaults, Budget budget) {
    List<Candidate> all = new ArrayList<>();
    for (ClassRange level = range; level != null; level = level.base()) {
      for (int i = 0; i < level.columns().length; i++) {
        Field field = level.type().fields().get(i);
        Literal value = field.isSide() ? null : FieldDefaults.of(field, graph.schema());
        if (value != null) {
          Column column = level.columns()[i];
          Column blank = defaults.repeat(column.layout(), value, 1, budget);
          all.add(new Candidate(field.name(), column, range.firstId() - level.firstId(), blank));
        }
      }
    }
    return all;
  }

  private void dropEdited(ClassRange range, Cells cells, List<Candidate> candidates) {
    for (int row = 0; row < range.ownCount(); row++) {
      if (cells.get(row) != 0) {
        Set<String> listed = at(cells.get(row));
        List<String> left = new ArrayList<>();
        for (Candidate each : candidates) {
          if (listed.contains(each.name) && isSame(each.column, each.first + row, each.blank, 0)) {
            left.add(each.name);
          }
        }
        cells.set(row, indexOf(left));
      }
    }
  }

  private boolean isSame(Column one, int row, Column other, int otherRow) {
    if (one instanceof VectorColumn vector) {
      Object value = Array.get(vector.array(), row);
      Object otherValue = Array.get(((VectorColumn) other).array(), otherRow);
      boolean areTexts =
          vector.element() == Element.STRING && !value.equals(0) && !otherValue.equals(0);
      return areTexts
          ? strings.get((Integer) value).equals(strings.get((Integer) otherValue))
          : value.equals(otherValue);
    }
    TableColumn table = (TableColumn) one;
    TableColumn otherTable = (TableColumn) other;
    boolean hasEnds = table.layout().hasEnds();
    int from = hasEnds ? table.start(row) : row;
    int otherFrom = hasEnds ? otherTable.start(otherRow) : otherRow;
    int count = hasEnds ? table.start(row + 1) - from : 1;
    boolean isSame = !hasEnds || count == otherTable.start(otherRow + 1) - otherFrom;
    for (int child = hasEnds ? 1 : 0; child < table.children().length; child++) {
      for (int i = 0; isSame && i < count; i++) {
        isSame =
            isSame(table.children()[child], from + i, otherTable.children()[child], otherFrom + i);
      }
    }
    return isSame;
  }

  /**
   * The list of an object that is converted to the class of {@code range}.
   *
   * @param stored the index of the list that it had
   * @param found the fields of that class for which its save has a column
   */
  int converted(int stored, ClassRange range, Set<String> found) {
    Set<String> before = at(stored);
    List<String> names = new ArrayList<>();
    for (ClassRange level = range; level != null; level = level.base()) {
      for (Field field : level.type().fields()) {
        boolean isAbsent =
            found.contains(field.name())
                ? before.contains(field.name())
                    || !Collections.disjoint(before, field.formerNames())
                : field.defaultValue() == null;
        // No constructor of the class sets a field that an add-on has added.
        if (isAbsent && !field.isSide() && NameSyntax.addOnOf(field.name()) == null) {
          names.add(field.name());
        }
      }
    }
    return indexOf(names);
  }

  /** The names in the list with this index in the pool. */
  public Set<String> at(int index) {
    Set<String> names = index == 0 ? Set.of() : parsed.get(index);
    if (names == null) {
      String text = strings.get(index);
      // At worst, each name is one letter and takes a string and an entry of the set.
      budget.charge(48L * text.length(), "the lists of absent fields");
      names = new LinkedHashSet<>(Arrays.asList(text.split(" ", -1)));
      parsed.put(index, names);
    }
    return names;
  }

  /** The index in the pool of a list of these names. */
  public int indexOf(List<String> names) {
    String text = String.join(" ", names);
    Integer index = names.isEmpty() ? Integer.valueOf(0) : made.get(text);
    if (index == null) {
      budget.charge(128 + 4L * text.length(), "the lists of absent fields");
      index = strings.add(text);
      made.put(text, index);
    }
    return index;
  }
}
