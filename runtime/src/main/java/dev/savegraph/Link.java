package dev.savegraph;

import dev.savegraph.binding.Contents;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.type.Field;
import dev.savegraph.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * A reference by key, whose target may be in another save or not loaded at all. {@link
 * SaveFormat#link} and {@link SaveFormat#linkTo} make one, and {@link Registry#find(Link)} looks it
 * up. Links are immutable, and equal when they name the same object, whatever class they were made
 * with.
 *
 * @param <T> the class of the target
 */
public final class Link<T> {
  private final Class<? extends T> type;
  private final Class<?> scope;
  private final Object key;

  /** {@code scope} is the class that declares the key. */
  Link(Class<? extends T> type, Class<?> scope, Object key) {
    this.type = type;
    this.scope = scope;
    this.key = key;
  }

  static <T> Link<T> of(ClassModels bindings, Class<? extends T> type, Object key) {
    ClassModel owner = bindings.keyOwner(keyedModel(bindings, type).type);
    Field field = owner.type.fields().get(owner.type.keyIndex());
    if ((field.type() == Type.Builtin.STRING) != (key instanceof String)) {
      throw new IllegalArgumentException(
          "the key of " + type.getName() + " is a " + field.type() + ", not " + Quoting.value(key));
    }
    return new Link<>(type, owner.binding().javaType(), key);
  }

  @SuppressWarnings("unchecked") // An object's class extends the type of any variable for it.
  static <T> Link<T> to(ClassModels bindings, T target) {
    Class<? extends T> type = (Class<? extends T>) target.getClass();
    Object key = keyedModel(bindings, type).keyOf(target);
    if (key == null) {
      throw new IllegalArgumentException("the key of this " + type.getName() + " is null");
    }
    return of(bindings, type, key);
  }

  private static ClassModel keyedModel(ClassModels bindings, Class<?> type) {
    ClassModel model = bindings.modelOfClass(type);
    if (model == null || bindings.schema().keyOwner(model.type) == null) {
      throw new IllegalArgumentException(
          type.getName() + " is no class with a key in the schema " + bindings.schema().name());
    }
    return model;
  }

  /** The class that this link was made with; after a load, the one that its field states. */
  public Class<? extends T> type() {
    return type;
  }

  /** A {@link String}, or a {@link Long} for an integer key of any width. */
  public Object key() {
    return key;
  }

  Class<?> scope() {
    return scope;
  }

  /** The object with this link's key, unless it is of another class. */
  @Nullable T cast(@Nullable Object found) {
    return type.isInstance(found) ? type.cast(found) : null;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Link<?> link && scope == link.scope && key.equals(link.key);
  }

  @Override
  public int hashCode() {
    return Contents.mix(0, key);
  }

  @Override
  public String toString() {
    return "link to " + type.getSimpleName() + " " + Quoting.value(key);
  }
}
