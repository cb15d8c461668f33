package dev.savegraph.integration;

import static dev.savegraph.integration.Cases.FORMAT;
import static dev.savegraph.integration.Cases.reload;
import static org.assertj.core.api.Assertions.assertThat;

import cases.Account;
import cases.Atlas;
import cases.Club;
import cases.Member;
import cases.Node;
import cases.Packed;
import cases.Position;
import dev.savegraph.binding.Contents;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Grids and shared strings stay linear. These tests count hashes, bytes and strings for that. */
class OrdinaryDataTest {
  /** More than may ever share a hash without an order. */
  private static final int LONG_DIAGONAL = 10_000;

  private final Atlas atlas = new Atlas();

  @Test
  void structsAndLinksOnADiagonalHaveHashesOfTheirOwn() {
    atlas.packed.addAll(diagonal(LONG_DIAGONAL, Packed::new));
    atlas.links.addAll(diagonal(LONG_DIAGONAL, cell -> FORMAT.link(Account.class, cell)));

    Atlas loaded = reload(atlas);
    DynamicObject untyped = DynamicGraph.open(FORMAT.toBytes(atlas)).root();

    assertThat(loaded.packed).isEqualTo(atlas.packed);
    assertThat(loaded.links).isEqualTo(atlas.links);
    assertWellSpread(loaded.packed, LONG_DIAGONAL);
    assertWellSpread(loaded.links, LONG_DIAGONAL);
    assertWellSpread(untyped.getSet("packed"), LONG_DIAGONAL);
    assertWellSpread(untyped.getSet("links"), LONG_DIAGONAL);
  }

  @Test
  void plainNumbersOnADiagonalAreSavedInsideAnyToo() {
    Map<Object, Object> cells = new LinkedHashMap<>(Map.of("", "other keys", 0, "of that hash"));
    diagonal(LONG_DIAGONAL, cell -> cell).forEach(cell -> cells.put(cell, "road"));
    atlas.anything = cells;
    atlas.numbers.addAll(diagonal(LONG_DIAGONAL, cell -> cell));

    Atlas loaded = reload(atlas);

    assertThat(loaded.anything).isEqualTo(cells);
    assertThat(loaded.numbers).isEqualTo(atlas.numbers);
  }

  @Test
  void listsOnADiagonalAreSavedDespiteTheirOwnHash() {
    atlas.lists.addAll(diagonal(1025, List::of));

    assertThat(reload(atlas).lists).isEqualTo(atlas.lists);
  }

  @Test
  void collectionsInsideAStructSpreadItsHash() {
    List<LongFunction<Object>> fields =
        List.of(
            List::of,
            Set::of,
            cell -> Map.of(cell, cell),
            cell -> new long[] {cell},
            cell -> new int[] {(int) cell / 100, (int) cell % 100},
            Double::longBitsToDouble);
    for (LongFunction<Object> field : fields) {
      assertWellSpread(
          diagonal(LONG_DIAGONAL, cell -> Contents.hashCode(field.apply(cell))), LONG_DIAGONAL);
    }
  }

  @Test
  void aMillionWholeCoordinatesHaveNearlyAMillionHashes() {
    for (int i = 0; i < 1_000_000; i++) {
      int layer = i / 10_000;
      atlas.positions.add(new Position(layer, i / 100 % 100, i % 100));
    }

    assertWellSpread(reload(atlas).positions, 1_000_000);
  }

  @Test
  void theCellsOfARowLieTogetherInATableAndDistantOnesAreSpread() {
    List<Position> cells = new ArrayList<>();
    for (int i = 0; i < 8_000; i++) {
      int x = i / 400;
      int y = i / 20 % 20;
      cells.add(new Position(16 * x, 16 * y + 0.5f, 1024 * (i % 20)));
    }

    assertWellSpread(cells, 8_000);
    assertThat(new Position(-3, 7, 99).hashCode() - new Position(-3, 7, 0).hashCode())
        .isEqualTo(99);
  }

  @Test
  void setsOfSmallNumbersInsideAStructSpreadItsHash() {
    List<Integer> hashes = new ArrayList<>();
    for (long bits = 0; bits < 4096; bits++) {
      Set<Integer> set = new HashSet<>();
      BitSet.valueOf(new long[] {bits}).stream().forEach(set::add);
      hashes.add(Contents.hashCode(set));
    }

    assertWellSpread(hashes, 4096);
  }

  @Test
  void aMillionItemsShareTwentyThousandTexts() {
    List<String> texts = IntStream.range(0, 20_000).mapToObj("%0300d"::formatted).toList();
    Random random = new Random(1);
    List<Node> items = new ArrayList<>();
    for (int i = 0; i < 1_000_000; i++) {
      String text = texts.get(random.nextInt(texts.size()));
      items.add(Cases.node(i % 10 == 0 ? new String(text) : text));
    }

    byte[] file = FORMAT.toBytes(items);

    // The texts take 6.2 MB, and an item 4 bytes each for its name, its next and its place.
    assertThat(file.length).isBetween(18_000_000, 18_500_000);
    List<?> loaded = FORMAT.fromBytes(file, List.class);
    Set<String> strings = Collections.newSetFromMap(new IdentityHashMap<>());
    loaded.forEach(item -> strings.add(((Node) item).name));
    assertThat(strings.size()).isEqualTo(20_000);
    assertThat(IntStream.range(0, items.size()))
        .allMatch(i -> ((Node) loaded.get(i)).name.equals(items.get(i).name));
  }

  @Test
  void stringsWithOneHashAreSharedToo() {
    List<String> words = new ArrayList<>();
    for (int i = 0; i < 2 * 4096; i++) {
      words.add(Integer.toBinaryString(4096 + i % 4096).replace("0", "Aa").replace("1", "BB"));
    }
    Club club = new Club();
    words.forEach(word -> club.roll.add(Member.of(word, null)));

    Club loaded = reload(club);

    for (int i = 0; i < 4096; i++) {
      assertThat(loaded.roll.get(i).name)
          .isEqualTo(words.get(i))
          .isSameAs(loaded.roll.get(4096 + i).name);
    }
  }

  private static <T> List<T> diagonal(int cells, LongFunction<T> key) {
    return LongStream.range(0, cells).map(i -> i << 32 | i).mapToObj(key).toList();
  }

  /** Both the whole hashes and the bits by which a {@code HashMap} picks a bucket must differ. */
  private static void assertWellSpread(Collection<?> keys, int count) {
    int[] hashes = keys.stream().mapToInt(Object::hashCode).toArray();
    int[] buckets = new int[2 * Integer.highestOneBit(count)];
    Arrays.stream(hashes).forEach(hash -> buckets[(hash ^ hash >>> 16) & (buckets.length - 1)]++);

    assertThat(hashes.length).isEqualTo(count);
    assertThat(Arrays.stream(hashes).distinct().count()).isGreaterThan(count - count / 1000);
    assertThat(Arrays.stream(buckets).max().orElseThrow()).isLessThan(16);
  }
}
