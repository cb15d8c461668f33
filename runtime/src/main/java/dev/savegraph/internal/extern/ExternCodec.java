package dev.savegraph.internal.extern;

import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.codec.DeferredWork;
import dev.savegraph.internal.codec.FormatCallbacks;
import dev.savegraph.internal.load.Loader;
import dev.savegraph.internal.save.Capture;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An outside Java type, stored as another through an adapter. The adapter never sees null. */
final class ExternCodec extends Codec {
  /** Longer texts are parsed once, however many rows of a file point at them. */
  private static final int MAX_SHORT_TEXT = 64;

  private final String name;
  private final Class<?> javaClass;
  private final FormatCallbacks.Conversion conversion;
  private final Codec stored;

  /** Whether the values have identity, as they are stored as objects. */
  private final boolean isObject;

  /** Null if the stored value is complete as soon as it is read. */
  private final DeferredWork.@Nullable Stage stage;

  ExternCodec(
      Type.Extern type,
      Schema schema,
      Class<?> javaClass,
      FormatCallbacks.Conversion conversion,
      Codec stored) {
    this.name = type.name();
    this.javaClass = javaClass;
    this.conversion = conversion;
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

  /** The identity map of one extern, which is added if it is new. */
  static Map<Object, Object> tableFor(String extern, Map<String, Map<Object, Object>> tables) {
    if (!tables.containsKey(extern)) {
      tables.put(extern, new IdentityHashMap<>());
    }
    return tables.get(extern);
  }

  boolean isObject() {
    return isObject;
  }

  boolean isFilled() {
    return conversion.isFilled();
  }

  @Override
  void write(@Nullable Object[] values, int count, Column out, Capture capture) {
    capture.requireOwnThread();
    @Nullable Object[] converted = capture.scratch.borrow();
    Map<Object, Object> adapted = isObject ? capture.holders().storedFor(name) : null;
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
    stored.write(converted, count, out, capture);
    capture.scratch.release(1);
  }

  private Object toStored(Object value, Column out, int row) {
    // An adapter that makes the value itself would turn a subclass into its base.
    boolean isSliced =
        value.getClass() != javaClass
            && conversion.isFilled()
            && !java.lang.reflect.Modifier.isAbstract(javaClass.getModifiers());
    if (isSliced || !javaClass.isInstance(value)) {
      String found = value.getClass().getName();
      throw new CellFault(
          out, row, "is a " + found + ", but " + name + " is " + javaClass.getName());
    }
    try {
      return present(conversion.toStored(value));
    } catch (RuntimeException e) {
      throw failure(out, row, e);
    }
  }

  @Override
  void read(Column in, int from, int count, @Nullable Object[] values, Loader loader) {
    stored.read(in, from, count, values, loader);
    for (int i = 0; i < count; i++) {
      Object value = values[i];
      try {
        values[i] = value == null ? null : fromStored(value, in, from + i, loader);
      } catch (RuntimeException e) {
        throw failure(in, from + i, e);
      }
    }
  }

  private Object fromStored(Object state, Column in, int row, Loader loader) {
    boolean isLongText =
        conversion.isImmutable() && state instanceof String text && text.length() > MAX_SHORT_TEXT;
    Map<Object, Object> made = isObject || isLongText ? loader.late().madeFor(name) : null;
    Object value = made == null ? null : made.get(state);
    if (value == null) {
      value = present(conversion.isFilled() ? conversion.create() : conversion.fromStored(state));
      if (made != null) {
        made.put(state, value);
      }
      if (conversion.isFilled()) {
        loader.late().add(stage, filling(value, state, in, row));
      }
    }
    return value;
  }

  private DeferredWork.Step filling(Object value, Object state, Column in, int row) {
    return new DeferredWork.Step() {
      @Override
      public void run() {
        try {
          conversion.fill(value, state);
        } catch (RuntimeException e) {
          throw failure(in, row, e);
        }
      }
    };
  }

  @Override
  Object storedKey(Object value) {
    try {
      return stored.storedKey(present(conversion.toStored(value)));
    } catch (RuntimeException e) {
      throw new InvalidGraphException("a key " + problem(e), e);
    }
  }

  /** Whether the adapter gives one object for one stored value, as a store of assets does. */
  boolean keepsIdentity(Object value) {
    if (conversion.isFilled()) {
      return false;
    }
    try {
      Object state = present(conversion.toStored(value));
      Object loaded = conversion.fromStored(state);
      return loaded == value || loaded == conversion.fromStored(state);
    } catch (RuntimeException e) {
      return false;
    }
  }

  /** Refuses keys that differ in Java but not in the file. */
  void checkDistinct(Collection<?> keys, Column out, int row) {
    Set<Object> states = new HashSet<>();
    for (Object key : keys) {
      if (key != null && !conversion.isFilled() && !states.add(toStored(key, out, row))) {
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
