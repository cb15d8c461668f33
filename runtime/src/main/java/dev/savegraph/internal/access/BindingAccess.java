package dev.savegraph.internal.access;

import dev.savegraph.binding.Block;
import dev.savegraph.binding.SavedObject;
import dev.savegraph.binding.TypeBinding;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The members of {@code dev.savegraph.binding} that generated code must not see. */
public abstract class BindingAccess {
  private static @Nullable BindingAccess instance;

  /** Called by the constructor of {@link TypeBinding}. */
  public static void provide(BindingAccess access) {
    instance = access;
  }

  public static boolean isProvided() {
    return instance != null;
  }

  public static BindingAccess get() {
    if (instance == null) {
      var unused = new TypeBinding(Object.class);
    }
    return Objects.requireNonNull(instance);
  }

  /** A block with an array for each field. The rows of scalar fields start at {@code firstRow}. */
  public abstract Block newBlock(Object[] arrays, int firstRow, int count);

  /** The array of each field of a block, whatever its type. */
  public abstract Object[] arrays(Block block);

  public abstract int markOf(SavedObject object);

  public abstract void mark(SavedObject object, int mark);
}
