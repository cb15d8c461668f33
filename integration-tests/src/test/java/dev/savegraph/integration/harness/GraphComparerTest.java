package dev.savegraph.integration.harness;

import static dev.savegraph.integration.harness.GraphComparer.assertSameGraph;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cases.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The other tests are worth only as much as the differences that the comparer sees. */
class GraphComparerTest {
  @Test
  void seesSharing() {
    Node node = new Node();
    List<Node> shared = List.of(node, node);
    List<Node> apart = List.of(new Node(), new Node());

    assertDiffer(shared, apart, "root[1]: one object has become two");
    assertDiffer(apart, shared, "root[1]: two objects have become one");
  }

  @Test
  void seesSharedCollections() {
    List<Object> list = new ArrayList<>();

    assertDiffer(
        List.of(new ArrayList<>(), new ArrayList<>()),
        List.of(list, list),
        "root[1]: two collections have become one");
  }

  @Test
  void seesEveryBit() {
    assertDiffer(0.0f, -0.0f, "root: expected bits 0 but found bits 80000000");
    assertDiffer(
        new float[] {Float.NaN},
        new float[] {Float.intBitsToFloat(0x7FC0_0001)},
        "root[0]: expected bits 7fc00000 but found bits 7fc00001");
  }

  @Test
  void seesKindsAndLengths() {
    assertDiffer(1, 1L, "root: expected java.lang.Integer but found java.lang.Long");
    assertDiffer(List.of(), new ArrayDeque<>(), "root: expected a list but found a queue");
    assertDiffer(List.of(), Arrays.asList((Object) null), "root: expected 0 parts but found 1");
  }

  @Test
  void followsFieldsAndMaps() {
    Node changed = new Node();
    changed.next = changed;

    assertDiffer(
        Map.of("a", new Node()),
        Map.of("a", changed),
        "root.values[0].next: expected null but found cases.Node");
  }

  private static void assertDiffer(Object expected, Object actual, String message) {
    assertThatThrownBy(() -> assertSameGraph(expected, actual)).hasMessage(message);
  }
}
