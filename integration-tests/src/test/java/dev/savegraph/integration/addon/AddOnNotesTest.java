package dev.savegraph.integration.addon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveFormat;
import dev.savegraph.integration.addon.Studio.Release;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Vector;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A mod whose existing class extends one of the game, with side fields in both. */
@SuppressWarnings("JdkObsolete")
class AddOnNotesTest {
  private static SaveFormat game;
  private static SaveFormat modded;

  static class Item {
    List<String> marks;
  }

  static final class Wand extends Item {
    List<String> spells;
  }

  @SuppressWarnings("serial")
  static final class Scroll extends Item implements Serializable {
    transient int uses;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeInt(uses);
    }

    private void readObject(ObjectInputStream in) throws IOException {
      uses = in.readInt();
    }
  }

  static final class Shop {
    List<Item> items = new ArrayList<>();
    Map<Item, List<String>> buyers = new LinkedHashMap<>();
  }

  @BeforeAll
  static void build(@TempDir Path folder) throws Exception {
    Studio studio = new Studio(folder);
    Release town =
        studio.build(
            bound(
                """
                schema Town version 1;
                #class Item { marks: list<string>?; }
                #class Shop { items: list<Item>; buyers: map<Item, list<string>>; }
                """));
    String magic =
        "schema Magic version 1 extends Town; #class Wand : Item { spells: list<string>?; }"
            + " @serialized #class Scroll : Item {}";
    Running running = town.start();
    game = running.format();
    modded = game.withAddOn(studio.build(bound(magic), town).on(running).addOn());
  }

  private static String bound(String schema) {
    return schema.replaceAll(
        "#class (\\w+)", "@java(\"" + AddOnNotesTest.class.getName() + ".$1\") class $1");
  }

  @Test
  void aModThatWasOffFindsItsSharedCollection() {
    Wand wand = new Wand();
    wand.marks = wand.spells = new Vector<>(List.of("light"));
    Shop shop = new Shop();
    shop.items.add(wand);
    SaveFormat off = game.withUnknownDataKept();

    byte[] save = off.toBytes(off.fromBytes(modded.toBytes(shop), Shop.class));

    Wand back = (Wand) modded.fromBytes(save, Shop.class).items.get(0);
    assertThat(back.spells).isInstanceOf(Vector.class).isSameAs(back.marks);
  }

  @Test
  void aModThatWasOffFindsWhatItsClassWroteItself() {
    Scroll scroll = new Scroll();
    scroll.uses = 3;
    Shop shop = new Shop();
    shop.items.addAll(List.of(scroll, new Item()));
    SaveFormat off = game.withUnknownDataKept();

    byte[] save = off.toBytes(off.fromBytes(modded.toBytes(shop), Shop.class));

    assertThat(((Scroll) modded.fromBytes(save, Shop.class).items.get(0)).uses).isEqualTo(3);
    assertThat(game.withAddOnDropped("Magic").read(save).get("main", Shop.class).items).hasSize(1);
  }

  @Test
  void theEntriesBesideThoseOfADroppedModKeepTheirNotes() {
    Item item = new Item();
    item.marks = new Vector<>();
    Shop shop = new Shop();
    shop.items.add(item);
    shop.buyers.put(new Wand(), new ArrayList<>());
    shop.buyers.put(item, item.marks);

    Shop loaded = game.withAddOnDropped("Magic").read(modded.toBytes(shop)).get("main", Shop.class);

    assertThat(loaded.buyers).hasSize(1);
    assertThat(loaded.buyers.get(loaded.items.get(0))).isSameAs(loaded.items.get(0).marks);
  }
}
