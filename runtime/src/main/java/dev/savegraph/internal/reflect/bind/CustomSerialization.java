package dev.savegraph.internal.reflect.bind;

import dev.savegraph.internal.extern.ExternAdapter;
import dev.savegraph.internal.reflect.field.JavaField;
import dev.savegraph.internal.reflect.jdk.RandomSubclass;
import dev.savegraph.internal.reflect.serial.SerialMethods;
import dev.savegraph.internal.reflect.serial.ValueInput;
import dev.savegraph.internal.reflect.serial.ValueOutput;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.type.Declaration;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInputValidation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * How the objects of one Java class write and read themselves: by their serialization methods, or
 * by the adapter that the schema names. What they write is a map, with an entry for each writer.
 */
public final class CustomSerialization {
  public static final String REPLACEMENT = "writeReplace";
  public static final String SAVED_ORDER = "savedOrder";
  private static final String EXTERNAL = "writeExternal";
  private static final String SEED = "java.util.Random";
  private static final String ADAPTED = "adapter";
  private static final String FIELDS = ".fields";

  private final ReflectedSchema types;
  private final @Nullable SerialMethods methods;
  public final @Nullable ExternAdapter adapter;

  CustomSerialization(
      ReflectedSchema types, @Nullable SerialMethods methods, @Nullable ExternAdapter adapter) {
    this.types = types;
    this.methods = methods;
    this.adapter = adapter;
  }

  /** Whether another object takes the place of the one that a load first makes. */
  public boolean resolves() {
    return adapter != null ? !adapter.isFilled() : methods != null && methods.resolves();
  }

  public boolean replaces() {
    return adapter != null ? !adapter.isFilled() : methods != null && methods.replaces();
  }

  /** Whether a map that starts with this key stands for the whole object. */
  public boolean isReplacedBy(String firstKey) {
    return firstKey.equals(REPLACEMENT) || (firstKey.equals(ADAPTED) && replaces());
  }

  /**
   * What an object writes.
   *
   * @param mayReplace false for a constant, and for what {@code writeReplace} has given
   * @param snapshot gains the fields as they are when it calls {@code defaultWriteObject}
   */
  public Map<String, @Nullable Object> write(
      Object value, boolean mayReplace, Map<Field, @Nullable Object> snapshot) throws IOException {
    Map<String, @Nullable Object> data = new LinkedHashMap<>();
    if (adapter != null) {
      if (mayReplace || adapter.isFilled()) {
        data.put(ADAPTED, adapter.toStored(value));
      }
      return data;
    }
    SerialMethods serial = Objects.requireNonNull(methods);
    Object replacement = mayReplace ? serial.replace(value) : value;
    if (replacement != value) {
      data.put(REPLACEMENT, replacement);
    } else if (serial.isExternal) {
      data.put(
          EXTERNAL,
          ValueOutput.written((Externalizable) value, taking(value, value.getClass(), snapshot)));
    } else {
      if (serial.isRandom) {
        data.put(SEED, RandomSubclass.seedOf((Random) value));
      }
      for (SerialMethods.Level level : serial.levels) {
        Method write = level.write();
        Map<String, @Nullable Object> named = new LinkedHashMap<>();
        if (write != null) {
          data.put(
              nameOf(level),
              ValueOutput.written(write, value, taking(value, level.type(), snapshot), named));
        }
        if (!named.isEmpty()) {
          data.put(nameOf(level) + FIELDS, named);
        }
      }
    }
    return data;
  }

  private Runnable taking(Object value, Class<?> level, Map<Field, @Nullable Object> snapshot) {
    return new Runnable() {
      @Override
      public void run() {
        for (JavaField field : types.savedFields(value.getClass())) {
          if (field.field != null && field.field.getDeclaringClass() == level) {
            snapshot.put(field.field, field.get(value));
          }
        }
      }
    };
  }

  /** Lets an object read what it wrote, and returns the object that stands for it from then on. */
  public @Nullable Object read(
      Object value, Map<?, ?> data, List<ObjectInputValidation> validations)
      throws IOException, ClassNotFoundException {
    Map<String, @Nullable Object> left = new HashMap<>();
    for (Map.Entry<?, ?> entry : data.entrySet()) {
      left.put(currentName((String) entry.getKey()), entry.getValue());
    }
    Object result =
        left.containsKey(REPLACEMENT)
            ? left.remove(REPLACEMENT)
            : readInto(value, left, validations);
    if (!left.isEmpty()) {
      throw new IOException(
          "nothing reads what " + Quoting.value(left.keySet().iterator().next()) + " wrote");
    }
    return result;
  }

  private @Nullable Object readInto(
      Object value, Map<String, @Nullable Object> left, List<ObjectInputValidation> validations)
      throws IOException, ClassNotFoundException {
    if (adapter != null) {
      left.remove(SAVED_ORDER);
      Object stored = left.remove(ADAPTED);
      if (stored != null && adapter.isFilled()) {
        adapter.fill(value, stored);
      }
      return stored == null || adapter.isFilled() ? value : adapter.fromStored(stored);
    }
    SerialMethods serial = Objects.requireNonNull(methods);
    if (serial.isRandom && left.remove(SEED) instanceof Long seed) {
      RandomSubclass.reseed((Random) value, seed);
    }
    if (serial.isExternal && left.remove(EXTERNAL) instanceof List<?> values) {
      ((Externalizable) value).readExternal(new ValueInput(values, Map.of(), validations));
    }
    for (SerialMethods.Level level : serial.levels) {
      Method read = level.read();
      Object values = left.remove(nameOf(level));
      Map<String, @Nullable Object> named = new HashMap<>();
      Object put = left.remove(nameOf(level) + FIELDS);
      for (JavaField field : types.savedFields(value.getClass())) {
        if (field.field != null && field.field.getDeclaringClass() == level.type()) {
          named.put(field.field.getName(), field.get(value));
        }
      }
      // A save from before the class had writeObject has only its fields.
      if (read != null && (values != null || level.write() == null)) {
        new ValueInput(
                values == null ? List.of() : (List<?>) values,
                put == null ? named : (Map<?, ?>) put,
                validations)
            .feed(read, value);
      } else if (put != null) {
        assign(value, level.type(), (Map<?, ?>) put);
      }
    }
    return serial.resolve(value);
  }

  /** Without {@code readObject}, what went through {@code putFields} belongs in the fields. */
  private void assign(Object value, Class<?> level, Map<?, ?> named) {
    for (JavaField field : types.savedFields(value.getClass())) {
      if (field.field != null
          && field.field.getDeclaringClass() == level
          && named.containsKey(field.field.getName())) {
        field.set(value, named.get(field.field.getName()));
      }
    }
  }

  private String nameOf(SerialMethods.Level level) {
    String name = types.classNames.find(level.type());
    return name == null ? level.type().getSimpleName() : name;
  }

  private String currentName(String key) {
    String type = key.endsWith(FIELDS) ? key.substring(0, key.length() - FIELDS.length()) : key;
    Declaration declared = types.schema().find(type);
    return declared == null ? key : declared.name() + key.substring(type.length());
  }
}
