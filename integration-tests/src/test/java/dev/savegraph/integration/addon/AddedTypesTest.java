package dev.savegraph.integration.addon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveFormat;
import dev.savegraph.integration.addon.Studio.Release;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fields of every kind in an add-on, with names that generated code uses too. */
class AddedTypesTest {
  private static final String FIELDS =
      """
      host: uint64 = 18446744073709551615; found: char = 'x'; of: bytes = [1, 2]; class: float32 = -inf;
      Job: Job = SMITH; jobs: map<Job, array<Vec>> = {IDLE: [{x: 1}]}; own: Person?; box: Box;
      loose: any?; next: link<Node>?; seen: set<weak<Node>>; ids: list<UUID>; waiting: queue<Box>;
      grid: array<list<int8?>> = [[null]]; sorted: Maybe<Vec>?; Attachments: Attachments?;
      """;

  @Test
  void theyCompileCleanlyAndSurviveALoadAndAConversion(@TempDir Path folder) throws Exception {
    Studio studio = new Studio(folder);
    Release townRelease =
        studio.build(
            """
            schema Town version 1;
            enum Job { IDLE, SMITH } struct Vec { x: int32; job: Job; }
            @java("java.util.UUID") extern UUID = string;
            @java("java.util.Optional") extern Maybe<T> = list<T>;
            class Node { key id: int32; } class Person : Node {} class Attachments {}
            """);
    Running town = townRelease.start();
    Running mod =
        studio
            .build(
                "schema Magic version 1 extends Town; struct Box { at: Vec; jobs: list<Job> = [SMITH]; }"
                    + "class Person { %s } extend Node { %s }".formatted(FIELDS, FIELDS),
                townRelease)
            .on(town);
    SaveFormat format = town.format().withAddOn(mod.addOn());
    Object node = town.make("Person");
    byte[] withoutTheMod = town.format().toBytes(node);
    assertThat(format.toBytes(format.read(withoutTheMod))).isEqualTo(format.toBytes(node));

    List<UUID> ids = List.of(new UUID(1, 2));
    Object own = mod.make("Person", "ids", ids, "loose", node);
    Running.set(
        mod.added("Node", node), "own", own, "ids", ids, "loose", 5L, "sorted", Optional.empty());
    Object loaded = format.fromBytes(format.toBytes(node), Object.class);

    assertThat(mod.added("Node", loaded))
        .usingRecursiveComparison()
        .ignoringFieldsMatchingRegexes(".*mark", ".*attachments")
        .isEqualTo(mod.added("Node", node));
    assertThat(Running.get(Running.get(mod.added("Node", loaded), "own"), "loose"))
        .isSameAs(loaded);
  }
}
