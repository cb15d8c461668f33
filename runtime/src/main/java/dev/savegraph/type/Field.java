package dev.savegraph.type;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field of a class or struct.
 *
 * @param slot the FlatBuffers id of its column, which never changes its meaning; or 16,384 plus its
 *     id in the class's annex, for a side field and a field that an add-on adds
 * @param declaredType the type as the schema has it, with any {@link Type.Extern}
 * @param defaultValue the default that the schema states, if it states one
 */
public record Field(
    String name,
    int slot,
    List<String> formerNames,
    Type declaredType,
    boolean isKey,
    @Nullable Literal defaultValue)
    implements Named {
  public Field {
    formerNames = List.copyOf(formerNames);
  }

  /**
   * Whether this is a side field, whose name starts with {@code $}. It says how one language
   * rebuilds its own objects, and is no part of the application's data.
   */
  public boolean isSide() {
    return name.startsWith("$");
  }

  /** The type that files hold. */
  public Type type() {
    return declaredType.stored();
  }
}
