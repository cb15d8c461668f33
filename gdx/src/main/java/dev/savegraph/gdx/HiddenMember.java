package dev.savegraph.gdx;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Reaches what libGDX and Ashley keep to themselves. */
final class HiddenMember {
  private final Field field;

  HiddenMember(Class<?> owner, String name) {
    try {
      field = owner.getDeclaredField(name);
      field.setAccessible(true);
    } catch (NoSuchFieldException e) {
      throw unknownVersion(owner, e);
    }
  }

  static IllegalStateException unknownVersion(Class<?> owner, ReflectiveOperationException cause) {
    return new IllegalStateException(
        "savegraph-gdx does not know this version of " + owner.getName(), cause);
  }

  /** The owner is null for a static field. */
  Object get(@Nullable Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  void set(Object owner, Object value) {
    try {
      field.set(owner, value);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
