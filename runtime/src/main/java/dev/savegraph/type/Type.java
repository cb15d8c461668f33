package dev.savegraph.type;

import dev.savegraph.internal.access.SchemaAccess;
import java.util.List;
import java.util.Locale;

/** The type of a field or of a part of one. {@code toString} spells it as a schema does. */
public sealed interface Type {
  /** This type with every {@link Extern} in it replaced by what it is stored as. */
  default Type stored() {
    return this;
  }

  /** {@code T} for a {@code T?}, and any other type as it is. */
  default Type withoutMaybe() {
    return this;
  }

  /** Whether a field of this type may hold null. */
  default boolean isNullable() {
    return false;
  }

  /** A value of fixed width. */
  enum Scalar implements Type {
    BOOL,
    CHAR,
    INT8,
    INT16,
    INT32,
    INT64,
    UINT8,
    UINT16,
    UINT32,
    UINT64,
    FLOAT32,
    FLOAT64;

    public boolean isInteger() {
      return compareTo(INT8) >= 0 && compareTo(UINT64) <= 0;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The other types that a single word names. */
  enum Builtin implements Type {
    STRING,
    BYTES,
    ANY;

    static {
      SchemaAccess.provide(new SchemaInternals());
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** {@code T?}: a value or null. */
  record Maybe(Type value) implements Type {
    @Override
    public Type stored() {
      return new Maybe(value.stored());
    }

    @Override
    public Type withoutMaybe() {
      return value;
    }

    @Override
    public boolean isNullable() {
      return true;
    }

    @Override
    public String toString() {
      return value + "?";
    }
  }

  /** Items in an order. */
  record Sequence(Sequence.Kind kind, Type item) implements Type {
    /** What holds the items in memory. */
    public enum Kind {
      LIST,
      QUEUE,
      SET,
      ARRAY;

      @Override
      public String toString() {
        return name().toLowerCase(Locale.ROOT);
      }
    }

    @Override
    public Type stored() {
      return new Sequence(kind, item.stored());
    }

    @Override
    public String toString() {
      return kind + "<" + item + ">";
    }
  }

  /** {@code map<K, V>}: entries in an order. */
  record Mapping(Type key, Type value) implements Type {
    @Override
    public Type stored() {
      return new Mapping(key.stored(), value.stored());
    }

    @Override
    public String toString() {
      return "map<" + key + ", " + value + ">";
    }
  }

  /** A reference to an object of the class or interface named {@code target}. */
  record Reference(Reference.Kind kind, String target) implements Type {
    /** What happens to the target on saving. Only a strong reference puts it in the save. */
    public enum Kind {
      STRONG,
      CROSSREF,
      WEAK,
      LINK
    }

    @Override
    public boolean isNullable() {
      return kind == Reference.Kind.WEAK;
    }

    @Override
    public String toString() {
      return kind == Reference.Kind.STRONG
          ? target
          : kind.name().toLowerCase(Locale.ROOT) + "<" + target + ">";
    }
  }

  /** A value of the {@link StructDef} of this name. */
  record Struct(String name) implements Type {
    @Override
    public String toString() {
      return name;
    }
  }

  /** A constant of the {@link EnumDef} of this name. */
  record Enumeration(String name) implements Type {
    @Override
    public String toString() {
      return name;
    }
  }

  /**
   * An outside Java type that an adapter turns into {@code storedAs}, in which the arguments are
   * already substituted. Files and locks never hold one.
   */
  record Extern(String name, List<Type> arguments, Type storedAs) implements Type {
    public Extern {
      arguments = List.copyOf(arguments);
    }

    @Override
    public Type stored() {
      return storedAs.stored();
    }

    @Override
    public String toString() {
      String listed = arguments.toString();
      return arguments.isEmpty()
          ? name
          : name + "<" + listed.substring(1, listed.length() - 1) + ">";
    }
  }
}
