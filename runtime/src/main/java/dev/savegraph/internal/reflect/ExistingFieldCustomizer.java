package dev.savegraph.internal.reflect;

import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.codec.CodecFactory;
import dev.savegraph.internal.codec.CollectionCodec;
import dev.savegraph.internal.codec.FieldsCodec;
import dev.savegraph.internal.codec.KeyTraits;
import dev.savegraph.internal.extern.ExternCodec;
import dev.savegraph.binding.FieldsBinding;
import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Type;

/**
 * Makes the codecs that only schemas with existing types or externs need. Each leaves here as its
 * base type, or the verifier would load it with {@link CodecFactory} for every schema.
 */
final class ExistingFieldCustomizer {
  private ExistingFieldCustomizer() {}

  static SchemaBinding asBinding(ReflectedSchema bound) {
    return bound;
  }

  static FieldsCodec fields(
      Composite type,
      FieldsBinding binding,
      CodecFactory codecs,
      Layout.Table layout,
      ReflectedSchema bound) {
    return new ReflectedFieldsCodec(type, binding, codecs, layout, bound);
  }

  static Codec field(Type type, JavaField field, CodecFactory codecs) {
    Codec codec = codecs.of(type, type.isNullable(), field.slot());
    return field.isCopied() ? new CopiedCodec(codec) : codec;
  }

  /** Adds the checks that a value needs in a field of an existing class. */
  static Codec guard(Codec codec, Type type, JavaValueType slot, ReflectedSchema bound) {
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

  static Codec extern(Type.Extern type, Codec stored, CodecFactory codecs, ReflectedSchema bound) {
    return adapted(type, stored, codecs, bound);
  }

  /** Tells the traits of a key what its layout does not show. */
  static void inspectKey(
      KeyTraits traits, Type key, CodecFactory codecs, ReflectedSchema bound, boolean isHeld) {
    boolean isForeign = false;
    for (Type part : TypeParts.all(bound.schema(), key)) {
      isForeign |=
          part instanceof Type.Extern
              || (part instanceof Type.Struct struct && bound.isExisting(struct.name()));
    }
    ExternCodec extern =
        key.withoutMaybe() instanceof Type.Extern type
            ? adapted(type, codecs.of(type.storedAs()), codecs, bound)
            : null;
    traits.adjust(isForeign, extern, isHeld);
  }

  private static ExternCodec adapted(
      Type.Extern type, Codec stored, CodecFactory codecs, ReflectedSchema bound) {
    Class<?> javaClass = bound.externClass(type.name());
    return new ExternCodec(type, bound.schema(), javaClass, codecs.conversion(type), stored);
  }
}
