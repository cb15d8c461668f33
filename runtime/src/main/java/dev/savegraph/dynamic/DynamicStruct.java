package dev.savegraph.dynamic;

import dev.savegraph.binding.Contents;
import dev.savegraph.internal.shape.FieldSlot;
import dev.savegraph.internal.shape.TypeShape;
import org.jspecify.annotations.Nullable;

/** The value of a struct. Like a record it has no setters, and is equal by its content. */
public final class DynamicStruct extends DynamicFields {
  DynamicStruct(TypeShape shape, @Nullable Object[] values) {
    super(shape, values);
  }

  /** Whether this is the struct that has or had this name. */
  public boolean is(String struct) {
    return shape.all.isStruct(shape, shape.all.meant(struct));
  }

  /** A copy with another value in one field, which takes what {@link DynamicObject#set} takes. */
  public DynamicStruct with(String field, @Nullable Object value) {
    DynamicStruct copy = copy();
    copy.assign(field, value);
    return copy;
  }

  DynamicStruct copy() {
    return new DynamicStruct(shape, values.clone());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof DynamicStruct struct) || shape != struct.shape) {
      return false;
    }
    for (FieldSlot slot : shape.slots) {
      if (!Contents.equals(read(slot), struct.read(slot))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    // Backwards, so that it stays the same when the shape gains a slot, which reads as null here.
    int hash = 0;
    for (int i = shape.slots.size() - 1; i >= 0; i--) {
      hash = Contents.mix(hash, Contents.hashCode(read(shape.slots.get(i))));
    }
    return hash;
  }

  @Override
  public String toString() {
    return ValueText.withFields(this);
  }
}
