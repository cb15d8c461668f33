package dev.savegraph.internal.reflect.bind;

import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.FormatCallbacks;
import dev.savegraph.internal.extern.OrderKeeper;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.field.ReflectedFieldsCodec;
import dev.savegraph.internal.reflect.serial.SerialMethods;
import dev.savegraph.internal.walk.HashIndex;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The existing classes and the externs of one format, found by their Java classes. Thread-safe. */
public final class ExistingBindings {
  public final ReflectedSchema types;
  public final Externs externs;
  private final FormatCallbacks callbacks;
  private final Map<Class<?>, Optional<ExistingClass>> byClass = new ConcurrentHashMap<>();
  private final Map<ClassModel, ExistingClass> byModel = new ConcurrentHashMap<>();

  /** The index of values that the last save has left empty for the next. */
  public final AtomicReference<@Nullable SoftReference<HashIndex>> idleIndex =
      new AtomicReference<>();

  public ExistingBindings(ReflectedSchema types, Externs externs, FormatCallbacks callbacks) {
    this.types = types;
    this.externs = externs;
    this.callbacks = callbacks;
  }

  /** The existing class that saves the objects of a Java class; null if there is none. */
  public @Nullable ExistingClass existing(Class<?> javaClass) {
    Optional<ExistingClass> known = byClass.get(javaClass);
    if (known == null) {
      ClassDef type = types.classBoundTo(javaClass);
      ClassDef standIn = type == null ? standIn(javaClass) : null;
      ExistingClass made =
          type != null
              ? new ExistingClass(
                  types, type, (ReflectedClass) types.bind(type.number()), callbacks)
              : standIn == null ? null : existing(types.bind(standIn.number()).javaType());
      byClass.putIfAbsent(javaClass, Optional.ofNullable(made));
      known = byClass.get(javaClass);
    }
    return known.orElse(null);
  }

  /** The lowest existing class of a lineage that has one. */
  public ExistingClass existing(ClassModel model) {
    ExistingClass known = byModel.get(model);
    if (known == null) {
      Composite last = Objects.requireNonNull(ReflectedFieldsCodec.lastExisting(model)).type;
      known = Objects.requireNonNull(existing(types.bind(last.number()).javaType()));
      byModel.put(model, known);
    }
    return known;
  }

  /**
   * A subclass that replaces itself when it is saved needs no class of its own in the schema. Nor
   * does one that keeps an order, which extends a library's ordered table and stands for its base.
   */
  public @Nullable ClassDef standIn(Class<?> javaClass) {
    if (OrderKeeper.class.isAssignableFrom(javaClass) && !Reflection.isFromJdk(javaClass)) {
      return types.classBoundTo(javaClass.getSuperclass().getSuperclass());
    }
    for (Class<?> base = javaClass.getSuperclass(); base != null; base = base.getSuperclass()) {
      ClassDef type = types.classBoundTo(base);
      if (type != null) {
        boolean replaces =
            !type.isAbstract()
                && types.nearestWith(type, "serialized") != null
                && new SerialMethods(javaClass).replaces();
        return replaces ? type : null;
      }
    }
    return null;
  }
}
