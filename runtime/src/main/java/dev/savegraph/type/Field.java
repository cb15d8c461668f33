package dev.savegraph.type;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field of a class or struct.
 *
 * @param slot the FlatBuffers id of its column, which never changes its meaning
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

  /** The type that files hold. */
  public Type type() {
    return declaredType.stored();
  }
}
