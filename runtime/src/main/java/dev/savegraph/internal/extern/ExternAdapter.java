package dev.savegraph.internal.extern;

import org.jspecify.annotations.Nullable;

/** Turns the values of an extern type into what is stored, and back. */
public interface ExternAdapter {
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
