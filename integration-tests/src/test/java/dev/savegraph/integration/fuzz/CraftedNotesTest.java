package dev.savegraph.integration.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.error.SaveException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Notes that are well formed, which changing bytes seldom gives, but do not fit their values. */
class CraftedNotesTest {
  private static final List<String> WORDS =
      List.of(
          ("plain shared copy same each at under object constant static own array extern omitted reversed reverseOrder heap listOf mapOf"
                  + " singleton emptyMap keySet values entrySet descendingMap asList newSetFromMap unmodifiableList synchronizedMap ArrayDeque HashSet"
                  + " HashMap Hashtable TreeMap PriorityQueue EnumSet EnumMap ArrayBlockingQueue KeySetView savedOrder accessOrder")
              .split(" "));
  private static final List<String> ATOMS =
      List.of(
          "0",
          "1",
          "2",
          "3",
          "-1",
          "70",
          "''",
          "'a'",
          "'int'",
          "'Chest'",
          "'Color'",
          "'Chest.EMPTY'",
          "'java.util.UUID'",
          "'java.util.Optional'");

  private static String note(Random random, int depth) {
    List<String> arguments = new ArrayList<>();
    for (int left = depth == 0 ? 0 : random.nextInt(4); left > 0; left--) {
      arguments.add(
          random.nextBoolean() ? note(random, depth - 1) : ATOMS.get(random.nextInt(ATOMS.size())));
    }
    return WORDS.get(random.nextInt(WORDS.size()))
        + (arguments.isEmpty() ? "" : "(" + String.join(",", arguments) + ")");
  }

  @Test
  void eachLoadsOrIsRefused() {
    byte[] bytes = Samples.FORMAT.toBytes(Existing.withNotes());
    Random random = new Random(17);
    int loaded = 0;
    for (int i = 0; i < Integer.getInteger("notes.tries", 2_000); i++) {
      DynamicGraph graph = DynamicGraph.open(bytes);
      DynamicObject chest = graph.all("Chest").get(random.nextInt(2));
      String field = List.of("$names", "$counts", "$loot", "$$dataNote").get(random.nextInt(4));
      String old = String.valueOf(chest.get(field));
      String word = old.split("\\W+", -1)[random.nextInt(old.split("\\W+", -1).length)];
      String crafted =
          random.nextBoolean() ? note(random, 3) : old.replaceFirst(word, note(random, 1));
      chest.set(field, crafted);
      try {
        Samples.FORMAT.read(graph.toBytes());
        loaded++;
      } catch (SaveException e) {
        assertThat(e.getMessage()).as(crafted).contains("Chest");
      } catch (RuntimeException e) {
        throw new AssertionError(field + " = " + crafted, e);
      }
    }
    assertThat(loaded).isGreaterThan(100);
  }
}
