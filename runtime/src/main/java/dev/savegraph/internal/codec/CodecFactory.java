package dev.savegraph.internal.codec;

import dev.savegraph.internal.reflect.ConstantCheck;
import dev.savegraph.internal.reflect.ExistingFieldCustomizer;
import dev.savegraph.internal.reflect.FormatCheck;
import dev.savegraph.internal.save.Capture;
import dev.savegraph.binding.EnumBinding;
import dev.savegraph.binding.FieldsBinding;
import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.binding.TypeBinding;
import dev.savegraph.internal.reflect.ReflectedSchema;
import dev.savegraph.internal.reflect.JavaValueType;
import dev.savegraph.internal.reflect.ReflectedBinding;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the codec for a type. Not thread-safe: {@link Bindings} guards it. */
final class CodecFactory {
  private SchemaBinding binding;
  private final Layouts layouts;
  private final FormatCallbacks host;
  private final Map<String, FieldsCodec> composites = new HashMap<>();
  private final Map<String, Codec> enums = new HashMap<>();

  /** Null if all types are generated. */
  private @Nullable ReflectedSchema bound;

  CodecFactory(SchemaBinding binding, Layouts layouts, FormatCallbacks host) {
    this.binding = binding;
    this.layouts = layouts;
    this.host = host;
  }

  /** Completes the binding, once and before any class is met. */
  void bindExisting() {
    bound = FormatCheck.check(binding, host);
    binding = ExistingFieldCustomizer.asBinding(bound);
  }

  TypeBinding bind(Declaration type) {
    return binding.bind(type.number());
  }

  FormatCallbacks.Conversion conversion(Type.Extern extern) {
    Class<?> javaClass = binding.externClass(extern.name());
    return Objects.requireNonNull(host.conversion(javaClass, extern.storedAs()));
  }

  /** Whether a value belongs to an extern that a field of the schema uses. */
  boolean isExtern(Object value) {
    if (bound != null) {
      for (Type.Extern extern : bound.externs()) {
        if (bound.externClass(extern.name()).isInstance(value)) {
          return true;
        }
      }
    }
    return false;
  }

  void checkConstants(Capture capture, Collection<?> roots) {
    if (bound != null) {
      ConstantCheck.run(bound.constants(), capture, roots);
    }
  }

  boolean hasRecords() {
    return bound != null && bound.hasRecords();
  }

  FieldsCodec fields(Composite type) {
    FieldsCodec codec = composites.get(type.name());
    if (codec == null) {
      boolean isBox = type instanceof ClassDef def && Boxes.isBox(def);
      FieldsBinding fields = isBox ? null : (FieldsBinding) binding.bind(type.number());
      codec =
          bound != null && fields instanceof ReflectedBinding
              ? ExistingFieldCustomizer.fields(type, fields, this, layouts.of(type), bound)
              : new FieldsCodec(type, fields, this, layouts.of(type));
      composites.put(type.name(), codec);
    }
    return codec;
  }

  /** The codec of a field that is no scalar, or of the value of a box. */
  Codec field(Composite owner, int position, @Nullable FieldsBinding fields) {
    Type type = owner.fields().get(position).declaredType();
    return bound != null && fields instanceof ReflectedBinding reflected
        ? ExistingFieldCustomizer.field(type, reflected.members().field(position), this)
        : of(type);
  }

  Codec of(Type type) {
    return of(type, type.isNullable(), null);
  }

  /**
   * {@code allowsNull} matters to the types that are stored as an ID. Only the values in the fields
   * of existing types have a {@code slot}.
   */
  Codec of(Type type, boolean allowsNull, @Nullable JavaValueType slot) {
    Codec codec = unguarded(type, allowsNull, slot);
    return slot == null || bound == null ? codec : ExistingFieldCustomizer.guard(codec, type, slot, bound);
  }

  private Codec unguarded(Type type, boolean allowsNull, @Nullable JavaValueType slot) {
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
          ? of(maybe.value(), true, part(slot, 0))
          : new MaybeCodec(of(maybe.value(), false, part(slot, 0)));
    } else if (type instanceof Type.Sequence sequence) {
      return sequence(sequence, slot);
    } else if (type instanceof Type.Mapping map) {
      return new MapCodec(
          entry(map.key(), part(slot, 0)),
          entry(map.value(), part(slot, 1)),
          traits(map.key(), slot));
    } else if (type instanceof Type.Struct struct) {
      StructDef def = layouts.schema().structDef(struct.name());
      return new StructCodec(fields(def), javaClass(type));
    } else if (type instanceof Type.Enumeration enumeration) {
      return enumeration(layouts.schema().enumDef(enumeration.name()));
    }
    Type.Extern extern = (Type.Extern) type;
    Codec stored = of(extern.storedAs(), allowsNull, part(slot, 0));
    return ExistingFieldCustomizer.extern(extern, stored, this, Objects.requireNonNull(bound));
  }

  private Codec sequence(Type.Sequence type, @Nullable JavaValueType slot) {
    Type item = type.item();
    if (type.kind() == Type.Sequence.Kind.SET) {
      return new SetCodec(entry(item, part(slot, 0)), traits(item, slot));
    } else if (type.kind() != Type.Sequence.Kind.ARRAY) {
      return new ListCodec(entry(item, part(slot, 0)), type.kind() == Type.Sequence.Kind.QUEUE);
    } else if (item instanceof Type.Scalar) {
      return new PrimitiveArrayCodec(component(item));
    }
    Class<?> declared = slot == null ? null : slot.javaClass().getComponentType();
    return new ObjectArrayCodec(
        of(item, item.isNullable(), part(slot, 0)), declared == null ? component(item) : declared);
  }

  /** A weak entry that loses its target is dropped, so none is ever null. */
  private Codec entry(Type type, @Nullable JavaValueType slot) {
    return of(type, type instanceof Type.Maybe, slot);
  }

  private static @Nullable JavaValueType part(@Nullable JavaValueType slot, int position) {
    return slot == null ? null : slot.parts().get(position);
  }

  private KeyTraits traits(Type key, @Nullable JavaValueType collection) {
    KeyTraits traits = new KeyTraits(layouts.of(key.stored()));
    if (bound != null) {
      boolean isHeld = collection != null && collection.rule() != null;
      ExistingFieldCustomizer.inspectKey(traits, key, this, bound, isHeld);
    }
    return traits;
  }

  private Codec enumeration(EnumDef type) {
    Codec codec = enums.get(type.name());
    if (codec == null) {
      codec = new EnumCodec(type, (EnumBinding) binding.bind(type.number()));
      enums.put(type.name(), codec);
    }
    return codec;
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
      return binding.externClass(extern.name());
    } else if (type instanceof Type.Reference reference) {
      return reference.kind() == Type.Reference.Kind.LINK
          ? host.linkClass()
          : declaredClass(reference.target());
    }
    return declaredClass(type.toString());
  }

  private Class<?> declaredClass(String name) {
    Declaration declaration = layouts.schema().find(name);
    return declaration == null ? Object.class : binding.bind(declaration.number()).javaType();
  }
}
