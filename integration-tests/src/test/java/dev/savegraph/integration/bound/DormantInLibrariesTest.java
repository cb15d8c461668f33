package dev.savegraph.integration.bound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.BinaryHeap;
import com.badlogic.gdx.utils.ObjectMap;
import dev.savegraph.SaveFormat;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.schema.diagnostic.SchemaException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** A dormant object is not left in a place whose meaning only the class that holds it knows. */
@SuppressWarnings("UnusedVariable")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DormantInLibrariesTest {
  @AutoClose private final Formats formats = new Formats(DormantInLibrariesTest.class);
  private SaveFormat older;
  private SaveFormat newer;

  private static final class Hero {
    Object bag;
  }

  private static final class Wand {
    Object bag;
  }

  private static final class Curse extends BinaryHeap.Node {
    Curse() {
      super(1);
    }
  }

  @BeforeAll
  void build() throws SchemaException {
    String types =
        """
        #class Hero { bag: any?; }
        @java("com.badlogic.gdx.utils.Array")
        class Array { items: array<any?>?; size: int32; ordered: bool; }
        @java("com.badlogic.gdx.utils.ObjectMap")
        @adapter("dev.savegraph.gdx.GdxAdapters.OBJECT_MAP") class ObjectMap {}
        @java("com.badlogic.gdx.utils.Array.ArrayIterable")
        class ArrayIterable { array: Array?; allowRemove: bool; }
        @java("com.badlogic.gdx.utils.BinaryHeap")
        class BinaryHeap { size: int32; nodes: array<Node?>?; isMaxHeap: bool; }
        @java("com.badlogic.gdx.utils.BinaryHeap.Node") class Node { value: float32; index: int32; }
        """;
    older = formats.of(types).withUnknownDataKept();
    newer = formats.of(types + "#class Wand { bag: any?; } #class Curse : Node {}");
  }

  private byte[] saveWith(Object bag) {
    Hero hero = new Hero();
    hero.bag = bag;
    return newer.toBytes(hero);
  }

  private static ObjectMap<String, Object> mapOf(Object value) {
    ObjectMap<String, Object> map = new ObjectMap<>();
    map.put("left", value);
    return map;
  }

  @Test
  void aLiveCollectionWithOneIsRefused() {
    assertThatThrownBy(() -> older.read(saveWith(mapOf(new Wand()))))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageContaining("the ObjectMap at Hero.bag has a dormant Wand");
    assertThatThrownBy(() -> older.read(saveWith(Array.<Object>with("rope", new Wand()))))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageContaining("the Array at Hero.bag has a dormant Wand in items");
  }

  @Test
  void aHeapIsNotLeftWithAGap() {
    BinaryHeap<Curse> heap = new BinaryHeap<>();
    heap.add(new Curse());

    assertThatThrownBy(() -> older.read(saveWith(heap)))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageContaining("the BinaryHeap at Hero.bag has a dormant Curse in nodes");
  }

  @Test
  void aDormantCollectionIsKept() {
    Wand wand = new Wand();
    wand.bag = mapOf(Array.<Object>with(wand));

    Hero back = newer.fromBytes(older.toBytes(older.read(saveWith(wand))), Hero.class);

    ObjectMap<?, ?> map = (ObjectMap<?, ?>) ((Wand) back.bag).bag;
    assertThat(((Array<?>) map.values().next()).first()).isSameAs(back.bag);
  }
}
