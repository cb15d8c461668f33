package dev.savegraph.dynamic;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.internal.text.Quoting;

/**
 * The target of a {@code crossref} that is not in the save. It has a class and a key, no fields.
 */
public final class OutsideObject extends DynamicObject {
  /** Its class and key, as they were last asked for. */
  DynamicLink name;

  OutsideObject(DynamicLink name) {
    super(name.shape, new Object[0]);
    this.name = name;
  }

  @Override
  public Object key() {
    return name.key();
  }

  @Override
  void requireFields() {
    throw new IncompatibleSaveException(this + " is not in the save, which has only its key");
  }

  @Override
  public String toString() {
    return "outside " + shape.name + " " + Quoting.value(key());
  }
}
