package dev.savegraph.integration.fuzz;

import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.DynamicStruct;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.integration.harness.Dice;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Small random saves of a schema. It needs no classes, so old versions serve as well. */
final class Sampler {
  private static final List<String> TEXTS = List.of("", "a", "Zoë", "cut \ud83d", "Aa", "BB");
  private static final List<Double> REALS = List.of(0.0, -0.0, 1.5, Double.NaN);
  private static final int OUTSIDE_KEY = 1000;

  private final Schema schema;
  private final Dice dice;
  private final DynamicGraph graph;
  private final List<DynamicObject> objects = new ArrayList<>();

  private Sampler(Schema schema, Dice dice) {
    this.schema = schema;
    this.dice = dice;
    graph = DynamicGraph.empty(schema);
  }

  static DynamicGraph sample(Schema schema, long seed) {
    Dice dice = new Dice(seed);
    for (int attempt = 1; ; attempt++) {
      try {
        DynamicGraph graph = new Sampler(schema, dice).fill();
        return DynamicGraph.open(graph.toBytes());
      } catch (InvalidGraphException e) {
        // By chance a key holds a weak reference, or equals another once it is stored.
        if (attempt == 100) {
          throw e;
        }
      }
    }
  }

  private DynamicGraph fill() {
    for (Declaration type : schema.declarations()) {
      int count = type instanceof ClassDef concrete && !concrete.isAbstract() ? dice.below(3) : 0;
      for (int i = 0; i < count; i++) {
        objects.add(graph.create(type.name()));
      }
    }
    for (int i = 0; i < objects.size(); i++) {
      for (ClassDef level : schema.lineage(schema.classDef(objects.get(i).typeName()))) {
        for (Field field : level.fields()) {
          objects
              .get(i)
              .set(field.name(), field.isKey() ? key(field, i) : value(field.declaredType()));
        }
      }
    }
    graph.roots().put("main", new ArrayList<>(objects));
    graph.roots().put("extra", any());
    if (dice.oneIn(2)) {
      graph.summary().put("title", "Day 1");
      graph.setThumbnail(new byte[] {1, 2, 3});
    }
    return graph;
  }

  private static Object key(Field field, int number) {
    return field.type() == Type.Builtin.STRING ? "key" + number : number;
  }

  /** Null also where there is no object to refer to. */
  private Object value(Type type) {
    if (type.isNullable() && dice.oneIn(3)) {
      return null;
    } else if (type instanceof Type.Maybe maybe) {
      return value(maybe.value());
    } else if (type instanceof Type.Scalar scalar) {
      return switch (scalar) {
        case BOOL -> dice.oneIn(2);
        case CHAR -> (char) dice.below(1 << 16);
        case FLOAT32, FLOAT64 -> dice.pick(REALS);
        default -> dice.below(4);
      };
    } else if (type instanceof Type.Builtin builtin) {
      return switch (builtin) {
        case STRING -> dice.pick(TEXTS);
        case BYTES -> new byte[dice.below(3)];
        case ANY -> any();
      };
    } else if (type instanceof Type.Sequence sequence) {
      List<Object> items = items(sequence.item());
      return sequence.kind() == Type.Sequence.Kind.SET ? new LinkedHashSet<>(items) : items;
    } else if (type instanceof Type.Mapping mapping) {
      Map<Object, Object> map = new LinkedHashMap<>();
      items(mapping.key()).forEach(key -> map.put(key, value(mapping.value())));
      return map;
    } else if (type instanceof Type.Struct named) {
      DynamicStruct struct = graph.struct(named.name());
      for (Field field : schema.structDef(named.name()).fields()) {
        struct = struct.with(field.name(), value(field.declaredType()));
      }
      return struct;
    } else if (type instanceof Type.Enumeration named) {
      return graph.constant(
          named.name(), dice.pick(schema.enumDef(named.name()).constants()).name());
    } else if (type instanceof Type.Reference reference) {
      return target(reference);
    }
    return new UUID(0, dice.below(9)).toString();
  }

  private List<Object> items(Type type) {
    List<Object> items = new ArrayList<>();
    for (int i = dice.below(4); i > 0; i--) {
      Object item = value(type);
      if (item != null || type instanceof Type.Maybe) {
        items.add(item);
      }
    }
    return items;
  }

  private Object target(Type.Reference type) {
    if (type.kind() == Type.Reference.Kind.LINK) {
      return graph.link(
          type.target(), key(schema.key(schema.classDef(type.target())), dice.below(9)));
    }
    List<DynamicObject> fitting = graph.all(type.target());
    if (fitting.isEmpty()) {
      return null;
    }
    DynamicObject target = dice.pick(fitting);
    if (type.kind() == Type.Reference.Kind.CROSSREF && dice.oneIn(3)) {
      Field key = schema.key(schema.classDef(target.typeName()));
      return graph.outside(target.typeName(), key(key, OUTSIDE_KEY + objects.indexOf(target)));
    }
    return target;
  }

  private Object any() {
    Declaration declared = dice.pick(schema.declarations());
    Type anything = new Type.Maybe(Type.Builtin.ANY);
    return switch (dice.below(8)) {
      case 0 -> value(new Type.Sequence(Type.Sequence.Kind.LIST, anything));
      case 1 -> value(new Type.Mapping(anything, Type.Builtin.STRING));
      case 2 -> dice.pick(List.of(true, 'c', (byte) 1, (short) 2, 3, 4L, 5f, "six", new byte[1]));
      case 3 -> dice.pick(REALS);
      default -> {
        if (declared instanceof StructDef) {
          yield value(new Type.Struct(declared.name()));
        } else if (declared instanceof EnumDef) {
          yield value(new Type.Enumeration(declared.name()));
        }
        yield objects.isEmpty() ? "nothing" : dice.pick(objects);
      }
    };
  }
}
