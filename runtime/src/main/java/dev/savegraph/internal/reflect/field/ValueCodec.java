package dev.savegraph.internal.reflect.field;

import dev.savegraph.internal.codec.Codec;

/** A field of an existing type that may hold more than its plain value tells. */
public abstract class ValueCodec extends Codec {
  public final JavaField field;

  /** The codec of the type that is stored. */
  public final Codec plain;

  protected ValueCodec(JavaField field, Codec plain) {
    this.field = field;
    this.plain = plain;
  }

  @Override
  public Object storedKey(Object value) {
    return field.valueType.kind == ValueType.Kind.EXTERN
        ? field.valueType.codec().storedKey(value)
        : value;
  }
}
