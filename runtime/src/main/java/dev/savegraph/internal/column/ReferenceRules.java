package dev.savegraph.internal.column;

import dev.savegraph.type.Type;
import java.util.BitSet;

/**
 * What a type means for the references in it: which keep their targets in a save, which may lie in
 * a key, and what a collection does when one is cleared.
 */
public final class ReferenceRules {
  private ReferenceRules() {}

  /**
   * Takes out each entry of a list, queue, set or map whose item, key or value is the ID 0 without
   * being optional. Any other 0 stays, as a null.
   *
   * @return whether a map lost an entry, whose other half may leave {@code Orphans}
   */
  public static boolean dropCleared(Column column) {
    if (!(column instanceof TableColumn table)) {
      return false;
    }
    boolean fromMap = false;
    BitSet cleared = new BitSet(0);
    for (Column child : table.children()) {
      fromMap |= dropCleared(child);
      if (losesEntries(table.layout().type())
          && child instanceof VectorColumn vector
          && vector.element() == Element.ID
          && !(vector.layout().type() instanceof Type.Maybe)) {
        int[] ids = vector.ints();
        for (int row = 0, rows = vector.rows(); row < rows; row++) {
          if (ids[row] == 0) {
            cleared.set(row);
          }
        }
      }
    }
    if (!cleared.isEmpty()) {
      table.dropItems(cleared);
      fromMap |= table.layout().type() instanceof Type.Mapping;
    }
    return fromMap;
  }

  /** Whether a value of this type is one ID that puts its target in the save. */
  public static boolean isStrong(Type type) {
    Type plain = type.withoutMaybe();
    return plain == Type.Builtin.ANY
        || (plain instanceof Type.Reference reference
            && reference.kind() == Type.Reference.Kind.STRONG);
  }

  /** Whether the first part of this type, a set's items or a map's keys, must be distinct. */
  public static boolean hasKeys(Type type) {
    return type instanceof Type.Mapping
        || (type instanceof Type.Sequence items && items.kind() == Type.Sequence.Kind.SET);
  }

  /**
   * Whether no schema may have this type inside a key: Java does not compare it by content, or it
   * is a weak reference, and clearing that could make two keys equal.
   */
  public static boolean isUnfitInKey(Type type) {
    return type == Type.Builtin.BYTES
        || (type instanceof Type.Reference && type.isNullable())
        || (type instanceof Type.Sequence items
            && (items.kind() == Type.Sequence.Kind.ARRAY
                || items.kind() == Type.Sequence.Kind.QUEUE));
  }

  /** Whether this is a collection that loses an entry, rather than holding null in its place. */
  public static boolean losesEntries(Type type) {
    return type instanceof Type.Mapping
        || (type instanceof Type.Sequence sequence && sequence.kind() != Type.Sequence.Kind.ARRAY);
  }
}
