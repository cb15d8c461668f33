package dev.savegraph.internal.file;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.flat.FlatReader;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.List;

/** The table of the objects that a save names by class and key. */
public final class OutsideTable {
  public static final Layout.Table LAYOUT =
      TableFields.triple("Outside", Element.CHAR, Element.INT64, Element.STRING);

  private OutsideTable() {}

  /** Builds the table, and adds the string keys to the end of {@code pool}. */
  static TableColumn of(List<OutsideTarget> outside, List<String> pool) {
    TableColumn table = new TableColumn(LAYOUT);
    for (Column vector : table.children()) {
      ((VectorColumn) vector).grow(outside.size());
    }
    for (int i = 0; i < outside.size(); i++) {
      OutsideTarget outsider = outside.get(i);
      ((char[]) array(table.children(), 0))[i] = (char) outsider.type().number();
      if (outsider.key() instanceof String key) {
        ((int[]) array(table.children(), 2))[i] = pool.size();
        pool.add(key);
      } else {
        ((long[]) array(table.children(), 1))[i] = (Long) outsider.key();
      }
    }
    return table;
  }

  public static List<OutsideTarget> read(Column[] table, Schema described, String[] pool) {
    char[] classes = (char[]) array(table, 0);
    long[] integers = (long[]) array(table, 1);
    int[] strings = (int[]) array(table, 2);
    if (integers.length != classes.length || strings.length != classes.length) {
      throw FlatReader.damaged("the vectors of the outside objects differ in length");
    }
    List<OutsideTarget> outside = new ArrayList<>(classes.length);
    ClassDef type = null;
    Field key = null;
    for (int i = 0; i < classes.length; i++) {
      if (i == 0 || classes[i] != classes[i - 1]) {
        type = described.find(classes[i]) instanceof ClassDef found ? found : null;
        key = type == null ? null : described.key(type);
      }
      if (type == null || key == null) {
        throw FlatReader.damaged("an outside object has no class with a key");
      }
      boolean isString = key.type() == Type.Builtin.STRING;
      if (isString
          ? strings[i] <= 0 || strings[i] >= pool.length || integers[i] != 0
          : strings[i] != 0) {
        throw FlatReader.damaged("an outside " + type.name() + " has no key of the right type");
      }
      outside.add(new OutsideTarget(type, isString ? pool[strings[i]] : (Object) integers[i]));
    }
    return outside;
  }

  private static Object array(Column[] table, int index) {
    return ((VectorColumn) table[index]).array();
  }
}
