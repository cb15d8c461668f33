package dev.savegraph.internal.reflect.field;

import dev.savegraph.binding.Block;
import dev.savegraph.binding.DirectBinding;
import dev.savegraph.error.BindingException;
import dev.savegraph.internal.access.BindingAccess;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.reflect.classes.Reflection;
import java.lang.reflect.Constructor;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The Java fields of an existing class or struct, in the order of the schema, and its constructor.
 * It copies them to and from blocks, through generated code where that may reach them and else by
 * reflection.
 */
public final class JavaMembers {
  private final JavaField[] fields;
  private final @Nullable Constructor<?> constructor;

  /** Whether there is no constructor only because its module keeps it from reflection. */
  public final boolean hasClosedConstructor;

  /** For each parameter of the constructor, the position of its field, or -1 if it is ignored. */
  private final int[] parameters;

  /** What each parameter gets if its field is ignored: zero or null. */
  private final @Nullable Object[] zeros;

  private final boolean isRecord;

  /** Moves the fields that are direct. */
  private final @Nullable DirectBinding direct;

  /** The same binding, if it calls the constructor. */
  public final @Nullable DirectBinding maker;

  public JavaMembers(
      JavaField[] fields,
      @Nullable Constructor<?> constructor,
      boolean hasClosedConstructor,
      boolean isRecord,
      int[] parameters,
      @Nullable DirectBinding direct,
      boolean isConstructorDirect) {
    this.direct = direct;
    maker = isConstructorDirect ? direct : null;
    this.fields = fields;
    this.constructor = constructor;
    this.hasClosedConstructor = hasClosedConstructor;
    this.parameters = parameters;
    this.isRecord = isRecord;
    zeros = new Object[parameters.length];
    for (int i = 0; constructor != null && i < zeros.length; i++) {
      Class<?> type = constructor.getParameterTypes()[i];
      zeros[i] = type.isPrimitive() ? PrimitiveArrays.zero(type) : null;
    }
  }

  public JavaField field(int position) {
    return fields[position];
  }

  /** Whether only the constructor can give a value its fields. */
  public boolean isRecord() {
    return isRecord;
  }

  /** Whether a value can be made without a factory. */
  public boolean canCreate() {
    return constructor != null;
  }

  public int size() {
    return fields.length;
  }

  public void save(Object[] values, Block block) {
    Object[] arrays = BindingAccess.get().arrays(block);
    if (direct != null) {
      direct.save(values, block);
    }
    for (int i = 0; i < fields.length; i++) {
      if (!fields[i].isDirect) {
        fields[i].get(values, block.count(), arrays[i], block.firstRow());
      }
    }
  }

  /** Sets the fields that the block has an array for. */
  public void assign(Object[] values, Block block) {
    Object[] arrays = BindingAccess.get().arrays(block);
    boolean hasDirectFields = assignDirectly(values, block);
    for (int i = 0; i < fields.length; i++) {
      if (arrays[i] != null && !(hasDirectFields && fields[i].isDirect)) {
        fields[i].set(values, block.count(), arrays[i], block.firstRow());
      }
    }
  }

  private boolean assignDirectly(Object[] values, Block block) {
    Object[] arrays = BindingAccess.get().arrays(block);
    for (int i = 0; i < fields.length; i++) {
      if (fields[i].isDirect && arrays[i] == null) {
        return false;
      }
    }
    try {
      if (direct != null) {
        direct.load(values, block);
      }
      return true;
    } catch (ClassCastException e) {
      return false; // Reflection will say which value it was.
    }
  }

  /** Stores a new value, with all its fields, for each row of the block. */
  public void construct(Object[] values, Block block) {
    if (maker == null || !constructDirectly(maker, values, block)) {
      constructByReflection(values, block);
    }
    if (!isRecord) {
      assign(values, block);
    }
  }

  private boolean constructDirectly(DirectBinding binding, Object[] values, Block block) {
    try {
      if (parameters.length > 0) {
        binding.construct(values, block);
      } else {
        for (int i = 0; i < block.count(); i++) {
          values[i] = binding.create();
        }
      }
      return true;
    } catch (RuntimeException e) {
      return false; // Reflection will say which value it was.
    }
  }

  private void constructByReflection(Object[] values, Block block) {
    Object[] arrays = BindingAccess.get().arrays(block);
    @Nullable Object[] arguments = zeros.clone();
    for (int i = 0; i < block.count(); i++) {
      for (int p = 0; p < parameters.length; p++) {
        if (parameters[p] >= 0) {
          Object array = arrays[parameters[p]];
          arguments[p] =
              array instanceof Object[] cells
                  ? cells[i]
                  : PrimitiveArrays.get(array, block.firstRow() + i);
        }
      }
      values[i] = newInstance(arguments, i);
    }
  }

  /** Calls a constructor that needs no field. */
  public Object create() {
    return maker == null ? newInstance(zeros, -1) : maker.create();
  }

  private Object newInstance(@Nullable Object[] arguments, int index) {
    Constructor<?> known = Objects.requireNonNull(constructor);
    Throwable cause;
    try {
      return known.newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      cause = Reflection.cause(e);
    } catch (IllegalArgumentException e) {
      cause = e;
    }
    String problem = "the constructor of " + known.getName() + " failed: " + cause;
    if (index < 0 || fields.length == 0) {
      throw new BindingException(problem, cause);
    }
    throw new RowFailure(0, index, "and the fields beside it cannot be loaded: " + problem, cause);
  }
}
