package dev.savegraph.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cases.CasesSchema;
import cases.Nest;
import cases.Node;
import cases.Parcel;
import cases.Pointer;
import cases.Tag;
import cases.Watcher;
import dev.savegraph.SaveFormat;
import dev.savegraph.error.InvalidGraphException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import town.Person;
import town.TownSchema;
import town.World;

/**
 * A save reuses the arrays of the one before and marks the objects, and neither shows in a file.
 */
final class RepeatedSavesTest {
  @Test
  void aFileDoesNotDependOnTheSavesBeforeIt() {
    SaveFormat format = TownSchema.FORMAT.withOutsideTargets();
    for (int people : List.of(700, 3, 1200, 40, 700)) {
      World town = Towns.random(people, people, 1 + people / 4);
      for (Object root :
          List.of(town, town.people.get(0), List.of("text", town.points, 7), "text")) {
        // A snapshot has arrays of its own.
        assertThat(format.toBytes(root)).isEqualTo(format.snapshot(root).toBytes());
      }
    }
  }

  @Test
  void norOnOneThatDroppedEntries() {
    Watcher watcher = new Watcher();
    Pointer root = new Pointer();
    root.kept.add(watcher);
    for (int round = 0; round < 40; round++) {
      Node node = new Node();
      watcher.inList.add(round % 2 * round, node);
      if (round % 3 != 1) {
        root.kept.add(node);
      }
      assertThat(CasesSchema.FORMAT.toBytes(root))
          .isEqualTo(CasesSchema.FORMAT.snapshot(root).toBytes());
    }
  }

  @Test
  @SuppressWarnings("unchecked")
  void norOnOneThatFailed() {
    World town = Towns.random(1, 600, 100);
    byte[] expected = TownSchema.FORMAT.toBytes(town);
    Person person = town.people.get(400);

    ((List<Object>) (List<?>) town.people).set(400, town.points.get(0));
    assertThatThrownBy(() -> TownSchema.FORMAT.toBytes(town))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessageContaining("World.people[400] is a AgentPoint, not a Person");
    town.people.set(400, person);

    assertThat(TownSchema.FORMAT.toBytes(town)).isEqualTo(expected);
  }

  @Test
  void savesOfTheSameObjectsMayRunInTheMiddleOfASave() {
    Pointer root = new Pointer();
    List<Node> nodes = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      nodes.add(new Node());
      nodes.get(i).next = nodes.get(i / 2);
    }
    root.kept.addAll(nodes);
    Nest nest = new Nest();
    root.kept.add(0, nest);
    List<Tag> tags = List.of(new Tag("last", nodes.get(299)));
    nest.parcel = new Parcel(tags, null);
    byte[] outer = CasesSchema.FORMAT.toBytes(root);
    byte[] inner = CasesSchema.FORMAT.toBytes(nodes.get(299));
    List<byte[]> inners = new ArrayList<>();

    nest.parcel =
        new Parcel(
            new AbstractList<>() {
              @Override
              public Tag get(int index) {
                inners.add(CasesSchema.FORMAT.toBytes(nodes.get(299)));
                inners.add(
                    CompletableFuture.supplyAsync(() -> CasesSchema.FORMAT.toBytes(nodes.get(299)))
                        .join());
                return tags.get(index);
              }

              @Override
              public int size() {
                return tags.size();
              }
            },
            null);

    assertThat(CasesSchema.FORMAT.toBytes(root)).isEqualTo(outer);
    assertThat(inners).containsExactly(inner, inner);
  }
}
