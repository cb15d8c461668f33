package dev.savegraph.internal.column;

import dev.savegraph.internal.text.Quoting;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column at any depth inside the column of a field, such as the items of the lists in a map. It
 * knows the columns around it, and so which row of the field each of its rows lies in.
 */
public final class NestedColumn {
  /** Rows to search, not step, over: each of a struct's many columns would step over them again. */
  private static final int FAR = 32;

  public final Column column;
  private final @Nullable NestedColumn parent;
  private final String name;

  private NestedColumn(Column column, @Nullable NestedColumn parent, String name) {
    this.column = column;
    this.parent = parent;
    this.name = name;
  }

  /** A field's column and all that are in it. */
  public static List<NestedColumn> within(Column field) {
    List<NestedColumn> sites = new ArrayList<>();
    sites.add(new NestedColumn(field, null, ""));
    for (int i = 0; i < sites.size(); i++) {
      NestedColumn site = sites.get(i);
      if (site.column instanceof TableColumn table) {
        for (int c = table.layout().hasEnds() ? 1 : 0; c < table.children().length; c++) {
          sites.add(
              new NestedColumn(table.children()[c], site, table.layout().children().get(c).name()));
        }
      }
    }
    return sites;
  }

  /** The type of the values here, without its {@code ?}. */
  public Type plainType() {
    Type type = column.layout().type();
    return type.withoutMaybe();
  }

  /** In the keys of how many maps of the field the values here lie. */
  public int keyDepth() {
    boolean isKey =
        parent != null
            && parent.column.layout().type() instanceof Type.Mapping
            && name.equals("keys");
    return parent == null ? 0 : parent.keyDepth() + (isKey ? 1 : 0);
  }

  public boolean isStrong() {
    return column instanceof VectorColumn && ReferenceRules.isStrong(column.layout().type());
  }

  /** For each row here, the row of the field's column in which it lies. */
  public int[] fieldRows() {
    int[] rows = new int[column.rows()];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = i;
    }
    for (NestedColumn site = parent; site != null; site = site.parent) {
      TableColumn table = (TableColumn) site.column;
      if (table.layout().hasEnds()) {
        int[] ends = table.ends().ints();
        int row = 0;
        for (int i = 0, count = table.rows(); i < rows.length; i++) {
          if (row + FAR < count && ends[row + FAR] <= rows[i]) {
            row = table.rowOf(rows[i]);
          }
          while (row < count && ends[row] <= rows[i]) {
            row++;
          }
          rows[i] = row;
        }
      }
    }
    return rows;
  }

  public int fieldRow(int row) {
    return parent == null ? row : parent.fieldRow(parentRow((TableColumn) parent.column, row));
  }

  /** The way from the field to a row here, such as {@code ["home"].agents[3]}. */
  public String steps(int row, String[] strings) {
    if (parent == null) {
      return "";
    }
    TableColumn table = (TableColumn) parent.column;
    int parentRow = parentRow(table, row);
    String before = parent.steps(parentRow, strings);
    Type around = table.layout().type();
    if (!table.layout().hasEnds()) {
      return before + "." + name;
    } else if (around instanceof Type.Maybe) {
      return before;
    }
    String position = "[" + (row - table.start(parentRow)) + "]";
    if (!(around instanceof Type.Mapping)) {
      return before + position;
    }
    Object key = name.equals("values") ? plainValue(table.keys(), row, strings) : null;
    return before + (key == null ? "." + name + position : "[" + Quoting.value(key) + "]");
  }

  /** A string or number in a column, if the cell holds one. */
  static @Nullable Object plainValue(Column column, int row, String[] strings) {
    if (!(column instanceof VectorColumn vector) || row >= vector.rows()) {
      return null;
    } else if (vector.element() == Element.STRING) {
      int index = vector.ints()[row];
      return index > 0 && index < strings.length ? strings[index] : null;
    }
    return vector.layout().type() instanceof Type.Scalar scalar && scalar.isInteger()
        ? PrimitiveArrays.get(vector.array(), row)
        : null;
  }

  private static int parentRow(TableColumn parent, int row) {
    return parent.layout().hasEnds() ? parent.rowOf(row) : row;
  }
}
