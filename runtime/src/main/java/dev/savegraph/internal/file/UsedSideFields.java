package dev.savegraph.internal.file;

import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which side fields a file has. A graph has a column for every field of its schema, but a side
 * field is written and described only if some row of it is neither empty nor null.
 */
public final class UsedSideFields {
  /** The number of the class and the slot of each field, in one number. */
  private final Set<Long> fields = new HashSet<>();

  private final Set<String> names = new HashSet<>();

  private UsedSideFields() {}

  /** Those that a file of this graph has. */
  public static UsedSideFields of(ColumnGraph graph) {
    UsedSideFields found = new UsedSideFields();
    for (ClassRange range : graph.classes()) {
      List<Field> declared = range.type().fields();
      for (int i = 0; i < declared.size(); i++) {
        if (declared.get(i).isSide() && !isEmpty(range.columns()[i])) {
          found.add(range.type(), declared.get(i));
        }
      }
    }
    return found;
  }

  /** Those side fields of these types that a text of descriptors has a line for. */
  static UsedSideFields describedIn(String text, List<Declaration> types) {
    Set<String> described = new HashSet<>();
    for (int at = text.indexOf(".$"); at >= 0; ) {
      int end = text.indexOf(' ', at);
      if (end < 0) {
        break;
      }
      described.add(text.substring(text.lastIndexOf(' ', at) + 1, end));
      at = text.indexOf(".$", end);
    }
    UsedSideFields found = new UsedSideFields();
    for (Declaration type : types) {
      if (!described.isEmpty() && type instanceof ClassDef owner) {
        for (Field field : owner.fields()) {
          if (field.isSide() && described.contains(owner.name() + "." + field.name())) {
            found.add(owner, field);
          }
        }
      }
    }
    return found;
  }

  private void add(ClassDef owner, Field field) {
    fields.add(key(owner, field));
    names.add(field.name());
  }

  /** Whether the file has no side field of any other name. */
  public boolean hasAtMost(String name) {
    return names.size() == (names.contains(name) ? 1 : 0);
  }

  /** Whether a field is a side field that the file does not have. */
  public boolean omits(ClassDef owner, Field field) {
    return field.isSide() && !fields.contains(key(owner, field));
  }

  private static long key(ClassDef owner, Field field) {
    return (long) owner.number() << 16 | field.slot();
  }

  /** The descriptors of these types, without the side fields that the file does not have. */
  public String describe(List<Declaration> types) {
    StringBuilder text = new StringBuilder();
    for (Declaration type : types) {
      text.append(SchemaText.describe(type instanceof ClassDef owner ? narrowed(owner) : type));
    }
    return text.toString();
  }

  private ClassDef narrowed(ClassDef type) {
    List<Field> kept = new ArrayList<>();
    for (Field field : type.fields()) {
      if (!omits(type, field)) {
        kept.add(field);
      }
    }
    return type.withFields(kept);
  }

  /** Whether every row of a collection is empty, or of an optional null. */
  public static boolean isEmpty(Column column) {
    if (column instanceof TableColumn table) {
      return table.start(table.rows()) == 0;
    } else if (((VectorColumn) column).isBlank()) {
      return true;
    }
    int[] values = ((VectorColumn) column).ints();
    int any = 0;
    for (int row = 0, rows = column.rows(); row < rows; row++) {
      any |= values[row];
    }
    return any == 0;
  }

  /** The column that a side field has if the file omits it. It may take four bytes a row. */
  public static Column empty(Layout layout, int rows) {
    Column column = Column.empty(layout);
    (column instanceof TableColumn table ? table.ends() : (VectorColumn) column).addZeros(rows);
    return column;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof UsedSideFields columns && fields.equals(columns.fields);
  }

  @Override
  public int hashCode() {
    return fields.hashCode();
  }
}
