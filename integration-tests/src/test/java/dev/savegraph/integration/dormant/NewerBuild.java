package dev.savegraph.integration.dormant;

import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.DynamicStruct;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import village.VillageSchema;

/**
 * A later build of the village with random added classes, fields and constants, and a world of it.
 * Each person or item that the older build sees has one known holder, and added fields refer to
 * any.
 */
final class NewerBuild {
  private static final List<String> LEAVES =
      List.of("int32", "bool", "float64", "string", "Job", "Mood", "Spot", "Item?", "Person?");

  final DynamicGraph graph;
  private final Random random;
  private final Schema schema;
  private final List<String> itemClasses = new ArrayList<>(List.of("Item", "Item"));
  private final List<DynamicObject> made = new ArrayList<>();
  private int slot = 100;

  NewerBuild(Random random) {
    this.random = random;
    Schema older = VillageSchema.FORMAT.schema();
    schema = SchemaText.parse("Village", 1, SchemaText.print(older) + additions());
    graph = DynamicGraph.empty(schema);
    DynamicObject world = graph.create("World");
    graph.roots().put("main", world);
    made.add(world);
    for (int i = 1 + random.nextInt(4); i > 0; i--) {
      world.getList("people").add(person());
    }
    for (int i = 0; i < made.size(); i++) {
      DynamicObject object = made.get(i);
      for (ClassDef level : schema.lineage(schema.classDef(object.typeName()))) {
        for (Field field : level.fields()) {
          if (field.name().startsWith("added")) {
            object.set(field.name(), value(field.type()));
          }
        }
      }
    }
  }

  private String additions() {
    StringBuilder lines = new StringBuilder("enum Mood 200\nconstant Mood.CALM 0\n");
    lines.append("constant Mood.WILD 1\nstruct Spot 201\nfield Spot.x 0 int8\n");
    lines.append("field Spot.job 1 Job\nclass Wizard 202 base=Person\n");
    List<String> owners = new ArrayList<>(List.of("World", "Person", "Item", "Stack", "Wizard"));
    for (int i = random.nextInt(4); i > 0; i--) {
      lines.append("class Gear%d %d base=%s\n".formatted(i, 210 + i, pick(itemClasses)));
      itemClasses.add("Gear" + i);
      owners.add("Gear" + i);
    }
    for (int i = random.nextInt(3); i > 0; i--) {
      lines.append("constant Job.NEW%d %d\n".formatted(i, 1 + i));
    }
    for (int i = random.nextInt(10); i > 0; i--) {
      lines.append("field %s.added%d %d %s\n".formatted(pick(owners), i, slot++, type(0)));
    }
    return lines.toString();
  }

  private String type(int depth) {
    return switch (depth < 2 ? random.nextInt(7) : 6) {
      case 0 -> "list<" + type(depth + 1) + ">";
      case 1 -> "map<string," + type(depth + 1) + ">";
      case 2 -> "list<" + pick(List.of("Item", "Person", "any")) + ">";
      default -> pick(LEAVES);
    };
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private DynamicObject person() {
    DynamicObject person = graph.create(random.nextInt(4) == 0 ? "Wizard" : "Person");
    made.add(person.set("name", "P" + made.size()).set("job", value(new Type.Enumeration("Job"))));
    person.set("hand", random.nextBoolean() ? item() : null);
    for (int i = random.nextInt(6); i > 0; i--) {
      person.getList("items").add(item());
    }
    for (int i = random.nextInt(3); i > 0; i--) {
      person.getMap("prices").put("price" + i, item());
    }
    return person.set("stacks", random.ints(random.nextInt(3)).mapToObj(this::stack).toList());
  }

  private DynamicStruct stack(int count) {
    DynamicStruct stack = graph.struct("Stack").with("item", item()).with("count", count);
    for (Field field : schema.structDef("Stack").fields()) {
      if (field.name().startsWith("added")) {
        stack = stack.with(field.name(), value(field.type()));
      }
    }
    return stack;
  }

  private DynamicObject item() {
    DynamicObject item = graph.create(pick(itemClasses)).set("id", made.size());
    made.add(item);
    return item;
  }

  private Object value(Type type) {
    if (type instanceof Type.Maybe maybe) {
      return random.nextInt(4) == 0 ? null : value(maybe.value());
    } else if (type instanceof Type.Sequence list) {
      return random.ints(random.nextInt(3)).mapToObj(i -> value(list.item())).toList();
    } else if (type instanceof Type.Mapping map) {
      Map<String, Object> entries = new LinkedHashMap<>();
      random.ints(random.nextInt(3)).forEach(i -> entries.put("k" + i, value(map.value())));
      return entries;
    } else if (type instanceof Type.Enumeration it) {
      EnumDef.Constant constant = pick(schema.enumDef(it.name()).constants());
      return graph.constant(it.name(), constant.name());
    } else if (type instanceof Type.Struct) {
      Object job = value(new Type.Enumeration("Job"));
      return graph.struct("Spot").with("x", random.nextInt(100)).with("job", job);
    } else if (type instanceof Type.Reference it) {
      boolean isNew = it.target().equals("Item") && made.size() < 60 && random.nextInt(3) == 0;
      return isNew ? item() : pickOrMake(it.target());
    } else if (type == Type.Builtin.ANY) {
      return random.nextBoolean() ? pickOrMake("Item") : value(new Type.Enumeration("Job"));
    } else if (type == Type.Builtin.STRING) {
      return "text" + random.nextInt(9);
    }
    return type == Type.Scalar.BOOL ? (Object) random.nextBoolean() : (Object) random.nextInt();
  }

  private DynamicObject pickOrMake(String type) {
    List<DynamicObject> fitting = made.stream().filter(it -> it.is(type)).toList();
    return fitting.isEmpty() ? item() : pick(fitting);
  }
}
