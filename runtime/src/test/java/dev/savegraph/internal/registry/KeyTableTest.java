package dev.savegraph.internal.registry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeyTableTest {
  @Test
  void itAnswersAsAHashMapDoesWhileItGrowsAndShrinks() {
    for (int expected : new int[] {0, 100, 5_000}) {
      Random random = new Random(expected);
      KeyTable<Integer> table = new KeyTable<>(expected);
      Map<Object, Integer> model = new HashMap<>();
      for (int step = 0; step < 40_000; step++) {
        long number = random.nextInt(6_000) - 3_000L;
        Object key =
            switch (random.nextInt(4)) {
              case 0 -> "key " + number;
              case 1 -> number << 32;
              default -> number;
            };
        switch (random.nextInt(5)) {
          case 0 -> {
            table.remove(key);
            model.remove(key);
          }
          case 1 -> {
            table.replace(key, null);
            model.replace(key, null);
          }
          case 2 -> assertThat(table.get(key)).isEqualTo(model.get(key));
          default -> assertThat(table.put(key, step)).isEqualTo(model.put(key, step));
        }
      }

      Map<Object, Integer> all = new HashMap<>();
      table.forEach(all::put);
      assertThat(all).isEqualTo(model);
      Object[] keys = {"key 1", "other", 1L, 2L << 32, 3L, Long.MIN_VALUE};
      assertThat(table.getAll(keys)).isEqualTo(Arrays.stream(keys).map(model::get).toArray());
      assertThat(table.size()).isEqualTo(model.size()).isGreaterThan(8_192);
    }
  }
}
