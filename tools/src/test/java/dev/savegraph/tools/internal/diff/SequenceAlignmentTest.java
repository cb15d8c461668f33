package dev.savegraph.tools.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SequenceAlignmentTest {
  @Test
  void alignsAsManyItemsAsPossible() {
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      long[] a = random.longs(random.nextInt(12), 0, 3).toArray();
      long[] b = random.longs(random.nextInt(12), 0, 3).toArray();
      int[][] common = new int[a.length + 1][b.length + 1];
      for (int i = 0; i < a.length; i++) {
        for (int j = 0; j < b.length; j++) {
          common[i + 1][j + 1] =
              a[i] == b[j] ? common[i][j] + 1 : Math.max(common[i][j + 1], common[i + 1][j]);
        }
      }
      int[] partners = SequenceAlignment.inOrder(a, b);

      assertThat(Arrays.stream(partners).filter(j -> j >= 0).toArray())
          .hasSize(common[a.length][b.length])
          .isSorted()
          .doesNotHaveDuplicates();
      for (int i = 0; i < a.length; i++) {
        assertThat(partners[i] < 0 || a[i] == b[partners[i]]).isTrue();
      }
    }
  }
}
