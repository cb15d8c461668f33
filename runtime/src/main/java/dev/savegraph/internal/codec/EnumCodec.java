package dev.savegraph.internal.codec;

import dev.savegraph.binding.EnumBinding;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.type.EnumDef;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The constants of one enum, stored by their numbers. */
public final class EnumCodec extends Codec {
  private final Class<?> javaType;
  public final Object[] byNumber;
  private final Object[] byPosition;
  public final char[] numberAtPosition;
  private final IdentityHashMap<Object, Character> numbers = new IdentityHashMap<>();

  EnumCodec(EnumDef type, EnumBinding binding) {
    javaType = binding.javaType();
    List<EnumDef.Constant> constants = type.constants();
    byPosition = new Object[constants.size()];
    numberAtPosition = new char[constants.size()];
    int highest = 0;
    for (int i = 0; i < byPosition.length; i++) {
      byPosition[i] = binding.constant(constants.get(i).name(), i);
      numberAtPosition[i] = (char) constants.get(i).number();
      numbers.put(byPosition[i], numberAtPosition[i]);
      highest = Math.max(highest, numberAtPosition[i]);
    }
    byNumber = new Object[highest + 1];
    for (int i = 0; i < byPosition.length; i++) {
      byNumber[numberAtPosition[i]] = byPosition[i];
    }
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // Only a guess at the position, which is then checked.
  public void write(@Nullable Object[] values, int count, Column out, WriteContext context) {
    VectorColumn vector = (VectorColumn) out;
    int first = vector.grow(count);
    char[] stored = (char[]) vector.array();
    for (int i = 0; i < count; i++) {
      Object value = values[i];
      int position = value instanceof Enum<?> constant ? constant.ordinal() : 0;
      stored[first + i] =
          position < byPosition.length && byPosition[position] == value
              ? numberAtPosition[position]
              : lookUp(value, out, first + i);
    }
  }

  @Override
  public void read(Column in, int from, int count, @Nullable Object[] values, ReadContext context) {
    char[] stored = (char[]) ((VectorColumn) in).array();
    for (int i = 0; i < count; i++) {
      values[i] = byNumber[stored[from + i]];
    }
  }

  private char lookUp(@Nullable Object value, Column out, int row) {
    Character number = numbers.get(value);
    if (number != null) {
      return number;
    }
    Object name = value instanceof Enum<?> constant ? constant.name() : value;
    throw javaType.isInstance(value)
        ? new CellFault(
            out, row, "is " + name + ", which " + out.layout().type() + " does not list")
        : misfit(out, row, value);
  }
}
