package dev.savegraph.internal.file;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.flat.FlatReader;
import org.jspecify.annotations.Nullable;

/** The side table for strings with half a surrogate pair, as in a name cut inside an emoji. */
public final class ExactStrings {
  public static final Layout.Table LAYOUT =
      TableFields.triple("ExactStrings", Element.INT32, Element.INT32, Element.CHAR);

  private ExactStrings() {}

  static boolean hasLoneSurrogate(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i)) && isLone(text, i)) {
        return true;
      }
    }
    return false;
  }

  static String wellFormed(String text) {
    char[] units = text.toCharArray();
    for (int i = 0; i < units.length; i++) {
      if (Character.isSurrogate(units[i]) && isLone(text, i)) {
        units[i] = '\uFFFD';
      }
    }
    return new String(units);
  }

  /** Adds the pool's entry {@code index} to the table, which is made on first need. */
  static TableColumn add(@Nullable TableColumn existing, int index, String text) {
    TableColumn table = existing == null ? new TableColumn(LAYOUT) : existing;
    VectorColumn units = (VectorColumn) table.children()[2];
    units.append(text.toCharArray(), 0, text.length());
    ((VectorColumn) table.children()[0]).add(index);
    ((VectorColumn) table.children()[1]).add(units.rows());
    return table;
  }

  /** Puts the exact strings in the place of their stand-ins. */
  public static void restore(Column[] table, String[] pool) {
    int[] indices = ((VectorColumn) table[0]).ints();
    int[] ends = ((VectorColumn) table[1]).ints();
    char[] units = (char[]) ((VectorColumn) table[2]).array();
    boolean sound = indices.length == ends.length;
    int start = 0;
    for (int i = 0; sound && i < indices.length; i++) {
      sound =
          indices[i] > (i == 0 ? 0 : indices[i - 1])
              && indices[i] < pool.length
              && ends[i] >= start
              && ends[i] <= units.length;
      if (sound) {
        pool[indices[i]] = new String(units, start, ends[i] - start);
        start = ends[i];
      }
    }
    if (!sound || start != units.length) {
      throw FlatReader.damaged("the table of exact strings is inconsistent");
    }
  }

  private static boolean isLone(String text, int at) {
    return Character.isHighSurrogate(text.charAt(at))
        ? at + 1 == text.length() || !Character.isLowSurrogate(text.charAt(at + 1))
        : at == 0 || !Character.isHighSurrogate(text.charAt(at - 1));
  }
}
