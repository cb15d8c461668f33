package dev.savegraph.integration.evolution;

import dev.savegraph.integration.evolution.Draft.Shape;
import dev.savegraph.integration.evolution.Draft.Thing;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;

/**
 * Random objects of a draft, and what they should be under any later one. Values are plain data: a
 * number is a {@link BigDecimal} of any width, a collection is a list, a map's entry is a list of
 * two, and an object or a struct is a map by the names of its fields.
 */
final class World {
  /** The object that is the root of this name. */
  record Ref(String root) {}

  record Outside(String type, Object key) {}

  /** A value in an {@code any}; {@code type} is the name of its box without the {@code $}. */
  record Box(String type, Object value) {}

  record Instance(String type, Map<String, Object> fields) {}

  private static final Object GONE = new Object();
  private static final Shape ANY_LIST = Shape.of("list", Shape.of("?", Shape.of("any")));

  /** By the names of their roots. */
  final Map<String, Instance> objects = new TreeMap<>();

  private final Draft first;
  private final Editor picker;
  private final Random random;
  private Draft last;

  World(Draft first, Random random) {
    this.first = first;
    this.random = random;
    picker = new Editor(random);
    for (Thing type : first.all("class")) {
      for (int count = type.isAbstract ? 0 : (random.nextInt(8) + 2) / 3; count > 0; count--) {
        objects.put("o" + objects.size(), new Instance(type.name, new TreeMap<>()));
      }
    }
    // Each family counts from 0, so families that come to share a key repeat it.
    Map<Thing, Integer> keysTaken = new HashMap<>();
    for (Instance object : objects.values()) {
      for (Thing field : first.fields(named(object.type))) {
        object.fields.put(
            field.name,
            field.isKey
                ? key(field, keysTaken.merge(field, 1, Integer::sum))
                : value(field.shape, 0));
      }
    }
  }

  private Thing named(String name) {
    return first.types.stream().filter(type -> type.name.equals(name)).findAny().orElse(null);
  }

  private static Object key(Thing field, int number) {
    return field.shape.is("string") ? "key " + number : number(number);
  }

  static BigDecimal number(Object value) {
    boolean isFloat = value instanceof Float || value instanceof Double;
    return (isFloat
            ? new BigDecimal(((Number) value).doubleValue())
            : new BigDecimal(value.toString()))
        .stripTrailingZeros();
  }

  private Object value(Shape shape, int depth) {
    return switch (shape.word()) {
      case "?" -> random.nextInt(3) == 0 ? null : value(shape.plain(), depth);
      case "bool" -> random.nextBoolean();
      case "string" -> "text " + random.nextInt(3);
      case "float32" -> number(random.nextFloat());
      case "float64" -> number(random.nextDouble());
      case "enum" -> picker.pick(first.type(shape.decl()).present()).name;
      case "struct" -> {
        Map<String, Object> fields = new TreeMap<>();
        first
            .type(shape.decl())
            .present()
            .forEach(it -> fields.put(it.name, value(it.shape, depth)));
        yield fields;
      }
      case "bytes" -> items(Shape.of("list", Shape.of("int8")), depth);
      case "list", "queue", "array", "set", "map" -> items(shape, depth);
      case "weak" -> random.nextBoolean() ? null : object(shape.decl());
      case "strong" -> object(shape.decl());
      case "crossref", "link" -> outsideOrNot(shape);
      case "any" ->
          depth > 1 || random.nextBoolean()
              ? new Ref(picker.pick(List.copyOf(objects.keySet())))
              : box(depth + 1);
      default -> integer(shape.word());
    };
  }

  /** Often 0 or an end of the range, so that values repeat and narrowing shows. */
  private Object integer(String type) {
    int bits = Integer.parseInt(type.replaceAll("[a-z]", ""));
    boolean isSigned = type.startsWith("int");
    BigInteger end = BigInteger.TWO.pow(isSigned ? bits - 1 : bits);
    return number(
        picker.pick(List.of(0, 1, end.subtract(BigInteger.ONE), isSigned ? end.negate() : 2)));
  }

  private Object items(Shape shape, int depth) {
    List<Object> items = new ArrayList<>();
    Set<Object> keys = new HashSet<>();
    for (int count = random.nextInt(4); count > 0; count--) {
      List<Object> entry = new ArrayList<>();
      boolean isCleared = false;
      for (Shape part : shape.parts()) {
        entry.add(value(part, depth));
        isCleared |= part.is("weak") && entry.get(entry.size() - 1) == null && !shape.is("array");
      }
      if (!isCleared && (!shape.is("set", "map") || keys.add(entry.get(0)))) {
        items.add(shape.is("map") ? entry : entry.get(0));
      }
    }
    return items;
  }

  private Object box(int depth) {
    if (random.nextInt(3) == 0) {
      return random.nextBoolean()
          ? new Box("int32", number(7))
          : new Box("list", value(ANY_LIST, depth));
    }
    Thing type = picker.pick(first.all("struct", "enum"));
    return new Box(type.name, value(new Shape(type.kind, type.id, List.of()), depth));
  }

  private Ref object(int target) {
    return new Ref(
        picker.pick(
            objects.keySet().stream()
                .filter(root -> first.isA(named(objects.get(root).type), target))
                .toList()));
  }

  private Object outsideOrNot(Shape shape) {
    Thing type =
        shape.is("link")
            ? first.type(shape.decl())
            : picker.pick(
                first.all("class").stream()
                    .filter(it -> !it.isAbstract && first.isA(it, shape.decl()))
                    .toList());
    return first.fields(type).stream()
        .filter(field -> field.isKey && (shape.is("link") || random.nextBoolean()))
        .<Object>map(field -> new Outside(type.name, key(field, 100 + random.nextInt(3))))
        .findAny()
        .orElseGet(() -> object(shape.decl()));
  }

  /** The objects that should load under a later draft. */
  Map<String, Instance> under(Draft later) {
    last = later;
    Map<String, Instance> expected = new TreeMap<>();
    objects.forEach(
        (root, object) -> {
          Thing now = successor(object.type);
          if (now != null) {
            expected.put(
                root, new Instance(now.name, fields(object.fields, named(object.type), now)));
          }
        });
    return expected;
  }

  private Thing successor(String typeName) {
    return last.type(named(typeName).id);
  }

  private Map<String, Object> fields(Map<?, ?> values, Thing old, Thing now) {
    Map<String, Object> fields = new TreeMap<>();
    for (Thing field : last.fields(now)) {
      Thing was = first.fields(old).stream().filter(it -> it.id == field.id).findAny().orElse(null);
      Object value =
          was == null ? initial(field) : loaded(values.get(was.name), was.shape, field.shape);
      fields.put(field.name, value == GONE ? null : value);
    }
    return fields;
  }

  private Object loaded(Object value, Shape oldShape, Shape newShape) {
    Shape old = oldShape.plain();
    Shape now = newShape.plain();
    if (value == null) {
      return null;
    } else if (value instanceof Ref ref) {
      return successor(objects.get(ref.root).type) == null ? GONE : ref;
    } else if (value instanceof Outside outside) {
      Thing type = now.is("link") ? last.type(now.decl()) : successor(outside.type);
      return type == null ? GONE : new Outside(type.name, outside.key);
    } else if (value instanceof Box box) {
      return loadedBox(box);
    } else if (value instanceof Map<?, ?> fields) {
      return fields(fields, first.type(old.decl()), last.type(now.decl()));
    } else if (value instanceof List<?> items && !old.is("bytes")) {
      return loadedItems(items, old, now);
    } else if (old.is("enum")) {
      Thing type = last.type(old.decl());
      Thing was =
          first.type(old.decl()).members.stream()
              .filter(it -> it.name.equals(value))
              .findAny()
              .orElseThrow();
      Thing constant = type.member(was.id);
      return (constant.isRemoved ? type.member(constant.other) : constant).name;
    }
    return value;
  }

  private Object loadedBox(Box box) {
    Thing type = named(box.type);
    if (type == null) {
      return box.type.equals("list") ? new Box("list", loaded(box.value, ANY_LIST, ANY_LIST)) : box;
    }
    Shape shape = new Shape(type.kind, type.id, List.of());
    Thing now = last.type(type.id);
    return now == null ? GONE : new Box(now.name, loaded(box.value, shape, shape));
  }

  private List<Object> loadedItems(List<?> items, Shape old, Shape now) {
    List<Object> kept = new ArrayList<>();
    Set<Object> keys = new HashSet<>();
    for (Object item : items) {
      List<Object> entry = new ArrayList<>();
      for (int i = 0; i < now.parts().size(); i++) {
        Shape part = now.parts().get(i);
        Object value =
            loaded(now.is("map") ? ((List<?>) item).get(i) : item, old.parts().get(i), part);
        boolean isKey = i == 0 && now.is("set", "map");
        boolean takesNull = !isKey && (part.is("?") || (part.is("weak") && now.is("array")));
        entry.add(value == GONE && takesNull ? null : value);
      }
      if (!entry.contains(GONE)) {
        if (now.is("set", "map") && !keys.add(entry.get(0))) {
          throw new AssertionError("two keys have become " + entry.get(0));
        }
        kept.add(now.is("map") ? entry : entry.get(0));
      }
    }
    return kept;
  }

  private Object initial(Thing field) {
    Object stated = Draft.statedDefault(field);
    if (stated != null) {
      return stated instanceof String ? stated : number(stated);
    }
    return switch (field.shape.word()) {
      case "?", "weak" -> null;
      case "bool" -> false;
      case "string" -> "";
      case "bytes", "list", "queue", "array", "set", "map" -> List.of();
      case "enum" -> last.type(field.shape.decl()).present().get(0).name;
      case "struct" -> fields(Map.of(), new Thing(0, "struct", ""), last.type(field.shape.decl()));
      case "strong", "crossref", "link", "any" ->
          throw new AssertionError(field.name + " has no value");
      default -> number(0);
    };
  }
}
