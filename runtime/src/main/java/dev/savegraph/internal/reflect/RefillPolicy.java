package dev.savegraph.internal.reflect;

/** When a load fills the collection that the constructor has put in the field. */
enum RefillPolicy {
  NEVER,
  /** Never, as the schema says {@code @unmodifiable}. */
  UNMODIFIABLE,
  /** The field is final, but a constructor may get its value from anywhere. */
  IF_PLAIN,
  /** The field is final, and its class has only a constructor without arguments. */
  CERTAIN,
  /** The schema says {@code @refilled}. */
  PROMISED;

  boolean mayHappen() {
    return this != NEVER && this != UNMODIFIABLE;
  }
}
