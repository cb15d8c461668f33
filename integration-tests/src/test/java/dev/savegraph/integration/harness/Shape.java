package dev.savegraph.integration.harness;

import java.util.List;
import java.util.Locale;

/** A type of the schema language. It shares nothing with the model that is under test. */
public sealed interface Shape {
  /** As it is written in a schema. */
  String text();

  /** The types directly inside this one. */
  default List<Shape> parts() {
    return List.of();
  }

  default boolean isWeak() {
    return this instanceof Reference reference && reference.strength() == Strength.WEAK;
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** A type that is one keyword, and the class of its values. */
  enum Builtin implements Shape {
    BOOL(boolean.class),
    CHAR(char.class),
    INT8(byte.class),
    INT16(short.class),
    INT32(int.class),
    INT64(long.class),
    UINT8(int.class),
    UINT16(int.class),
    UINT32(long.class),
    UINT64(long.class),
    FLOAT32(float.class),
    FLOAT64(double.class),
    STRING(String.class),
    BYTES(byte[].class),
    ANY(Object.class);

    private final Class<?> javaType;

    Builtin(Class<?> javaType) {
      this.javaType = javaType;
    }

    public Class<?> javaType() {
      return javaType;
    }

    public boolean isInteger() {
      return name().contains("INT");
    }

    @Override
    public String text() {
      return word(this);
    }
  }

  /** A struct or an enum. */
  record Value(String name) implements Shape {
    @Override
    public String text() {
      return name;
    }
  }

  enum Strength {
    STRONG,
    CROSSREF,
    WEAK,
    LINK
  }

  record Reference(Strength strength, String target) implements Shape {
    @Override
    public String text() {
      return strength == Strength.STRONG ? target : word(strength) + "<" + target + ">";
    }
  }

  enum Kind {
    LIST,
    QUEUE,
    SET,
    ARRAY
  }

  record Sequence(Kind kind, Shape item) implements Shape {
    @Override
    public String text() {
      return word(kind) + "<" + item.text() + ">";
    }

    @Override
    public List<Shape> parts() {
      return List.of(item);
    }
  }

  record Mapping(Shape key, Shape value) implements Shape {
    @Override
    public String text() {
      return "map<" + key.text() + ", " + value.text() + ">";
    }

    @Override
    public List<Shape> parts() {
      return List.of(key, value);
    }
  }

  record Maybe(Shape value) implements Shape {
    @Override
    public String text() {
      return value.text() + "?";
    }

    @Override
    public List<Shape> parts() {
      return List.of(value);
    }
  }
}
