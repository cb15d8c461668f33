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
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An outside Java type, stored as another through an adapter. The adapter never sees null. */
public final class ExternCodec extends Codec {
  /** Longer texts are parsed once, however many rows of a file point at them. */
  private static final int MAX_SHORT_TEXT = 64;

  private final String name;
  private final Class<?> javaClass;
  public final ExternAdapter adapter;

  /** Null where the caller moves the stored values itself. */
  private final @Nullable Codec stored;

  /** Whether the values have identity, as they are stored as objects. */
  private final boolean isObject;

  private final boolean isImmutable;

  /** Null if the stored value is complete as soon as it is read. */
  private final DeferredWork.@Nullable Stage stage;

  public ExternCodec(
      Type.Extern type,
      Schema schema,
      Class<?> javaClass,
      ExternAdapter adapter,
      @Nullable Codec stored) {
    this.name = type.name();
    this.javaClass = javaClass;
    this.adapter = adapter;
    this.stored = stored;
    isImmutable = !adapter.isFilled() && !adapter.isBuilt() && isImmutable(javaClass);
    isObject = type.stored() instanceof Type.Reference && TypeParts.isObject(type.stored());
    if (isObject) {
      stage = DeferredWork.Stage.OBJECTS;
    } else if (TypeParts.holdsObjects(schema, type)) {
      stage = DeferredWork.stageForKeys(schema, TypeParts.objectKeys(schema, type));
    } else {
      stage = null;
    }
  }

  private ExternCodec(ExternCodec other, ExternAdapter adapter) {
    this.adapter = adapter;
    name = other.name;
    javaClass = other.javaClass;
    stored = other.stored;
    isObject = other.isObject;
    isImmutable = other.isImmutable;
    stage = other.stage;
  }

  /** This codec for the value of a field, whose owner is null in a struct or a record. */
  public ExternCodec inField(java.lang.reflect.@Nullable Field field, @Nullable Object owner) {
    ExternAdapter own = field == null || owner == null ? adapter : adapter.inField(field, owner);
    return own == adapter ? this : new ExternCodec(this, own);
  }

  /**
   * Whether two holders of a value must get one again, and its stored form does not see to that.
   */
  public boolean hasIdentity() {
    return !isObject && !adapter.isImmutable() && !isImmutable;
  }

  @Override
  public void write(@Nullable Object[] values, int count, Column out, WriteContext context) {
    @Nullable Object[] converted = context.scratch.borrow();
    for (int i = 0, first = out.rows(); i < count; i++) {
      Object value = values[i];
      converted[i] = value == null ? null : toStored(value, out, first + i, context);
    }
    Objects.requireNonNull(stored).write(converted, count, out, context);
    context.scratch.release(1);
  }

  /** A value that is stored as an object is converted once. */
  public Object toStored(Object value, Column out, int row, WriteContext context) {
    Map<Object, Object> adapted = isObject ? context.storedFor(name) : null;
    Object known = adapted == null ? null : adapted.get(value);
    if (known == null) {
      known = toStored(value, out, row);
      if (adapted != null) {
        adapted.put(value, known);
      }
    }
    return known;
  }

  private Object toStored(Object value, Column out, int row) {
    // An adapter that makes the value itself would turn a subclass into its base.
    boolean isSliced =
        value.getClass() != javaClass
            && adapter.isFilled()
            && !Modifier.isAbstract(javaClass.getModifiers());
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
    int waiting = context.waiting.size();
    Objects.requireNonNull(stored).read(in, from, count, values, context);
    for (int i = 0; i < count; i++) {
      Object value = values[i];
      values[i] = value == null ? null : fromStored(value, "", waiting, in, from + i, context);
      waiting = context.waiting.size();
    }
  }

  /**
   * The value for what was stored.
   *
   * @param variant empty for none
   * @param waiting the first of the waiting sets and maps that lies in the stored value
   */
  public Object fromStored(
      Object state, String variant, int waiting, Column in, int row, ReadContext context) {
    if (adapter.isBuilt()) {
      DeferredWork.fillIfPossible(context.waiting.subList(waiting, context.waiting.size()));
    }
    try {
      Object value = fromStored(state, in, row, context);
      return variant.isEmpty() ? value : adapter.asVariant(value, variant);
    } catch (RuntimeException e) {
      throw failure(in, row, e);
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
      return Objects.requireNonNull(stored).storedKey(present(adapter.toStored(value)));
    } catch (RuntimeException e) {
      throw new InvalidGraphException("a key " + problem(e), e);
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

  /**
   * Whether no holder of such a value can see a change that another makes, as far as its class
   * tells.
   */
  private static boolean isImmutable(Class<?> type) {
    boolean is = !type.getName().startsWith("java.") && !type.isInterface();
    for (Class<?> level = type;
        is && level != null && level != Enum.class;
        level = level.getSuperclass()) {
      for (java.lang.reflect.Field field : level.getDeclaredFields()) {
        int modifiers = field.getModifiers();
        is &=
            Modifier.isStatic(modifiers)
                || (Modifier.isFinal(modifiers)
                    && (field.getType().isPrimitive() || field.getType() == String.class));
      }
    }
    return is;
  }
}
