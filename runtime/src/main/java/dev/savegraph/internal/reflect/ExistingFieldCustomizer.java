package dev.savegraph.internal.reflect;

import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.codec.CodecCustomizer;
import dev.savegraph.internal.codec.CollectionCodec;
import dev.savegraph.internal.extern.ExternCodec;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.Type;
import org.jspecify.annotations.Nullable;

/** Adds to a codec the checks that its values need in a field of an existing class. */
final class ExistingFieldCustomizer extends CodecCustomizer {
  private final JavaValueType slot;
  private final ReflectedSchema bound;

  ExistingFieldCustomizer(JavaValueType slot, ReflectedSchema bound) {
    this.slot = slot;
    this.bound = bound;
  }

  @Override
  protected CodecCustomizer forPart(int position) {
    return new ExistingFieldCustomizer(slot.parts().get(position), bound);
  }

  @Override
  protected @Nullable Class<?> arrayComponent() {
    return slot.javaClass().getComponentType();
  }

  @Override
  protected boolean keepsCollectionClass() {
    return slot.rule() != null;
  }

  @Override
  protected Codec wrap(Codec codec, Type type) {
    CollectionRule rule = slot.rule();
    if (slot.isInsideAdapter()) {
      return codec;
    } else if (rule != null && rule.refill() == RefillPolicy.UNMODIFIABLE) {
      return new UnmodifiableCodec(codec, rule);
    } else if (rule != null) {
      Type key = TypeParts.of(type).get(0);
      return new ExistingCollectionCodec((CollectionCodec) codec, rule, bound.schema(), key);
    } else if (type == Type.Builtin.ANY) {
      return new ExistingAnyCodec(codec, bound);
    } else if (type == Type.Builtin.BYTES || TypeParts.is(type, Type.Sequence.Kind.ARRAY)) {
      return new MutableValueCodec(codec, slot);
    } else if (type instanceof Type.Struct || type instanceof Type.Extern) {
      String name = type instanceof Type.Extern extern ? extern.name() : type.toString();
      if (bound.isCopied(name)) {
        return new CopiedCodec(codec);
      }
      boolean isExclusive =
          codec instanceof ExternCodec extern
              ? !extern.isObject() && (extern.isFilled() || bound.isExclusive(name))
              : bound.isExclusive(name);
      return isExclusive ? new MutableValueCodec(codec, slot) : codec;
    }
    return codec;
  }
}
