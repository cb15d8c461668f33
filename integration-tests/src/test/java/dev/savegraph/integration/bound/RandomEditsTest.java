package dev.savegraph.integration.bound;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveFormat;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.Migration;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Stack;
import java.util.TreeMap;
import java.util.Vector;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/**
 * Nested collections of existing classes are edited at random, in migration steps or while a mod is
 * off. They must end with the classes, items and sharing that the same edits give without a save.
 */
@SuppressWarnings({"JdkObsolete", "UnusedNestedClass", "unchecked"})
class RandomEditsTest {
  private static final Formats FORMATS = new Formats(RandomEditsTest.class);

  /** Marks what is never edited: a step sees a copy of what is shared, and an array as a list. */
  private static final int FIXED = 7;

  private static final List<Supplier<Object>> KINDS =
      List.of(
          ArrayList::new,
          Vector::new,
          LinkedList::new,
          () -> Collections.synchronizedList(new Stack<>()),
          LinkedHashMap::new,
          HashMap::new,
          () -> new TreeMap<String, Object>(Comparator.reverseOrder()),
          () -> Collections.synchronizedMap(new TreeMap<>()));

  private static SaveFormat modded;
  private static SaveFormat unmodded;
  private static SaveFormat later;

  private static class Chest {
    List<Object> left;
    Object right;
  }

  private static final class Vault extends Chest {}

  private static final class Wand {}

  @BeforeContainer
  static void build() throws SchemaException {
    String types = "#class Chest { left: list<any?>?; right: any?; } #class Vault : Chest {}";
    unmodded = FORMATS.of(types).withUnknownDataKept();
    modded = FORMATS.of(types + "#class Wand {}");
    later = FORMATS.of("migration First; migration Second; " + types + "#class Wand {}");
  }

  @AfterContainer
  static void close() {
    FORMATS.close();
  }

  @Property(tries = 1000, seed = "7")
  void stepsMoveCollectionsAsTheProgramWould(@ForAll long seed) {
    Chest chest = chest(new Random(seed));
    Chest migrated =
        later
            .withMigration("First", step(seed + 1))
            .withMigration("Second", step(seed + 2))
            .fromBytes(modded.toBytes(chest), Chest.class);

    play(chest, seed + 1);
    play(chest, seed + 2);
    assertThat(describe(migrated)).isEqualTo(describe(chest));
  }

  @Property(tries = 1000, seed = "7")
  void dormantObjectsKeepTheirPlaces(@ForAll long seed) {
    Random random = new Random(seed);
    Chest chest = chest(random);
    collectionsIn(List.of(chest.left, chest.right)).forEach(each -> labelled(each, random));
    Chest played = unmodded.fromBytes(modded.toBytes(chest), Chest.class);
    add(played, new Random(seed + 1));
    Chest back = modded.fromBytes(unmodded.toBytes(played), Chest.class);

    add(chest, new Random(seed + 1));
    assertThat(describe(back)).isEqualTo(describe(chest));
  }

  /** Moves entries, and may end with a call that copies the collections. */
  private static Migration step(long seed) {
    return graph -> {
      DynamicObject chest = graph.root();
      Random random = new Random(seed);
      move(List.of(chest.get("left"), chest.get("right")), random);
      switch (random.nextInt(4)) {
        case 0 -> chest.set("left", chest.get("left"));
        case 1 -> chest.changeClass("Vault");
        case 2 -> graph.all("Wand").forEach(DynamicObject::delete);
        default -> {}
      }
    };
  }

  /** What {@link #step} does, without a save. */
  private static void play(Chest chest, long seed) {
    Random random = new Random(seed);
    move(List.of(chest.left, chest.right), random);
    if (random.nextInt(4) == 2) {
      UnaryOperator<Object> withoutWand = item -> item instanceof Wand ? null : item;
      for (Object collection : collectionsIn(List.of(chest.left, chest.right))) {
        if (collection instanceof Map<?, ?> map) {
          ((Map<String, Object>) map).replaceAll((key, item) -> withoutWand.apply(item));
        } else {
          ((List<Object>) collection).replaceAll(withoutWand);
        }
      }
    }
  }

  private static Chest chest(Random random) {
    List<Object> shared = new Vector<>(List.of(FIXED));
    Chest chest = new Chest();
    chest.left = (List<Object>) filled(KINDS.get(random.nextInt(4)).get(), 0, shared, random);
    chest.right = filled(pick(KINDS, random).get(), 0, shared, random);
    return chest;
  }

  private static Object filled(Object collection, int depth, Object shared, Random random) {
    for (int i = random.nextInt(4); i > 0; i--) {
      Object item =
          switch (random.nextInt(depth < 2 ? 8 : 4)) {
            case 0 -> random.nextInt(2);
            case 1 -> new Wand();
            case 2 -> shared;
            case 3 -> new int[] {FIXED};
            default -> filled(pick(KINDS, random).get(), depth + 1, shared, random);
          };
      put(collection, item, random);
    }
    return collection;
  }

  private static void move(List<Object> fields, Random random) {
    for (int i = random.nextInt(4); i > 0; i--) {
      Object from = pick(collectionsIn(fields), random);
      if (from instanceof List<?> list && random.nextInt(4) == 0) {
        Collections.reverse(list);
      } else if (!itemsOf(from).isEmpty()) {
        Object item =
            from instanceof Map<?, ?> map
                ? map.remove(pick(List.copyOf(new TreeMap<>(map).keySet()), random))
                : ((List<?>) from).remove(random.nextInt(itemsOf(from).size()));
        if (random.nextInt(4) > 0) {
          put(pick(collectionsIn(fields), random), item, random);
        }
      }
    }
  }

  private static void add(Chest chest, Random random) {
    for (int i = random.nextInt(4); i > 0; i--) {
      Object to = pick(collectionsIn(List.of(chest.left, chest.right)), random);
      put(to, labelled(pick(KINDS, random).get(), random), random);
    }
  }

  /** While a mod is off, only its entries tell one collection in a list from another. */
  private static Object labelled(Object collection, Random random) {
    if (collection instanceof List<?> list) {
      ((List<Object>) list).add(random.nextInt());
    } else {
      ((Map<String, Object>) collection).put("label", random.nextInt());
    }
    return collection;
  }

  private static void put(Object collection, Object item, Random random) {
    if (collection instanceof List<?> list) {
      ((List<Object>) list).add(random.nextInt(list.size() + 1), item);
    } else {
      ((Map<String, Object>) collection).put("k" + random.nextInt(4), item);
    }
  }

  private static List<Object> collectionsIn(List<?> items) {
    List<Object> found = new ArrayList<>();
    for (Object item : items) {
      if (isCollection(item) && !itemsOf(item).contains(FIXED)) {
        found.add(item);
        found.addAll(collectionsIn(itemsOf(item)));
      }
    }
    return found;
  }

  private static boolean isCollection(Object item) {
    return item instanceof List || item instanceof Map;
  }

  private static List<?> itemsOf(Object collection) {
    return collection instanceof Map<?, ?> map
        ? new ArrayList<>(new TreeMap<>(map).values())
        : (List<?>) collection;
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String describe(Chest chest) {
    return describe(Arrays.asList(chest.left, chest.right), new IdentityHashMap<>());
  }

  private static String describe(Object value, IdentityHashMap<Object, Integer> numbers) {
    if (!isCollection(value)) {
      return value == null || value instanceof Integer
          ? String.valueOf(value)
          : value.getClass().getSimpleName();
    }
    numbers.putIfAbsent(value, numbers.size());
    return value.getClass().getSimpleName()
        + "#"
        + numbers.get(value)
        + (value instanceof Map<?, ?> map ? map.keySet() : "")
        + itemsOf(value).stream().map(item -> describe(item, numbers)).toList();
  }
}
