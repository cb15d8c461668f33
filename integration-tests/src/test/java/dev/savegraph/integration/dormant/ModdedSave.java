package dev.savegraph.integration.dormant;

import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.type.AddOnDef;
import dev.savegraph.type.Schema;
import java.util.List;
import village.VillageSchema;

/** Builds saves of the village as a game with the add-ons Magic and Runes would write them. */
final class ModdedSave {
  private static final String ADDED =
      """
      field Person.Magic:mana +0 int32 default="10"
      field Person.Runes:rank +1 int32
      class Magic:Wand 49152 base=Item
      field Magic:Wand.owner 2 Person?
      field Magic:Wand.gem 3 Item?
      field Magic:Wand.maker 4 crossref<Person>?
      class Magic:Curse 49153 base=Item
      field Magic:Curse.victim 2 Person
      class Runes:Wand 49154 base=Item
      """;

  final DynamicGraph graph;
  final DynamicObject world;

  ModdedSave() {
    this(3);
  }

  ModdedSave(int magicVersion) {
    List<AddOnDef> addOns =
        List.of(
            new AddOnDef("Magic", magicVersion, List.of("Recharge"), "Village"),
            new AddOnDef("Runes", 1, List.of(), "Village"));
    Schema game = VillageSchema.FORMAT.schema();
    graph =
        DynamicGraph.empty(
            SchemaText.parse(game.name(), 1, game.steps(), addOns, SchemaText.print(game) + ADDED));
    world = graph.create("World");
    graph.roots().put("main", world);
  }

  DynamicObject person(String name, int mana, DynamicObject... items) {
    DynamicObject person = graph.create("Person").set("name", name).set("Magic:mana", mana);
    world.getList("people").add(person.set("items", List.of(items)));
    return person;
  }

  DynamicObject item(String type, int id) {
    return graph.create(type).set("id", id).set("name", type + " " + id);
  }

  DynamicObject item(int id) {
    return item("Item", id);
  }

  DynamicObject wand(int id) {
    return item("Magic:Wand", id);
  }

  byte[] toBytes() {
    return graph.toBytes();
  }

  static DynamicObject find(DynamicGraph graph, String type, Object key) {
    Object wanted = key instanceof Integer number ? (Object) number.longValue() : key;
    return graph.all(type).stream().filter(it -> wanted.equals(it.key())).findAny().orElse(null);
  }

  /** The keys of a person's items, in their order. */
  static List<Integer> itemsOf(DynamicGraph graph, String person) {
    return find(graph, "Person", person).getList("items").stream()
        .map(item -> ((DynamicObject) item).getInt("id"))
        .toList();
  }
}
