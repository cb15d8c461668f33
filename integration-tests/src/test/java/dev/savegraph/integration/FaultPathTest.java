package dev.savegraph.integration;

import static dev.savegraph.integration.Cases.FORMAT;
import static dev.savegraph.integration.Cases.assertRefused;
import static dev.savegraph.integration.Cases.assertRoundTrips;
import static dev.savegraph.integration.Cases.chain;
import static dev.savegraph.integration.Cases.isNull;
import static dev.savegraph.integration.Cases.node;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cases.Account;
import cases.Cell;
import cases.Label;
import cases.Nest;
import cases.Node;
import cases.Parcel;
import cases.Savings;
import cases.Tag;
import dev.savegraph.SaveData;
import dev.savegraph.error.LimitException;
import dev.savegraph.integration.harness.Dice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FaultPathTest {
  private static final Tag GOOD = new Tag("good", null);
  private static final Tag BAD = new Tag(null, null);

  private final Nest nest = new Nest();

  @Test
  void inAField() {
    nest.color = null;
    assertRefused(nest, "Nest.color" + isNull("Color"));
  }

  @Test
  void aWholeStruct() {
    nest.parcel = null;
    assertRefused(nest, "Nest.parcel" + isNull("Parcel"));
  }

  @Test
  void inAListInAStruct() {
    nest.parcel = new Parcel(List.of(GOOD, GOOD, BAD), null);
    assertRefused(nest, "Nest.parcel.tags[2].text" + isNull("string"));
  }

  @Test
  void inOptionalsInAMap() {
    nest.byName.put("a", List.of(new Parcel(List.of(), GOOD)));
    nest.byName.put("b\n\"", Arrays.asList(null, null, new Parcel(List.of(GOOD), BAD)));
    assertRefused(nest, "Nest.byName[\"b\\u{a}\\\"\"][2].extra.text" + isNull("string"));
  }

  @Test
  void inAnObjectThatAStructHolds() {
    nest.parcel = new Parcel(List.of(GOOD, new Tag("owned", chain(2, node(null)))), null);
    assertRefused(nest, "Nest.parcel.tags[1].owner.next.name" + isNull("string"));
  }

  @Test
  void underAnIntegerKey() {
    nest.byNumber.put(3, "three");
    nest.byNumber.put(-7, null);
    assertRefused(nest, "Nest.byNumber[-7]" + isNull("string"));
  }

  @Test
  void aKey() {
    nest.byNumber.put(3, "three");
    nest.byNumber.put(null, "none");
    assertRefused(nest, "Nest.byNumber.keys[1]" + isNull("int32"));
  }

  @Test
  void underAStructKey() {
    nest.byCell.put(new Cell(0, 0), "origin");
    nest.byCell.put(new Cell(1, 2), null);
    assertRefused(nest, "Nest.byCell.values[1]" + isNull("string"));
  }

  @Test
  void inArraysOfArrays() {
    nest.grid = new String[][] {{"a"}, {}, {"b", null}};
    assertRefused(nest, "Nest.grid[2][1]" + isNull("string"));
    nest.grid = new String[][] {{"a"}, {}, null};
    assertRefused(nest, "Nest.grid[2]" + isNull("array<string>"));
  }

  @Test
  void inAnOptionalList() {
    nest.perhaps = Arrays.asList(1, null);
    assertRefused(nest, "Nest.perhaps[1]" + isNull("int32"));
  }

  @Test
  @SuppressWarnings("unchecked")
  void anItemOfTheWrongClass() {
    nest.perhaps = (List<Integer>) (List<?>) List.of(1, "two");
    assertRefused(nest, "Nest.perhaps[1] is a java.lang.String, not a int32");
  }

  @Test
  @SuppressWarnings("unchecked")
  void anObjectOfTheWrongClass() {
    ((Deque<Object>) (Deque<?>) nest.waiting).add(new Account());
    assertRefused(nest, "Nest.waiting[0] is a Account, not a Node");
  }

  @Test
  void anUnsignedFieldOutOfRange() {
    nest.small = 256;
    assertRefused(nest, "Nest.small is 256, which is no uint8");
  }

  @Test
  void anUnsignedItemOutOfRange() {
    nest.counts.add(new long[] {0, 0xFFFF_FFFFL});
    nest.counts.add(new long[] {1, 2, -1});
    assertRefused(nest, "Nest.counts[1][2] is -1, which is no uint32");
  }

  @Test
  void inAStructInAnAny() {
    nest.anything = List.of(1, List.of("a", new Parcel(List.of(GOOD, BAD), null)));
    assertRefused(nest, "Nest.anything[1][1].tags[1].text" + isNull("string"));
  }

  @Test
  void inAMapInAnAny() {
    Map<Object, Object> map = new LinkedHashMap<>();
    map.put("first", 1);
    map.put("second", node(null));
    nest.anything = map;
    assertRefused(nest, "Nest.anything.values[1].name" + isNull("string"));
  }

  @Test
  void whatAnAnyCannotHold() {
    String useAList = ", but a root or an `any` holds only lists and maps; copy it into a list";
    nest.anything = List.of(1, new int[0]);
    assertRefused(nest, "Nest.anything[1] is a int[]" + useAList);
    nest.anything = new HashSet<>(Set.of(1));
    assertRefused(nest, "Nest.anything is a java.util.HashSet" + useAList);
    nest.anything = (Runnable) () -> {};
    assertRefused(nest, "Nest.anything is a lambda, which cannot be saved; use a named class");
  }

  @Test
  void valuesInAnAnyNestAHundredDeep() {
    nest.anything = 1;
    for (int depth = 1; depth < 100; depth++) {
      nest.anything = List.of(nest.anything);
    }
    assertRoundTrips(nest);

    nest.anything = List.of(nest.anything);
    assertThatThrownBy(() -> FORMAT.toBytes(nest))
        .isInstanceOf(LimitException.class)
        .hasMessageStartingWith("Nest.anything[0][0]")
        .hasMessageContaining("100");
  }

  @Test
  void aListThatHoldsItself() {
    List<Object> list = new ArrayList<>();
    list.add(List.of(list));
    nest.anything = list;
    assertThatThrownBy(() -> FORMAT.toBytes(nest))
        .isInstanceOf(LimitException.class)
        .hasMessageStartingWith("Nest.anything[0][0]");
  }

  @Test
  void aLongChainShowsItsEnds() {
    assertRefused(
        chain(100_000, node(null)),
        "Node.next.next.next.next.next.(99989 more).next.next.next.next.next.name"
            + isNull("string"));
  }

  @Test
  void theShortestWayIsShown() {
    Node bad = node(null);
    nest.waiting.add(chain(5, bad));
    nest.waiting.add(bad);
    assertRefused(nest, "Nest.waiting[1].name" + isNull("string"));
  }

  @Test
  void underANamedRoot() {
    SaveData data = new SaveData().put("score", 1).put("nodes", List.of(node("a"), node(null)));
    assertRefused(data, "roots[\"nodes\"][1].name" + isNull("string"));
  }

  @Test
  void aKeyThatASubclassRepeats() {
    nest.anything = List.of(new Savings(), new Account());
    assertRefused(nest, "Nest.anything[0].id repeats the key 0 of Nest.anything[1].id");
  }

  @Test
  void aStringKeyThatIsRepeated() {
    nest.anything = List.of(new Label(), new Label());
    assertRefused(nest, "Nest.anything[1].text repeats the key \"\" of Nest.anything[0].text");
  }

  /** A save stops with its columns half written, wherever its blocks happen to end. */
  @Property(tries = 60, seed = "1")
  void aFaultAmongManyValuesIsFound(@ForAll long seed) {
    Dice dice = new Dice(seed);
    int[] sizes = {1, 2, 3, 2};
    sizes[dice.below(4)] = 600;
    int[] at = Arrays.stream(sizes).map(dice::below).toArray();
    List<Nest> nests = new ArrayList<>();
    for (int n = 0; n < sizes[0]; n++) {
      nests.add(nestOf(sizes[1], sizes[2], sizes[3]));
    }
    List<Tag> tags = nests.get(at[0]).byName.get("k" + at[1]).get(at[2]).tags();
    String place =
        "roots[\"main\"][%s].byName[\"k%s\"][%s].tags[%s]".formatted(at[0], at[1], at[2], at[3]);

    tags.set(at[3], BAD);
    assertRefused(nests, place + ".text" + isNull("string"));
    tags.set(at[3], null);
    assertRefused(nests, place + isNull("Tag"));
    tags.set(at[3], new Tag("owned", node(null)));
    assertRefused(nests, place + ".owner.name" + isNull("string"));
  }

  private static Nest nestOf(int keys, int parcels, int tags) {
    Nest nest = new Nest();
    for (int k = 0; k < keys; k++) {
      List<Parcel> list = new ArrayList<>();
      for (int p = 0; p < parcels; p++) {
        list.add(new Parcel(new ArrayList<>(Collections.nCopies(tags, GOOD)), null));
      }
      nest.byName.put("k" + k, list);
    }
    return nest;
  }
}
