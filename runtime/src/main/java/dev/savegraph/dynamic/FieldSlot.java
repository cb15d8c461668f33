package dev.savegraph.dynamic;

import dev.savegraph.type.Field;
import dev.savegraph.type.Named;
import dev.savegraph.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * One field of one {@link TypeShape}: what the file has for it, and what the schema wants of it.
 */
final class FieldSlot {
  private static final int UNTOUCHED = -1;

  final TypeShape shape;
  final String name;
  final int index;

  /** The schema's field or {@code removed} line, if it has either. */
  final @Nullable Named meaning;

  /** The field as the file describes it, if it does. */
  @Nullable Field stored;

  /** The last step that may have changed a value here. */
  int step = UNTOUCHED;

  /** The default, once it is known to be a value that objects can share. */
  @Nullable Object sharedDefault;

  FieldSlot(TypeShape shape, String name, int index, @Nullable Named meaning) {
    this.shape = shape;
    this.name = name;
    this.index = index;
    this.meaning = meaning;
  }

  @Nullable Field current() {
    return meaning instanceof Field field ? field : null;
  }

  /** The file's type, or else the schema's. */
  @Nullable Type type() {
    Field field = stored != null ? stored : current();
    return field == null ? null : field.type();
  }

  /** From now on the values may be of any type, so each is checked when it is written. */
  void touch() {
    step = shape.all.step;
  }

  boolean isTouched() {
    return step != UNTOUCHED;
  }

  @Override
  public String toString() {
    return shape.name + "." + name;
  }
}
