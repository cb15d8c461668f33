package dev.savegraph.integration.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.Factory;
import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.Stored;
import dev.savegraph.error.BindingException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FactoryTest extends Fixture {
  private int calls;

  private Node underParent(Stored stored) {
    calls++;
    return new Node(stored.has("parent") ? stored.ref("parent", Node.class) : null);
  }

  /** Each child comes before its parent. */
  private static Node chain(int length, boolean closed) {
    Node first = new Node();
    Node last = first;
    for (int i = 1; i < length; i++) {
      last.parent = new Node();
      last = last.parent;
    }
    last.parent = closed ? first : null;
    return first;
  }

  private Node load(Node node, Factory<Node> factory) {
    return plain.withFactory(Node.class, factory).fromBytes(plain.toBytes(node), Node.class);
  }

  @Test
  void aFactoryReadsStoredValuesAndServices() {
    Node node = new Node();
    node.size = 7;
    node.mood = Mood.ANGRY;
    node.spot = new Spot(1, 2);
    node.tags.add("lamp");
    Node loaded =
        load(
            node,
            stored ->
                new Node(
                    List.of(
                        stored.get("size", int.class),
                        stored.get("mood", Mood.class),
                        stored.get("spot", Spot.class),
                        stored.get("tags", Set.class),
                        stored.has("parent"),
                        stored.context().service(Script.class))));
    assertThat(loaded.madeBy)
        .isEqualTo(List.of(7, Mood.ANGRY, new Spot(1, 2), Set.of("lamp"), false, script));
    assertThat(loaded.size).isEqualTo(7);
  }

  @Test
  void aChildThatItsFactoryAttachesIsNotDoubled() {
    Node child = chain(2, false);
    child.parent.children.add(child);
    Node loaded =
        load(
            child,
            stored -> {
              Node made = underParent(stored);
              if (made.madeBy instanceof Node owner) {
                owner.children.add(made);
              }
              return made;
            });
    assertThat(loaded.parent.children).containsExactly(loaded);
  }

  @Test
  void aLongChainOfOwnersRunsEachFactoryOnce() {
    int length = 0;
    for (Node node = load(chain(100_000, false), this::underParent);
        node != null && node.madeBy == node.parent;
        node = node.parent) {
      length++;
    }
    assertThat(length).isEqualTo(100_000);
    assertThat(calls).isEqualTo(100_000);
  }

  @Test
  void aCycleOfAnyLengthIsAClearError() {
    for (int length : new int[] {1, 2, 20, 50_000}) {
      Node tail = new Node();
      tail.parent = chain(length, true);
      assertThatThrownBy(() -> load(tail, this::underParent))
          .isInstanceOf(BindingException.class)
          .hasMessage("factories wait for each other in a cycle through the Node at Node.parent");
    }
  }

  @Test
  void aFactoryGetsTheTargetThatAnotherSavesFactoryMakes() {
    Node node = new Node();
    node.anchor = named(new Chest(), 5, "chest");
    List<SaveData> both =
        plain
            .withFactory(Node.class, stored -> new Node(stored.ref("anchor", Chest.class)))
            .withFactory(Chest.class, stored -> new Chest())
            .readTogether(plain.toBytes(node), plain.toBytes(node.anchor));
    Node loaded = both.get(0).get("main", Node.class);
    assertThat(loaded.madeBy)
        .isSameAs(loaded.anchor)
        .isSameAs(both.get(1).get("main", Chest.class));
  }

  @Test
  void mistakesInAFactoryAreNamed() {
    Node shared = new Node();
    Map<String, Factory<Node>> mistakes =
        Map.of(
            "returned null", stored -> null,
            "returned a dev.savegraph", stored -> new Node() {},
            "stands for another", stored -> shared,
            "the schema does not have", stored -> stored.ref("owner", Node.class),
            "is null; ask has first", stored -> stored.ref("parent", Node.class),
            "is a reference; use ref", stored -> stored.get("parent", Node.class),
            "is no reference", stored -> stored.ref("children", Node.class),
            "can hold objects", stored -> new Node(stored.get("children", List.class)),
            "not a long", stored -> new Node(stored.get("size", long.class)));
    mistakes.forEach(
        (message, factory) ->
            assertThatThrownBy(() -> load(chain(2, false), factory))
                .isInstanceOf(BindingException.class)
                .hasMessageStartingWith("the factory of the Node at ")
                .hasMessageContaining(message));
  }

  @Test
  void aFactoryThatCouldNeverRunIsRefused() {
    SaveFormat wrong = plain.withFactory(Thing.class, stored -> new Chest());
    assertThatThrownBy(() -> wrong.read(plain.toBytes(1)))
        .hasMessageEndingWith("Thing has a factory, but is no concrete class of the schema");
  }
}
