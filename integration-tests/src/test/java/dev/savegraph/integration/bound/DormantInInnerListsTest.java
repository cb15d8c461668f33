package dev.savegraph.integration.bound;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.error.Loss;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** A list within a collection has no identity in a save, yet keeps its dormant items. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DormantInInnerListsTest {
  @AutoClose private final Formats formats = new Formats(DormantInInnerListsTest.class);
  private SaveFormat unmodded;
  private SaveFormat modded;

  private static class Item {
    String name;

    @Override
    public String toString() {
      return name;
    }
  }

  private static final class Wand extends Item {}

  private static final class Hero {
    List<List<Item>> pages = new ArrayList<>();
    Map<String, List<Item>> bags = new LinkedHashMap<>();
  }

  @BeforeAll
  void build() throws SchemaException {
    String types =
        """
        #class Item { name: string; }
        #class Hero { pages: list<list<Item>>; bags: map<string, list<Item>>; }
        """;
    unmodded = formats.of(types).withUnknownDataKept();
    modded = formats.of(types + "#class Wand : Item {}");
  }

  private static List<Item> page(String... names) {
    List<Item> page = new ArrayList<>();
    for (String name : names) {
      Item item = name.equals("wand") ? new Wand() : new Item();
      item.name = name;
      page.add(item);
    }
    return page;
  }

  private SaveData playedWithoutTheMod(Consumer<Hero> play) {
    Hero hero = new Hero();
    hero.pages.addAll(List.of(page("rope"), page("axe", "wand"), page()));
    hero.bags.put("old", page("map", "wand"));
    Hero loaded = unmodded.fromBytes(modded.toBytes(hero), Hero.class);
    play.accept(loaded);
    return modded.read(unmodded.toBytes(loaded));
  }

  private Hero played(Consumer<Hero> play) {
    SaveData data = playedWithoutTheMod(play);
    assertThat(data.losses()).isEmpty();
    return data.get("main", Hero.class);
  }

  /** The program has added to the page that has the wand, and then does this. */
  private List<List<Item>> pagesAfter(Consumer<List<List<Item>>> edit) {
    return played(
            hero -> {
              hero.pages.get(1).addAll(page("oil"));
              edit.accept(hero.pages);
            })
        .pages;
  }

  @Test
  void aListChangesWhileOthersComeAndGo() {
    assertThat(pagesAfter(pages -> pages.add(page())))
        .hasToString("[[rope], [axe, wand, oil], [], []]");
    assertThat(pagesAfter(pages -> pages.add(1, page("gem"))))
        .hasToString("[[rope], [gem], [axe, wand, oil], []]");
    assertThat(pagesAfter(pages -> pages.remove(0))).hasToString("[[axe, wand, oil], []]");
    assertThat(pagesAfter(pages -> pages.add(0, pages.remove(1))))
        .hasToString("[[axe, wand, oil], [rope], []]");
  }

  @Test
  void aListGetsOtherItemsAndANewNeighbour() {
    Hero back =
        played(
            hero -> {
              hero.pages.get(1).set(0, page("oil").get(0));
              hero.pages.add(page());
            });

    assertThat(back.pages).hasToString("[[rope], [wand, oil], [], []]");
  }

  @Test
  void aListGetsAnotherKey() {
    assertThat(played(hero -> hero.bags.put("new", hero.bags.remove("old"))).bags)
        .hasToString("{new=[map, wand]}");
  }

  @Test
  void aRemovedListTakesItsItemsAlongAndThatIsReported() {
    SaveData data = playedWithoutTheMod(hero -> hero.pages.remove(1));

    assertThat(data.get("main", Hero.class).pages).hasToString("[[rope], []]");
    assertThat(data.losses()).extracting(Loss::what).containsExactly("Hero.pages");
  }
}
