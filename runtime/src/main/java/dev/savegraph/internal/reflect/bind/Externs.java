package dev.savegraph.internal.reflect.bind;

import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.codec.FormatCallbacks;
import dev.savegraph.internal.extern.ExternAdapter;
import dev.savegraph.internal.extern.ExternCodec;
import dev.savegraph.internal.extern.JdkValues;
import dev.savegraph.internal.extern.KotlinLazy;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.field.ValueType;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.type.Type;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The adapters of a format, and the extern types that an {@code any} can hold. Thread-safe. */
public final class Externs {
  private final ReflectedSchema types;

  /** By the name of the extern. */
  private final Map<String, ExternAdapter> given = new HashMap<>();

  private final Map<String, Optional<ValueType>> byName = new ConcurrentHashMap<>();
  private final Map<Class<?>, Optional<ValueType>> byClass = new ConcurrentHashMap<>();

  /** {@code adapters} are the application's, which come before those that the schema names. */
  public Externs(
      ReflectedSchema types,
      Map<String, Map<Class<?>, ExternAdapter>> adapters,
      FormatCallbacks callbacks) {
    this.types = types;
    for (String name : types.externNames()) {
      String addOn = NameSyntax.addOnOf(name);
      Class<?> javaClass = types.javaClass(name);
      ExternAdapter own =
          javaClass == null
              ? null
              : adapters
                  .getOrDefault(addOn != null ? addOn : types.schema().name(), Map.of())
                  .get(javaClass);
      Field stated = javaClass == null ? null : types.adapterField(name);
      if (own != null) {
        given.put(name, own);
      } else if (stated != null) {
        given.put(name, (ExternAdapter) callbacks.adapterIn(Reflection.valueOf(stated)));
      }
    }
  }

  /** Whether some adapter builds its value only after the objects in it have been loaded. */
  public boolean isAnyBuilt() {
    boolean any = false;
    for (ExternAdapter adapter : given.values()) {
      any |= adapter.isBuilt();
    }
    return any;
  }

  /** The application's adapter for an extern type, or else the standard one, if there is either. */
  public @Nullable ExternAdapter adapter(Type.Extern type) {
    Class<?> javaClass = types.externClass(type.name());
    ExternAdapter adapter = given.get(type.name());
    if (adapter == null && javaClass == Class.class && type.storedAs() == Type.Builtin.STRING) {
      return types.classNames;
    } else if (adapter == null && javaClass.getName().equals(KotlinLazy.CLASS_NAME)) {
      return type.storedAs().toString().equals(KotlinLazy.STORED_AS)
          ? new KotlinLazy(javaClass)
          : null;
    }
    return adapter != null ? adapter : JdkValues.find(javaClass, type.storedAs());
  }

  /** The type through which an {@code any} holds this value; null if it is of no extern type. */
  public @Nullable ValueType valueTypeOf(Object value) {
    Optional<ValueType> valueType = byClass.get(value.getClass());
    if (valueType == null) {
      String name = nameOf(value.getClass());
      valueType = Optional.ofNullable(name == null ? null : valueTypeNamed(name));
      byClass.put(value.getClass(), valueType);
    }
    return valueType.orElse(null);
  }

  private @Nullable String nameOf(Class<?> type) {
    String found = null;
    for (String name : types.externNames()) {
      Class<?> javaClass = types.javaClass(name);
      if (javaClass != null
          && given.containsKey(name)
          && javaClass.isAssignableFrom(type)
          && (found == null || javaClass == type)) {
        found = name;
      }
    }
    JdkValues.Entry standard = JdkValues.ofValue(type);
    return found != null
        ? found
        : type == Class.class ? type.getName() : standard == null ? null : standard.className();
  }

  /**
   * The name is that of an extern of the schema, or of a class on the list of {@link JdkValues}.
   */
  public @Nullable ValueType valueTypeNamed(String name) {
    Optional<ValueType> known = byName.get(name);
    if (known != null) {
      return known.orElse(null);
    }
    boolean isOwn = types.externNames().contains(name);
    JdkValues.Entry standard = JdkValues.named(name);
    if (!isOwn && standard == null && !name.equals(Class.class.getName())) {
      return null;
    }
    Class<?> javaClass =
        isOwn ? types.javaClass(name) : Reflection.find(name, types.loaderOf(name));
    ExternAdapter adapter =
        isOwn ? given.get(name) : standard != null ? standard.adapter() : types.classNames;
    ValueType valueType =
        javaClass == null || adapter == null ? null : inAny(name, javaClass, adapter);
    byName.put(name, Optional.ofNullable(valueType));
    return valueType;
  }

  private ValueType inAny(String name, Class<?> javaClass, ExternAdapter adapter) {
    Type storedAs = Type.Builtin.ANY;
    for (Type.Extern used : types.externs()) {
      storedAs = used.name().equals(name) ? used.storedAs() : storedAs;
    }
    Type.Extern type = new Type.Extern(name, List.of(), storedAs);
    ValueType stored = new ValueType(ValueType.Kind.ANY, Type.Builtin.ANY, Object.class, List.of());
    stored.isInsideAdapter = true;
    ValueType valueType = new ValueType(ValueType.Kind.EXTERN, type, javaClass, List.of(stored));
    valueType.isCopied = types.annotations.has(name, "copied");
    Codec codec =
        new ExternCodec(
            type,
            types.schema(),
            JdkValues.isStandard(adapter) ? Object.class : javaClass,
            adapter,
            null);
    valueType.link(codec, codec);
    return valueType;
  }
}
