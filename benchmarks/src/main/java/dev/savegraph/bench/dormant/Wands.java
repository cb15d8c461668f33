package dev.savegraph.bench.dormant;

import dev.savegraph.SaveFormat;
import dev.savegraph.bench.dormant.coven.CovenSchema;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.internal.access.SchemaAccess;
import java.util.ArrayList;
import java.util.List;

/** Saves with wands, which one format knows and the other keeps dormant. */
public final class Wands {
  public static final SaveFormat KNOWING = CovenSchema.FORMAT;
  public static final SaveFormat KEEPING = PartySchema.FORMAT.withUnknownDataKept();

  private Wands() {}

  /**
   * A save for one of the formats, in which so many people share the wands. Unless each has a
   * hundred or more, an ordinary item lies before each wand, so that a save must find the wand's
   * place among those.
   */
  public static byte[] save(SaveFormat format, int wands, int people) {
    DynamicGraph graph =
        DynamicGraph.empty(
            SchemaAccess.create(
                format.schema().name(), 1, KNOWING.schema().declarations(), List.of()));
    List<DynamicObject> all = new ArrayList<>();
    int each = wands / people;
    for (int p = 0, id = 0; p < people; p++) {
      DynamicObject person =
          graph.create("Person").set("id", p).set("name", "Person " + p).set("mana", p % 100);
      List<DynamicObject> items = new ArrayList<>();
      for (int i = 0; i < each; i++) {
        if (each < 100) {
          items.add(item(graph, "Item", id++));
        }
        items.add(item(graph, "Wand", id++).set("charges", i).set("owner", person));
      }
      all.add(person.set("items", items));
    }
    graph.roots().put("main", graph.create("World").set("people", all));
    return graph.toBytes();
  }

  private static DynamicObject item(DynamicGraph graph, String type, int id) {
    return graph.create(type).set("id", id).set("name", type + " " + id % 500);
  }
}
