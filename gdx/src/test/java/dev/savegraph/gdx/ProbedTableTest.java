package dev.savegraph.gdx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.utils.ObjectSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The programs of the integration tests cover whole saves. */
class ProbedTableTest {
  private final ProbedTable table = new ProbedTable(ObjectSet.class);

  @Test
  void runsOfKeysThatWrapAroundTheEndKeepTheirOrder() {
    Random dice = new Random(1);
    for (int round = 0; round < 300; round++) {
      ObjectSet<Integer> saved = new ObjectSet<>(2, 0.95f);
      for (int i = 0; i < round % 40; i++) {
        saved.add(dice.nextInt(100));
        saved.remove(dice.nextInt(100));
      }
      ObjectSet<Integer> loaded = new ObjectSet<>();
      table.fill(loaded, table.toStored(saved));
      for (int key = 100; key < 130; key++) {
        assertThat(loaded.toString()).isEqualTo(saved.toString());
        saved.add(key);
        loaded.add(key);
      }
    }
  }

  @Test
  void aTableInWhichASearchCouldNotEndIsRefused() {
    for (Object[] slots : List.of(new Object[] {1, 2}, new Object[3], new Object[1])) {
      assertThatThrownBy(() -> table.fill(new ObjectSet<>(), List.of(0.8f, slots)))
          .hasMessageContaining("impossible");
    }
    assertThatThrownBy(() -> table.fill(new ObjectSet<>(), List.of(1f, new Object[2])))
        .hasMessageContaining("impossible");
  }

  @Test
  void keysThatAllCollideAreRefused() {
    Object[] slots = new Object[1 << 16];
    for (int i = 0; i < 30_000; i++) {
      slots[i] = (long) i << 32 | i;
    }
    assertThatThrownBy(() -> table.fill(new ObjectSet<>(), List.of(0.8f, slots)))
        .hasMessageContaining("one hash");
  }
}
