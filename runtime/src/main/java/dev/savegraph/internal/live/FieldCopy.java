package dev.savegraph.internal.live;

import dev.savegraph.internal.codec.FieldsCodec;
import org.jspecify.annotations.Nullable;

/**
 * The fields that one class or struct declares, as some objects have them now. The walk and the
 * backup share it, so that each object and each collection is read once.
 */
final class FieldCopy {
  final FieldsCodec level;
  final Object[] objects;

  /** One for each field, from {@link FieldsCodec#copy}. */
  final Object[] arrays;

  private final @Nullable FlatItems[] items;

  FieldCopy(FieldsCodec level, Object[] objects) {
    this.level = level;
    this.objects = objects;
    arrays = level.copy(objects);
    items = new FlatItems[arrays.length];
  }

  /** What the collections in a field hold. */
  FlatItems items(int field) {
    FlatItems known = items[field];
    if (known == null) {
      known = new FlatItems((Object[]) arrays[field], objects.length);
      items[field] = known;
    }
    return known;
  }
}
