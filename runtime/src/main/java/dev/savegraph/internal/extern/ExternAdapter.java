package dev.savegraph.internal.extern;

import org.jspecify.annotations.Nullable;

/** Turns the values of an extern type into what is stored, and back. */
public interface ExternAdapter {
  @Nullable Object toStored(Object value);

  @Nullable Object fromStored(Object stored);

  /** The adapter for the value of one field of one object, where it needs to know those. */
  default ExternAdapter inField(java.lang.reflect.Field field, Object owner) {
    return this;
  }

  /** Whether one value may serve for all rows that store the same. */
  default boolean isImmutable() {
    return false;
  }

  /** Whether {@link #fromStored} must wait until the objects in the stored value are loaded. */
  default boolean isBuilt() {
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

  /** Null unless the values are hash tables whose order a save must look after. */
  default @Nullable LibraryHashTables hashTables() {
    return null;
  }

  /** What tells a value from others that store the same, such as a subclass; null for nothing. */
  default @Nullable String variantOf(Object value) {
    return null;
  }

  /** The value that {@link #fromStored} gave, as the variant that was saved. */
  default Object asVariant(Object value, String variant) {
    return value;
  }

  /**
   * Gives a value that a constructor made the state of a loaded one, and tells whether it could.
   */
  default boolean copyInto(Object own, Object loaded) {
    return isImmutable() && own.equals(loaded);
  }
}
