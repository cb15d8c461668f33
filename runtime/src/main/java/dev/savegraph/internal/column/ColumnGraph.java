package dev.savegraph.internal.column;

import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A whole graph as columns: what a file holds, and what lies between a file and objects. */
public final class ColumnGraph {
  private final Layouts layouts;
  private final List<ClassRange> classes;
  private final String[] strings;
  private final TableColumn roots;
  private final List<OutsideTarget> outside;
  private volatile @Nullable Map<String, ClassRange> byName;
  private final int objectCount;
  private final boolean hasBoxes;
  private char @Nullable [] classIndexes;

  /**
   * Wraps the parts of a graph, which {@code Validator} can then check.
   *
   * @param classes those that have objects, with their bases, in the order of IDs
   * @param strings the pool, whose entry 0 stands for null and is never read
   * @param roots one row of {@link Layouts#ROOTS}
   * @param outside what the IDs after the last object name
   */
  public ColumnGraph(
      Layouts layouts,
      List<ClassRange> classes,
      String[] strings,
      TableColumn roots,
      List<OutsideTarget> outside) {
    this.layouts = layouts;
    this.classes = classes;
    this.strings = strings;
    this.roots = roots;
    this.outside = outside;
    int count = 0;
    boolean anyBox = false;
    for (ClassRange range : classes) {

      count += range.ownCount();
      anyBox |= Boxes.isBox(range.type());
    }
    objectCount = count;
    hasBoxes = anyBox;
  }

  public Layouts layouts() {
    return layouts;
  }

  public Schema schema() {
    return layouts.schema();
  }

  public List<ClassRange> classes() {
    return classes;
  }

  public String[] strings() {
    return strings;
  }

  public TableColumn roots() {
    return roots;
  }

  public List<OutsideTarget> outside() {
    return outside;
  }

  /** The highest ID of an object in the graph. */
  public int objectCount() {
    return objectCount;
  }

  public boolean hasBoxes() {
    return hasBoxes;
  }

  /** The range of a class, or null if it has no objects or is an interface. */
  public @Nullable ClassRange range(String className) {
    Map<String, ClassRange> known = byName;
    if (known == null) {
      known = new HashMap<>(2 * classes.size());
      for (ClassRange range : classes) {
        known.put(range.type().name(), range);
      }
      byName = known;
    }
    return known.get(className);
  }

  /** The range of exactly the class of an object. */
  public ClassRange rangeOf(int id) {
    return classes.get(classIndexOf(id));
  }

  /** The position of the same in {@link #classes}. */
  public int classIndexOf(int id) {
    int low = 0;
    int high = classes.size() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (classes.get(middle).firstId() <= id) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  /** For each ID, the position of its object's class in {@link #classes}. */
  public synchronized char[] classIndexes() {
    if (classIndexes == null) {
      classIndexes = new char[objectCount + 1];
      for (int i = 0; i < classes.size(); i++) {
        ClassRange range = classes.get(i);
        Arrays.fill(classIndexes, range.firstId(), range.firstId() + range.ownCount(), (char) i);
      }
    }
    return classIndexes;
  }

  /** The column of the roots and that of every field. */
  public List<Column> columns() {
    List<Column> all = new ArrayList<>(4 * classes.size());
    all.add(roots);
    for (ClassRange range : classes) {
      for (Column column : range.columns()) {
        all.add(column);
      }
    }
    return all;
  }

  /** How many numbers all vectors hold together: a measure of the work that the graph is. */
  public long valueCount() {
    long count = 0;
    for (ClassRange range : classes) {
      for (Column column : range.columns()) {
        count += column.valueCount();
      }
    }
    return count;
  }

  /** Replaces each ID in the columns by its entry in an array. */
  public void renumber(int[] newIds) {
    for (VectorColumn vector : vectors(Element.ID)) {
      int[] ids = vector.ints();
      for (int row = 0, rows = vector.rows(); row < rows; row++) {
        ids[row] = newIds[ids[row]];
      }
    }
  }

  /** Every vector of one element, in all columns. */
  public List<VectorColumn> vectors(Element element) {
    List<VectorColumn> found = new ArrayList<>();
    for (Column column : columns()) {
      column.collect(element, found);
    }
    return found;
  }

  /** The same columns with this pool, which starts with the present one. */
  public ColumnGraph withStrings(String[] pool) {
    return pool == strings()
        ? this
        : new ColumnGraph(layouts(), classes(), pool, roots(), outside());
  }
}
