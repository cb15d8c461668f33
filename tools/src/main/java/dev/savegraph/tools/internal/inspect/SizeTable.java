package dev.savegraph.tools.internal.inspect;

import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The table that shows how many bytes each class and field of a save takes. */
public final class SizeTable {
  private static final int BAR_LENGTH = 24;

  private final VectorSizes sizes;
  private final List<Row> rows = new ArrayList<>();

  // By the name of an add-on.
  private final Map<String, Long> addOnObjects = new HashMap<>();
  private final Map<String, Long> addOnBytes = new HashMap<>();

  record Row(String name, String objects, long bytes) {}

  public SizeTable(ColumnGraph graph) {
    sizes = new VectorSizes(graph);
    for (ClassRange range : graph.classes()) {
      addClass(range);
    }
  }

  /** How many objects have a class of an add-on, and the bytes of the fields that it declares. */
  public String shareOf(String addOn) {
    long objects = addOnObjects.getOrDefault(addOn, 0L);
    long bytes = addOnBytes.getOrDefault(addOn, 0L);
    return grouped(objects)
        + (objects == 1 ? " object, " : " objects, ")
        + grouped(bytes)
        + " bytes";
  }

  public void appendTo(StringBuilder out) {
    append("class and field", rows, out);
  }

  static void append(String heading, List<Row> rows, StringBuilder out) {
    int width = heading.length();
    long most = 1;
    for (Row row : rows) {
      width = Math.max(width, row.name.length());
      most = Math.max(most, row.bytes);
    }
    String format = "%-" + width + "s %11s %13s  %s";
    out.append(format.formatted(heading, "objects", "bytes", "").stripTrailing()).append('\n');
    for (Row row : rows) {
      String bar = "#".repeat((int) Math.round((double) BAR_LENGTH * row.bytes / most));
      out.append(format.formatted(row.name, row.objects, grouped(row.bytes), bar).stripTrailing());
      out.append('\n');
    }
  }

  private void addClass(ClassRange range) {
    ClassDef type = range.type();
    List<Row> fields = new ArrayList<>();
    String owner = NameSyntax.addOnOf(type.name());
    count(addOnObjects, owner, Boxes.isBox(type) ? 0 : range.ownCount());
    long total = 0;
    for (int i = 0; i < range.columns().length; i++) {
      Field field = type.fields().get(i);
      long bytes = bytesOf(range.columns()[i]);
      total += bytes;
      String adder = NameSyntax.addOnOf(field.name());
      count(addOnBytes, adder != null ? adder : owner, bytes);
      String name = (field.isKey() ? "  key " : "  ") + field.name() + ": " + field.type();
      fields.add(new Row(name, "", bytes));
    }
    if (Boxes.isBox(type)) {
      rows.add(new Row(type.name().substring(1) + " in any", grouped(range.count()), total));
    } else {
      String base = type.base() == null ? "" : " : " + type.base();
      rows.add(new Row(type.name() + base, grouped(range.count()), total));
      rows.addAll(fields);
    }
  }

  private static void count(Map<String, Long> totals, @Nullable String addOn, long more) {
    if (addOn != null) {
      totals.merge(addOn, more, Long::sum);
    }
  }

  private long bytesOf(Column column) {
    long bytes = 0;
    if (column instanceof TableColumn table) {
      for (Column child : table.children()) {
        bytes += bytesOf(child);
      }
      return bytes;
    }
    VectorColumn vector = (VectorColumn) column;
    return sizes.bytesOf(vector, 0, vector.rows());
  }

  /**
   * A number with commas between its thousands. It avoids a formatter, as loading the JDK's locale
   * data takes longer than all the rest.
   */
  public static String grouped(long number) {
    StringBuilder digits = new StringBuilder(Long.toString(number));
    for (int at = digits.length() - 3; at > 0; at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }
}
