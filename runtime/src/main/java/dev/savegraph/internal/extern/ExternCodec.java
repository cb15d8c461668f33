package dev.savegraph.internal.extern;

import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.codec.DeferredWork;
import dev.savegraph.internal.codec.ReadContext;
import dev.savegraph.internal.codec.WriteContext;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An outside Java type, stored as another through an adapter. The adapter never sees null. */
public final class ExternCodec extends Codec {
  /** Longer texts are parsed once, however many rows of a file point at them. */
  private static final int MAX_SHORT_TEXT = 64;

  private final String name;
  private final Class<?> javaClass;
  private final ExternAdapter adapter;
  private final Codec stored;

  /** Whether the values have identity, as they are stored as objects. */
  private final boolean isObject;

  /** Null if the stored value is complete as soon as it is read. */
  private final DeferredWork.@Nullable Stage stage;

  public ExternCodec(
      Type.Extern type, Schema schema, Class<?> javaClass, ExternAdapter adapter, Codec stored) {
    this.name = type.name();
    this.javaClass = javaClass;
    this.adapter = adapter;
    this.stored = stored;
    isObject = type.stored() instanceof Type.Reference && TypeParts.isObject(type.stored());
    if (isObject) {
      stage = DeferredWork.Stage.OBJECTS;
    } else if (TypeParts.holdsObjects(schema, type)) {
      stage = DeferredWork.stageForKeys(schema, TypeParts.objectKeys(schema, type));
    } else {
      stage = null;
    }
  }

  public boolean isObject() {
    return isObject;
  }

  public boolean isFilled() {
    return adapter.isFilled();
  }

  @Override
  public void write(@Nullable Object[] values, int count, Column out, WriteContext context) {
    @Nullable Object[] converted = context.scratch.borrow();
    Map<Object, Object> adapted = isObject ? context.storedFor(name) : null;
    for (int i = 0, first = out.rows(); i < count; i++) {
      Object value = values[i];
      Object known = value == null || adapted == null ? null : adapted.get(value);
      if (value != null && known == null) {
        known = toStored(value, out, first + i);
        if (adapted != null) {
          adapted.put(value, known);
        }
      }
      converted[i] = known;
    }
    stored.write(converted, count, out, context);
    context.scratch.release(1);
  }

  private Object toStored(Object value, Column out, int row) {
    // An adapter that makes the value itself would turn a subclass into its base.
    boolean isSliced =
        value.getClass() != javaClass
            && adapter.isFilled()
            && !java.lang.reflect.Modifier.isAbstract(javaClass.getModifiers());
    if (isSliced || !javaClass.isInstance(value)) {
      String found = value.getClass().getName();
      throw new CellFault(
          out, row, "is a " + found + ", but " + name + " is " + javaClass.getName());
    }
    try {
      return present(adapter.toStored(value));
    } catch (RuntimeException e) {
      throw failure(out, row, e);
    }
  }

  @Override
  public void read(Column in, int from, int count, @Nullable Object[] values, ReadContext context) {
    stored.read(in, from, count, values, context);
    for (int i = 0; i < count; i++) {
      Object value = values[i];
      try {
        values[i] = value == null ? null : fromStored(value, in, from + i, context);
      } catch (RuntimeException e) {
        throw failure(in, from + i, e);
      }
    }
  }

  private Object fromStored(Object state, Column in, int row, ReadContext context) {
    boolean isLongText =
        adapter.isImmutable() && state instanceof String text && text.length() > MAX_SHORT_TEXT;
    Map<Object, Object> made = isObject || isLongText ? context.deferred().madeFor(name) : null;
    Object value = made == null ? null : made.get(state);
    if (value == null) {
      value = present(adapter.isFilled() ? adapter.create() : adapter.fromStored(state));
      if (made != null) {
        made.put(state, value);
      }
      if (adapter.isFilled()) {
        context.deferred().add(stage, filling(value, state, in, row));
      }
    }
    return value;
  }

  private DeferredWork.Task filling(Object value, Object state, Column in, int row) {
    return new DeferredWork.Task() {
      @Override
      public void run() {
        try {
          adapter.fill(value, state);
        } catch (RuntimeException e) {
          throw failure(in, row, e);
        }
      }
    };
  }

  @Override
  public Object storedKey(Object value) {
    try {
      return stored.storedKey(present(adapter.toStored(value)));
    } catch (RuntimeException e) {
      throw new InvalidGraphException("a key " + problem(e), e);
    }
  }

  /** Whether the adapter gives one object for one stored value, as a store of assets does. */
  public boolean keepsIdentity(Object value) {
    if (adapter.isFilled()) {
      return false;
    }
    try {
      Object state = present(adapter.toStored(value));
      Object loaded = adapter.fromStored(state);
      return loaded == value || loaded == adapter.fromStored(state);
    } catch (RuntimeException e) {
      return false;
    }
  }

  @Override
  public void checkDistinct(Collection<?> keys, Column out, int row) {
    Set<Object> states = new HashSet<>();
    for (Object key : keys) {
      if (key != null && !adapter.isFilled() && !states.add(toStored(key, out, row))) {
        throw new CellFault(
            out, row, "has two keys that the adapter of " + name + " stores as one");
      }
    }
  }

  private static Object present(@Nullable Object value) {
    if (value == null) {
      throw new IllegalStateException("it returned null");
    }
    return value;
  }

  private CellFault failure(Column column, int row, RuntimeException cause) {
    return cause instanceof CellFault fault
        ? fault
        : new CellFault(column, row, problem(cause), cause);
  }

  /** The cause may quote a file's text. */
  private String problem(RuntimeException cause) {
    return "failed in the adapter of " + name + ": " + Quoting.line(cause.toString());
  }
}
