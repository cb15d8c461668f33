package dev.savegraph.internal.codec;

import dev.savegraph.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * What the Java declaration of a value adds to its type in the schema. This base class adds
 * nothing, which is right wherever the declaration was generated from the schema.
 */
public class CodecCustomizer {
  /** The customizer for a part of the value, by its position in {@code TypeParts.of}. */
  protected CodecCustomizer forPart(int position) {
    return this;
  }

  /** The codec to use in place of the usual one for the type. */
  protected Codec wrap(Codec usual, Type type) {
    return usual;
  }

  /** The class of an array's items, if the declaration states one. */
  protected @Nullable Class<?> arrayComponent() {
    return null;
  }

  /** Whether a set or map loads as the class that it was saved as, and not as a hash table. */
  protected boolean keepsCollectionClass() {
    return false;
  }
}
