package dev.savegraph.integration;

import static dev.savegraph.integration.harness.GraphComparer.assertSameGraph;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cases.CasesSchema;
import cases.Node;
import dev.savegraph.SaveFormat;
import dev.savegraph.error.InvalidGraphException;

/** What the tests of the schema in {@code src/test/save/cases} share. */
final class Cases {
  static final SaveFormat FORMAT = CasesSchema.FORMAT;

  private Cases() {}

  static Node node(String name) {
    Node node = new Node();
    node.name = name;
    return node;
  }

  /** The first of this many nodes, which are linked by {@code next} and end in {@code last}. */
  static Node chain(int length, Node last) {
    Node first = last;
    for (int i = 1; i < length; i++) {
      Node node = new Node();
      node.next = first;
      first = node;
    }
    return first;
  }

  @SuppressWarnings("unchecked")
  static <T> T reload(T root) {
    return (T) FORMAT.fromBytes(FORMAT.toBytes(root), Object.class);
  }

  /** Checks that a graph comes back as it is, and returns the copy. */
  static <T> T assertRoundTrips(T root) {
    T loaded = reload(root);
    assertSameGraph(root, loaded);
    return loaded;
  }

  /** What follows the path in the message about a null. */
  static String isNull(String type) {
    return " is null, but its type " + type + " is not optional";
  }

  static void assertRefused(Object root, String message) {
    assertThatThrownBy(() -> FORMAT.toBytes(root))
        .isExactlyInstanceOf(InvalidGraphException.class)
        .hasMessage(message);
  }
}
