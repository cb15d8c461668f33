package dev.savegraph.internal.codec;

import dev.savegraph.type.Type;
import org.jspecify.annotations.Nullable;

/** What saving and loading need from the configuration of a format. */
public interface FormatCallbacks {
  /** Turns the values of an extern type into what is stored, and back. */
  interface Conversion {
    @Nullable Object toStored(Object value);

    @Nullable Object fromStored(Object stored);

    /** Whether one value may serve for all rows that store the same. */
    default boolean isImmutable() {
      return false;
    }

    /** Whether {@link #create} and {@link #fill} take the place of {@link #fromStored}. */
    default boolean isFilled() {
      return false;
    }

    default @Nullable Object create() {
      throw new UnsupportedOperationException();
    }

    default void fill(Object value, Object stored) {
      throw new UnsupportedOperationException();
    }
  }

  /** The conversion for an extern type of this class, if there is one. */
  @Nullable Conversion conversion(Class<?> javaClass, Type storedAs);

  /** Whether a load can make objects of this class without its constructor. */
  boolean hasFactory(Class<?> javaClass);

  /**
   * Whether a cross reference may name this target although no save at hand holds it.
   *
   * @param scope the class that declares the key
   */
  boolean vouchesFor(Object target, Class<?> scope, Object key);

  /** What to tell the user who has a cross reference for which nothing vouches. */
  String adviceOnOutsideTargets();

  /** The Java class of a {@code link}. */
  Class<?> linkClass();

  /** Whether objects of this class want {@link #beforeSave}. */
  boolean hasSaveHook(Class<?> javaClass);

  /** Called once for each such object, just before its fields are read. */
  void beforeSave(Object object);
}
