package dev.savegraph.internal.shape;

import dev.savegraph.type.Field;
import dev.savegraph.type.Literal;
import dev.savegraph.type.Type;
import java.util.List;

/**
 * Fields that stand in the description of a migrated graph only for their names. They hold no data,
 * since the conversion that follows will drop or refuse them.
 */
public final class Placeholders {
  private Placeholders() {}

  public static Field field(String name, int slot) {
    return new Field(name, slot, List.of(), Type.Scalar.BOOL, false, new Literal.Atom("false"));
  }

  /** No other field of that description has a default. */
  public static boolean isPlaceholder(Field field) {
    return field.defaultValue() != null;
  }
}
