package dev.savegraph.integration.dormant;

import static dev.savegraph.integration.dormant.DormantAddOnTest.KEEPING;
import static dev.savegraph.integration.dormant.ModdedSave.find;
import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.dynamic.DynamicFields;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.DynamicStruct;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.convert.Converter;
import dev.savegraph.internal.file.DescriptorCache;
import dev.savegraph.internal.file.Descriptors;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.internal.file.SaveWriter;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import village.Item;
import village.Job;
import village.Person;
import village.Stack;
import village.World;

/**
 * An older build plays the save of a newer one for some sessions. The model is the newer build's
 * own graph, which gets the same edits.
 */
class NewerBuildTest {
  private Random random;
  private DynamicGraph model;
  private int nextKey = 1000;

  @Property(tries = 200, seed = "19")
  void theNewerBuildFindsItsDataAsIfItHadMadeTheEditsItself(@ForAll long seed) {
    random = new Random(seed);
    model = new NewerBuild(random).graph;
    byte[] file = model.toBytes();
    for (int session = 0; session < 3; session++) {
      World world = KEEPING.fromBytes(file, World.class);
      // One edit of a collection a session, since several could leave a place open to doubt.
      for (Person person : List.copyOf(world.people)) {
        edit(person, find(model, "Person", person.name));
      }
      editPeople(world);
      file = KEEPING.toBytes(world);
      assertThat(spell(asNewer(file))).isEqualTo(spell(DynamicGraph.open(model.toBytes())));
    }
  }

  /** Converts a save as the newer build's load would. */
  private DynamicGraph asNewer(byte[] save) {
    SaveFile file = new SaveFile(save);
    Budget budget = Budget.withinHeap();
    Layouts newer = new Layouts(model.schema());
    ColumnGraph stored = file.graph(Descriptors.of(file), budget);
    ColumnGraph graph = Converter.convert(stored, newer, false, new ArrayList<>(), budget);
    String descriptors = new DescriptorCache(newer).describe(graph);
    return DynamicGraph.open(
        SaveWriter.write(graph, descriptors, file.summary(), List.of(), false, budget.room()));
  }

  private void editPeople(World world) {
    if (random.nextBoolean()) {
      Person person = new Person();
      person.name = "P" + nextKey++;
      world.people.add(person);
      model.root().getList("people").add(model.create("Person").set("name", person.name));
    } else if (!world.people.isEmpty()) {
      Person gone = world.people.remove(random.nextInt(world.people.size()));
      List<Item> held = new ArrayList<>(gone.items);
      held.addAll(gone.prices.values());
      gone.stacks.forEach(stack -> held.add(stack.item()));
      if (gone.hand != null) {
        held.add(gone.hand);
      }
      held.forEach(this::delete);
      find(model, "Person", gone.name).delete();
    }
  }

  private void edit(Person person, DynamicObject twin) {
    List<Object> items = twin.getList("items");
    switch (random.nextInt(4)) {
      case 0 -> items.add(add(person.items, person.items.size()));
      case 1 -> {
        if (!person.items.isEmpty()) {
          delete(person.items.remove(random.nextInt(person.items.size())));
        }
      }
      case 2 -> {
        if (!person.items.isEmpty()) {
          int at = random.nextInt(person.items.size());
          int before = at == 0 ? 0 : items.indexOf(twinOf(person.items.get(at)));
          items.add(before, add(person.items, at));
        }
      }
      default -> person.items.forEach(item -> twinOf(item).set("name", item.name += "!"));
    }
    if (random.nextInt(3) == 0) {
      person.job = Job.SMITH;
      twin.set("job", "SMITH");
    }
    if (random.nextInt(3) == 0 && person.prices.containsKey("price1")) {
      delete(person.prices.remove("price1"));
    } else if (random.nextBoolean()) {
      List<Item> added = new ArrayList<>();
      twin.getMap("prices").put("new" + nextKey, add(added, 0));
      person.prices.put("new" + added.get(0).id, added.get(0));
    }
    if (!person.stacks.isEmpty() && random.nextBoolean()) {
      int at = random.nextInt(person.stacks.size());
      Stack changed = new Stack(person.stacks.get(at).item(), random.nextInt());
      person.stacks.set(at, changed);
      twin.getList("stacks")
          .replaceAll(
              it ->
                  ((DynamicStruct) it).get("item") == twinOf(changed.item())
                      ? ((DynamicStruct) it).with("count", changed.count())
                      : it);
    }
  }

  /** Adds a new item, and returns its twin in the model. */
  private DynamicObject add(List<Item> items, int position) {
    items.add(position, DormantAddOnTest.item(nextKey));
    return model.create("Item").set("id", nextKey++);
  }

  private DynamicObject twinOf(Item item) {
    return find(model, "Item", item.id);
  }

  private void delete(Item item) {
    twinOf(item).delete();
  }

  /** Every field of every object, by the object's key. */
  private static Map<String, Object> spell(DynamicGraph graph) {
    Map<String, Object> objects = new TreeMap<>();
    graph.objects().forEach(it -> objects.put(name(it), fields(it, graph.schema())));
    return objects;
  }

  private static String name(DynamicObject object) {
    return object.typeName() + " " + object.key();
  }

  private static Map<String, Object> fields(DynamicFields owner, Schema schema) {
    Map<String, Object> fields = new TreeMap<>();
    for (Composite level : TypeParts.levels(schema, (Composite) schema.find(owner.typeName()))) {
      level.fields().forEach(it -> fields.put(it.name(), spell(owner.get(it.name()), schema)));
    }
    return fields;
  }

  private static Object spell(Object value, Schema schema) {
    if (value instanceof DynamicObject object) {
      return name(object);
    } else if (value instanceof DynamicStruct struct) {
      return fields(struct, schema);
    } else if (value instanceof Object[] array) {
      return spell(Arrays.asList(array), schema);
    } else if (value instanceof List<?> list) {
      return list.stream().map(item -> spell(item, schema)).toList();
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(it -> List.of(spell(it.getKey(), schema), spell(it.getValue(), schema)))
          .toList();
    }
    return String.valueOf(value);
  }
}
