package dev.savegraph.integration.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.error.InvalidGraphException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Descriptors may have keys that no schema can. */
final class CraftedKeysTest {
  @Test
  void aFileWithEqualBytesInASetIsDamaged() {
    byte[] file =
        new Crafted(2, "class A 64\nfield A.blobs 2 set<bytes>\n", Map.of("A", 1))
            .fill("A", 1, row -> 2, 0, 0)
            .fill("A", 2, row -> 0, 0, 1, 0)
            .toBytes(1);

    assertThatThrownBy(() -> DynamicGraph.open(file))
        .isInstanceOf(DamagedSaveException.class)
        .hasMessageContaining("A.blobs[1] is stored with the same content as A.blobs[0]");
  }

  @Test
  void keysThatClearedReferencesMakeEqualAreNotWritten() {
    String descriptors =
        """
        struct Glance 64
        field Glance.at 0 weak<B>
        class A 65
        field A.seen 2 set<Glance>
        class B 66
        """;
    DynamicGraph graph =
        DynamicGraph.open(
            new Crafted(2, descriptors, Map.of("A", 1, "B", 2))
                .fill("A", 1, row -> 2, 0, 0)
                .fill("A", 2, row -> 2 + row, 0, 1, 0)
                .toBytes(1));

    assertThatThrownBy(graph::toBytes)
        .isInstanceOf(InvalidGraphException.class)
        .hasMessage("A.seen[1] is stored with the same content as A.seen[0]");

    graph.roots().put("kept", graph.all("B").get(0));
    assertThat(DynamicGraph.open(graph.toBytes()).root().getSet("seen")).hasSize(2);
  }
}
