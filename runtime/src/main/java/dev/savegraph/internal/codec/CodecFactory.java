package dev.savegraph.internal.codec;

import dev.savegraph.binding.EnumBinding;
import dev.savegraph.binding.FieldsBinding;
import dev.savegraph.binding.TypeBinding;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.lang.reflect.Array;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes the codec for each type of a schema. A subclass says where the bindings come from, and may
 * add codecs and checks of its own. Its monitor guards the making of codecs.
 */
public abstract class CodecFactory {
  protected final Layouts layouts;
  private final FormatCallbacks callbacks;

  private final Map<String, FieldsCodec> composites = new HashMap<>();
  private final Map<String, EnumCodec> enums = new HashMap<>();

  protected CodecFactory(Layouts layouts, FormatCallbacks callbacks) {
    this.layouts = layouts;
    this.callbacks = callbacks;
  }

  /** The binding of the declaration with this number. */
  protected abstract TypeBinding bind(int number);

  /** Whether only generated code fills the objects, so that a second thread may do it. */
  public boolean runsOnlyGeneratedCode() {
    return false;
  }

  /** What makes and fills the objects of a load, if more than their codecs is needed. */
  public @Nullable ObjectAssembler newBuilder(
      ColumnGraph graph, ClassModel[] models, ReadContext context) {
    return null;
  }

  /** Whether a load can make the objects of a class only after those that they refer to. */
  public boolean isMadeLate(ClassModel model) {
    return model.isConstructed;
  }

  /** The class that saves the objects of a Java class which the schema does not name. */
  protected @Nullable ClassDef standIn(Class<?> javaClass) {
    return null;
  }

  /** Runs when a save has read all its objects, and throws if it would not load faithfully. */
  public void finishSave(WriteContext context) {}

  /** Whether a value belongs to an extern type that a field of the schema uses. */
  public boolean isExtern(Object value) {
    return false;
  }

  /** What the adapter of an extern type stores for a value. */
  public @Nullable Object toStored(Type.Extern type, Object value) {
    throw noExterns(type);
  }

  /** The codec of an extern type, given the codec of what it is stored as. */
  protected Codec extern(Type.Extern type, Codec stored) {
    throw noExterns(type);
  }

  protected Class<?> externClass(Type.Extern type) {
    throw noExterns(type);
  }

  private static IllegalStateException noExterns(Type.Extern type) {
    return new IllegalStateException("this binding has no extern " + type.name());
  }

  /** {@code binding} is null for a box. */
  protected FieldsCodec newFieldsCodec(
      Composite type, @Nullable FieldsBinding binding, Layout.Table layout) {
    return new FieldsCodec(type, binding, this, layout);
  }

  /** The codec of a field that is no scalar, or of the value of a box. */
  protected Codec field(Type type, int position, @Nullable FieldsBinding owner) {
    return of(type);
  }

  /** What a set or map must know of the type of its keys. */
  protected KeyTraits keyTraits(Type key) {
    return new KeyTraits(layouts.of(key.stored()));
  }

  final synchronized FieldsCodec fields(Composite type) {
    FieldsCodec codec = composites.get(type.name());
    if (codec == null) {
      boolean isBox = type instanceof ClassDef def && Boxes.isBox(def);
      codec =
          isExtended(type)
              ? ExtendedFieldsCodec.of((ClassDef) type, this, callbacks)
              : newFieldsCodec(
                  type, isBox ? null : (FieldsBinding) bind(type.number()), layouts.of(type));
      composites.put(type.name(), codec);
    }
    return codec;
  }

  private boolean isExtended(Composite type) {
    for (int i = 0; !layouts.schema().addOns().isEmpty() && i < type.fields().size(); i++) {
      String addOn = NameSyntax.addOnOf(type.fields().get(i).name());
      if (addOn != null) {
        return callbacks.extension(addOn, (ClassDef) type) != null;
      }
    }
    return false;
  }

  protected final Codec of(Type type) {
    return of(type, type.isNullable());
  }

  /** {@code allowsNull} matters only to the types that are stored as an ID. */
  private Codec of(Type type, boolean allowsNull) {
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
      return new MapCodec(entry(map.key()), entry(map.value()), keyTraits(map.key()));
    } else if (type instanceof Type.Struct struct) {
      StructDef def = layouts.schema().structDef(struct.name());
      return new StructCodec(fields(def), javaClass(type));
    } else if (type instanceof Type.Enumeration enumeration) {
      return enumeration(layouts.schema().enumDef(enumeration.name()));
    }
    Type.Extern extern = (Type.Extern) type;
    return extern(extern, of(extern.storedAs(), allowsNull));
  }

  private Codec sequence(Type.Sequence type) {
    Type item = type.item();
    if (type.kind() == Type.Sequence.Kind.SET) {
      return new SetCodec(entry(item), keyTraits(item));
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

  final EnumCodec enumeration(EnumDef type) {
    EnumCodec codec = enums.get(type.name());
    if (codec == null) {
      codec = new EnumCodec(type, (EnumBinding) bind(type.number()));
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
      return externClass(extern);
    } else if (type instanceof Type.Reference reference) {
      return reference.kind() == Type.Reference.Kind.LINK
          ? callbacks.linkClass()
          : declaredClass(reference.target());
    }
    return declaredClass(type.toString());
  }

  private Class<?> declaredClass(String name) {
    Declaration declaration = layouts.schema().find(name);
    return declaration == null ? Object.class : bind(declaration.number()).javaType();
  }
}
