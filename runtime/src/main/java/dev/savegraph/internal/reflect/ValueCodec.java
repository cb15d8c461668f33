package dev.savegraph.internal.reflect;

import dev.savegraph.internal.codec.Codec;

/** A field of an existing type that may hold more than its plain value tells. */
abstract class ValueCodec extends Codec {
  final JavaField field;

  /** The codec of the type that is stored. */
  final Codec plain;

  protected ValueCodec(JavaField field, Codec plain) {
    this.field = field;
    this.plain = plain;
  }

  @Override
  public Object storedKey(Object value) {
    return field.place.kind == Place.Kind.EXTERN ? field.place.codec().storedKey(value) : value;
  }
}
