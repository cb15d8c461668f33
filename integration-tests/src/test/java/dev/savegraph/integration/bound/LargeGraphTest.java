package dev.savegraph.integration.bound;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.RoundTrip;
import dev.savegraph.SaveFormat;
import dev.savegraph.integration.ForcedThreads;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Many usual objects, which go a block at a time, with a few others among them. */
@SuppressWarnings({"JdkObsolete", "UnusedVariable"})
class LargeGraphTest {
  private static final int MANY = 20_000;

  @AutoClose private final Formats formats = new Formats(LargeGraphTest.class);

  private static final class Farmer {
    List<Farmer> friends = new ArrayList<>();
    Map<String, Integer> stock = new LinkedHashMap<>();
    int[] plots = new int[2];
  }

  @Test
  void theFewKeepTheirClassesAndTheirSharing() throws SchemaException {
    SaveFormat format =
        formats.of(
            "#class Farmer { friends: list<Farmer>?; stock: map<string, int32>; plots: array<int32>; }");
    Farmer chief = new Farmer();
    List<Farmer> all = chief.friends;
    Random random = new Random(5);
    for (int i = 0; i < MANY; i++) {
      Farmer farmer = new Farmer();
      all.add(farmer);
      Farmer other = all.get(random.nextInt(all.size()));
      farmer.friends.add(other);
      switch (random.nextInt(1500)) {
        case 0 -> farmer.friends = other.friends;
        case 1 -> farmer.friends = new LinkedList<>(farmer.friends);
        case 2 -> farmer.friends = null;
        case 3 -> farmer.plots = other.plots;
        case 4 -> farmer.stock = other.stock;
        default -> {}
      }
    }
    all.get(777).stock = new LinkedHashMap<>(4, 0.75f, true);
    all.forEach(farmer -> farmer.stock.put("oats", random.nextInt(9)));
    all.forEach(farmer -> farmer.stock.put("rye", 1));

    try (ForcedThreads threads = new ForcedThreads(parts -> {})) {
      Map<String, Integer> recent = RoundTrip.assertExact(format, chief).friends.get(777).stock;

      recent.put("oats", 0);
      assertThat(recent.keySet()).containsExactly("rye", "oats");
      assertThat(threads.kinds()).anyMatch(kind -> kind.endsWith("PlainFill"));
    }
  }
}
