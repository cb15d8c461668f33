package dev.savegraph.internal.reflect;

import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.extern.ExternCodec;
import dev.savegraph.type.Type;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A place for a value in a field of an existing type: the field, or an item at any depth. */
final class Place {
  enum Kind {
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
  static final Place ANYTHING =
      new Place(Kind.ANY, new Type.Maybe(Type.Builtin.ANY), Object.class, List.of());

  final Kind kind;

  /** The type in the schema, without its {@code ?}. */
  final Type type;

  final boolean isOptional;

  /** The class that values here must have. */
  final Class<?> javaClass;

  /** The items; or the keys and the values; or what an extern is stored as. */
  final List<Place> parts;

  /** Of a collection or map. */
  @Nullable CollectionRule rule;

  /** Whether only an adapter sees the value, so that neither its class nor its identity counts. */
  boolean isInsideAdapter;

  /** Whether the value's identity does not count, as its type is {@code @copied} or immutable. */
  boolean isCopied;

  private final boolean hasOnlyLeaves;

  // These are set when the codecs are made, which a schema that is being derived has none of.
  private @Nullable Codec codec;
  private @Nullable Codec optionalCodec;

  Place(Kind kind, Type declared, Class<?> javaClass, List<Place> parts) {
    this.kind = kind;
    this.javaClass = javaClass;
    this.parts = parts;
    type = declared.withoutMaybe();
    isOptional = declared.isNullable();
    hasOnlyLeaves = !parts.isEmpty() && part(0).kind == Kind.LEAF && part(1).kind == Kind.LEAF;
  }

  /** {@code optionalCodec} reads the column with its {@code ?}. */
  void link(Codec present, Codec optional) {
    codec = present;
    optionalCodec = optional;
  }

  /** Reads a value that is present. */
  Codec codec() {
    return Objects.requireNonNull(codec);
  }

  Codec optionalCodec() {
    return Objects.requireNonNull(optionalCodec);
  }

  ExternCodec extern() {
    return (ExternCodec) codec();
  }

  /** The place of an item, or of a map's keys and values in turn. */
  Place part(int position) {
    return parts.isEmpty() ? ANYTHING : parts.get(position & (parts.size() - 1));
  }

  boolean isContainer() {
    return kind == Kind.COLLECTION || kind == Kind.MAP;
  }

  boolean hasOnlyLeaves() {
    return hasOnlyLeaves;
  }

  /** Whether this is an array of scalars, which is copied as a whole. */
  boolean isPrimitiveArray() {
    return kind == Kind.ARRAY && javaClass.getComponentType().isPrimitive();
  }

  /** Whether a value here is an object of the save. */
  boolean holdsObject() {
    return kind == Kind.ANY
        || (type instanceof Type.Reference to && to.kind() == Type.Reference.Kind.STRONG);
  }
}
