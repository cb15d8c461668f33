package dev.savegraph.internal.reflect.field;

import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.extern.ExternCodec;
import dev.savegraph.type.Type;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The type in the schema and the Java class of a field, or of an item in it at any depth. */
public final class ValueType {
  /** How a value of the type is saved and loaded. */
  public enum Kind {
    /** Its codec says all: a scalar, a string, an enum, a reference or an immutable struct. */
    LEAF,
    /** A reference to an interface that a lambda can implement. */
    CODE,
    /** A struct that can change, and so has an identity. */
    STRUCT,
    ANY,
    /** An array or {@code bytes}. */
    ARRAY,
    /** A list, queue or set. */
    COLLECTION,
    MAP,
    EXTERN
  }

  /** What an {@code any} holds, and all that lies in that. */
  static final ValueType ANYTHING =
      new ValueType(Kind.ANY, new Type.Maybe(Type.Builtin.ANY), Object.class, List.of());

  public final Kind kind;

  /** The type in the schema, without its {@code ?}. */
  public final Type type;

  public final boolean isOptional;

  /** The class that values here must have. */
  public final Class<?> javaClass;

  /** The items; or the keys and the values; or what an extern is stored as. */
  public final List<ValueType> parts;

  /** Of a collection or map. */
  public @Nullable CollectionRule rule;

  /** Whether only an adapter sees the value, so that neither its class nor its identity counts. */
  public boolean isInsideAdapter;

  /** Whether the value's identity does not count, as its type is {@code @copied} or immutable. */
  public boolean isCopied;

  private final boolean hasOnlyLeaves;

  // These are set when the codecs are made, which a schema that is being derived has none of.
  private @Nullable Codec codec;
  private @Nullable Codec optionalCodec;

  public ValueType(Kind kind, Type declared, Class<?> javaClass, List<ValueType> parts) {
    this.kind = kind;
    this.javaClass = javaClass;
    this.parts = parts;
    type = declared.withoutMaybe();
    isOptional = declared.isNullable();
    hasOnlyLeaves = !parts.isEmpty() && part(0).kind == Kind.LEAF && part(1).kind == Kind.LEAF;
  }

  /** {@code optionalCodec} reads the column with its {@code ?}. */
  public void link(Codec present, Codec optional) {
    codec = present;
    optionalCodec = optional;
  }

  /** Reads a value that is present. */
  public Codec codec() {
    return Objects.requireNonNull(codec);
  }

  public Codec optionalCodec() {
    return Objects.requireNonNull(optionalCodec);
  }

  public ExternCodec extern() {
    return (ExternCodec) codec();
  }

  /** The type of an item, or of a map's keys and values in turn. */
  public ValueType part(int position) {
    return parts.isEmpty() ? ANYTHING : parts.get(position & (parts.size() - 1));
  }

  public boolean isContainer() {
    return kind == Kind.COLLECTION || kind == Kind.MAP;
  }

  public boolean hasOnlyLeaves() {
    return hasOnlyLeaves;
  }

  /** Whether this is an array of scalars, which is copied as a whole. */
  public boolean isPrimitiveArray() {
    return kind == Kind.ARRAY && javaClass.getComponentType().isPrimitive();
  }

  /** Whether a value here is an object of the save. */
  public boolean holdsObject() {
    return kind == Kind.ANY
        || (type instanceof Type.Reference to && to.kind() == Type.Reference.Kind.STRONG);
  }
}
