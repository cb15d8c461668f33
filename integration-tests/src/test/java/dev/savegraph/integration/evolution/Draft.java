package dev.savegraph.integration.evolution;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A schema as its author thinks of it. Types and members have an identity apart from their names,
 * so what an old value should load as follows without any of the product's rules.
 */
final class Draft {
  /** A type expression. {@code decl} is the identity of the type that it names, or 0. */
  record Shape(String word, int decl, List<Shape> parts) {
    static Shape of(String word, Shape... parts) {
      return new Shape(word, 0, List.of(parts));
    }

    boolean is(String... words) {
      return List.of(words).contains(word);
    }

    boolean isReference() {
      return is("strong", "weak", "crossref", "link");
    }

    Shape plain() {
      return is("?") ? parts.get(0) : this;
    }

    boolean mentions(int id) {
      return decl == id || parts.stream().anyMatch(part -> part.mentions(id));
    }
  }

  /** A type, field or constant. Each kind uses only some of the properties. */
  static final class Thing {
    final int id;
    String kind;
    String name;
    List<String> former = new ArrayList<>();
    boolean isRemoved;
    boolean isAbstract;
    boolean isKey;

    /** The base of a class, or the replacement of a removed constant; 0 for none. */
    int other;

    Set<Integer> interfaces = new TreeSet<>();
    List<Thing> members = new ArrayList<>();
    Shape shape;

    /** Counts only for a number or a string. */
    int defaultValue;

    Thing(int id, String kind, String name) {
      this.id = id;
      this.kind = kind;
      this.name = name;
    }

    Thing copy() {
      Thing copy = new Thing(id, kind, name);
      copy.former.addAll(former);
      copy.isRemoved = isRemoved;
      copy.isAbstract = isAbstract;
      copy.isKey = isKey;
      copy.other = other;
      copy.interfaces.addAll(interfaces);
      members.forEach(member -> copy.members.add(member.copy()));
      copy.shape = shape;
      copy.defaultValue = defaultValue;
      return copy;
    }

    List<Thing> present() {
      return members.stream().filter(member -> !member.isRemoved).toList();
    }

    Thing member(int memberId) {
      return members.stream().filter(member -> member.id == memberId).findAny().orElse(null);
    }
  }

  final List<Thing> types = new ArrayList<>();

  Draft copy() {
    Draft copy = new Draft();
    types.forEach(type -> copy.types.add(type.copy()));
    return copy;
  }

  /** The type with this identity, unless it is gone or removed. */
  Thing type(int id) {
    return types.stream().filter(type -> type.id == id && !type.isRemoved).findAny().orElse(null);
  }

  List<Thing> all(String... kinds) {
    return types.stream().filter(it -> !it.isRemoved && List.of(kinds).contains(it.kind)).toList();
  }

  /** A type and then its bases. */
  List<Thing> lineage(Thing type) {
    return Stream.iterate(type, Objects::nonNull, level -> type(level.other)).toList();
  }

  /** The fields of a struct, or those of a class with the inherited ones. */
  List<Thing> fields(Thing type) {
    return lineage(type).stream().flatMap(level -> level.present().stream()).toList();
  }

  boolean isA(Thing type, int target) {
    return lineage(type).stream().anyMatch(it -> it.id == target || it.interfaces.contains(target));
  }

  String text(int version) {
    return types.stream()
        .map(this::declaration)
        .collect(joining("\n", "schema Game version " + version + ";\n", "\n"));
  }

  private String declaration(Thing type) {
    if (type.isRemoved || type.kind.equals("interface")) {
      return was(type) + (type.isRemoved ? "removed " : "interface ") + type.name + ";";
    }
    String parents =
        Stream.concat(Stream.of(type.other), type.interfaces.stream())
            .map(this::type)
            .filter(Objects::nonNull)
            .map(parent -> parent.name)
            .collect(joining(", "));
    return "%s%s%s %s%s { %s }"
        .formatted(
            was(type),
            type.isAbstract ? "abstract " : "",
            type.kind,
            type.name,
            parents.isEmpty() ? "" : " : " + parents,
            type.members.stream()
                .map(it -> was(it) + member(type, it) + ";")
                .collect(joining(" ")));
  }

  private String member(Thing owner, Thing member) {
    if (member.isRemoved) {
      Thing replacement = owner.member(member.other);
      return "removed " + member.name + (replacement == null ? "" : " -> " + replacement.name);
    } else if (member.shape == null) {
      return member.name;
    }
    Object value = statedDefault(member);
    return (member.isKey ? "key " : "")
        + (member.name + ": " + spell(member.shape))
        + (value == null ? "" : value instanceof String ? " = \"" + value + '"' : " = " + value);
  }

  static Object statedDefault(Thing field) {
    Shape type = field.shape.plain();
    if (field.defaultValue == 0 || field.isKey) {
      return null;
    } else if (type.is("string")) {
      return "default " + field.defaultValue;
    }
    return type.word.matches("(u?int|float)[0-9]+") ? field.defaultValue : null;
  }

  private String spell(Shape shape) {
    if (shape.decl != 0) {
      String name = type(shape.decl) == null ? "Missing" : type(shape.decl).name;
      return shape.is("weak", "crossref", "link") ? shape.word + "<" + name + ">" : name;
    } else if (shape.is("?")) {
      return spell(shape.plain()) + "?";
    }
    return shape.parts.isEmpty()
        ? shape.word
        : shape.parts.stream().map(this::spell).collect(joining(", ", shape.word + "<", ">"));
  }

  private static String was(Thing thing) {
    return thing.former.isEmpty()
        ? ""
        : thing.former.stream().collect(joining("\", \"", "@was(\"", "\") "));
  }
}
