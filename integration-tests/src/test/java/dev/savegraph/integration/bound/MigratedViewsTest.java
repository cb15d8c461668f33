package dev.savegraph.integration.bound;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveFormat;
import dev.savegraph.dynamic.Migration;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The views of a map follow what a step does to it, and stay its views. */
@SuppressWarnings("UnusedNestedClass") // The schema names it.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class MigratedViewsTest {
  @AutoClose private final Formats formats = new Formats(MigratedViewsTest.class);
  private byte[] save;
  private SaveFormat later;

  private static class Shop {
    Map<String, Integer> prices;
    Set<String> goods;
    Collection<Integer> amounts;
    Map<String, Integer> backwards;
  }

  private static final class Stall extends Shop {}

  @BeforeAll
  void build() throws SchemaException {
    String types =
        """
        #class Stall : Shop {}
        #class Shop {
          prices: map<string, int32>?; goods: set<string>?; amounts: list<int32>?;
          backwards: map<string, int32>?;
        }
        """;
    TreeMap<String, Integer> prices = new TreeMap<>(Map.of("oil", 3));
    Shop shop = new Shop();
    shop.prices = prices;
    shop.goods = Collections.unmodifiableSet(prices.keySet());
    shop.amounts = prices.values();
    shop.backwards = prices.descendingMap();
    save = formats.of(types).toBytes(shop);
    later = formats.of("migration Salt; " + types);
  }

  private Shop migrated(Migration step) {
    Shop shop = later.withMigration("Salt", step).read(save).get("main", Shop.class);
    shop.prices.put("tea", 9);
    return shop;
  }

  @Test
  void theyShowTheEntriesThatAStepAdds() {
    Shop shop =
        migrated(
            graph -> {
              assertThat(graph.root().getSet("goods")).containsExactly("oil");
              graph.root().getMap("prices").put("salt", 1);
              assertThat(graph.root().getList("amounts")).containsExactly(3, 1);
              graph.root().changeClass("Stall");
            });

    assertThat(shop.goods).containsExactly("oil", "salt", "tea");
    assertThat(shop.amounts).containsExactly(3, 1, 9);
    assertThat(shop.backwards.keySet()).containsExactly("tea", "salt", "oil");
  }

  @Test
  void theyFollowAMapIntoAnotherField() throws SchemaException {
    String shop = "@ignore(\"amounts\", %s) #class Shop { goods: set<string>?; %s }";
    Shop before = new Shop();
    before.prices = new TreeMap<>(Map.of("oil", 3));
    before.goods = before.prices.keySet();
    try (Formats own = new Formats(MigratedViewsTest.class)) {
      byte[] saved =
          own.of(shop.formatted("\"backwards\"", "prices: map<string, int32>?;")).toBytes(before);
      String moved = "backwards: map<string, int32>?; removed prices;";

      Shop after =
          own.of("migration Move; " + shop.formatted("\"prices\"", moved))
              .withMigration(
                  "Move",
                  graph -> {
                    graph.root().set("backwards", graph.root().get("prices"));
                    graph.root().getMap("backwards").put("salt", 1);
                  })
              .fromBytes(saved, Shop.class);

      after.backwards.put("tea", 9);
      assertThat(after.goods).containsExactly("oil", "salt", "tea");
    }
  }

  @Test
  void oneThatAStepEditsOrSetsIsAValueOfItsOwn() {
    Shop shop =
        migrated(
            graph -> {
              graph.root().getList("amounts").add(5);
              graph.root().set("goods", Set.of("rope"));
              graph.root().getMap("prices").put("salt", 1);
            });

    assertThat(shop.goods).containsExactly("rope");
    assertThat(shop.amounts).containsExactly(3, 5);
  }
}
