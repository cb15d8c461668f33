package dev.savegraph.internal.codec;

import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.lang.reflect.Array;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Puts the codec of a type together from those of its parts. It stands apart from {@link
 * CodecFactory}, since verifying it loads every codec, and most generated classes need none.
 */
final class CodecBuilder {
  private final CodecFactory factory;
  private final Layouts layouts;
  private final FormatCallbacks callbacks;

  CodecBuilder(CodecFactory factory, FormatCallbacks callbacks) {
    this.factory = factory;
    this.callbacks = callbacks;
    layouts = factory.layouts;
  }

  /** {@code allowsNull} matters only to the types that are stored as an ID. */
  Codec of(Type type, boolean allowsNull) {
    if (type instanceof Type.Scalar) {
      return new ScalarCodec(javaClass(type));
    } else if (type == Type.Builtin.STRING) {
      return new StringCodec();
    } else if (type == Type.Builtin.BYTES) {
      return new PrimitiveArrayCodec(byte.class);
    } else if (type == Type.Builtin.ANY) {
      return new ReferenceCodec(null, allowsNull);
    } else if (type instanceof Type.Reference reference) {
      return new ReferenceCodec(reference.kind(), allowsNull);
    } else if (type instanceof Type.Maybe maybe) {
      return layouts.of(type.stored()) instanceof Layout.Vector
          ? of(maybe.value(), true)
          : new MaybeCodec(of(maybe.value(), false));
    } else if (type instanceof Type.Sequence sequence) {
      return sequence(sequence);
    } else if (type instanceof Type.Mapping map) {
      return new MapCodec(entry(map.key()), entry(map.value()), factory.keyTraits(map.key()));
    } else if (type instanceof Type.Struct struct) {
      StructDef def = layouts.schema().structDef(struct.name());
      return new StructCodec(factory.fields(def), javaClass(type));
    } else if (type instanceof Type.Enumeration enumeration) {
      return factory.enumeration(layouts.schema().enumDef(enumeration.name()));
    }
    Type.Extern extern = (Type.Extern) type;
    return factory.extern(extern, of(extern.storedAs(), allowsNull));
  }

  private Codec sequence(Type.Sequence type) {
    Type item = type.item();
    if (type.kind() == Type.Sequence.Kind.SET) {
      return new SetCodec(entry(item), factory.keyTraits(item));
    } else if (type.kind() != Type.Sequence.Kind.ARRAY) {
      return new ListCodec(entry(item), type.kind() == Type.Sequence.Kind.QUEUE);
    } else if (item instanceof Type.Scalar) {
      return new PrimitiveArrayCodec(component(item));
    }

    return new ObjectArrayCodec(of(item, item.isNullable()), component(item));
  }

  /** A weak entry that loses its target is dropped, so none is ever null. */
  private Codec entry(Type type) {
    return of(type, type instanceof Type.Maybe);
  }

  private Class<?> component(Type item) {
    return item instanceof Type.Scalar scalar ? Element.of(scalar).javaType() : javaClass(item);
  }

  /** The class of a value of this type, boxed and erased. */
  private Class<?> javaClass(Type type) {
    if (type instanceof Type.Scalar) {
      return PrimitiveArrays.zero(component(type)).getClass();
    } else if (type instanceof Type.Builtin) {
      return type == Type.Builtin.ANY
          ? Object.class
          : type == Type.Builtin.STRING ? String.class : byte[].class;
    } else if (type instanceof Type.Maybe maybe) {
      return javaClass(maybe.value());
    } else if (type instanceof Type.Mapping) {
      return Map.class;
    } else if (type instanceof Type.Sequence sequence) {
      return switch (sequence.kind()) {
        case LIST -> List.class;
        case QUEUE -> Deque.class;
        case SET -> Set.class;
        case ARRAY -> Array.newInstance(component(sequence.item()), 0).getClass();
      };
    } else if (type instanceof Type.Extern extern) {
      return factory.externClass(extern);
    } else if (type instanceof Type.Reference reference) {
      return reference.kind() == Type.Reference.Kind.LINK
          ? callbacks.linkClass()
          : declaredClass(reference.target());
    }
    return declaredClass(type.toString());
  }

  private Class<?> declaredClass(String name) {
    Declaration declaration = layouts.schema().find(name);
    return declaration == null ? Object.class : factory.bind(declaration.number()).javaType();
  }
}
