package dev.savegraph.integration;

import static dev.savegraph.integration.harness.GraphComparer.assertSameGraph;
import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.integration.harness.Program;
import dev.savegraph.integration.harness.Reflection;
import dev.savegraph.integration.harness.SchemaModel;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A save of ten objects, in a schema of just their class and in one of 2,000 classes. */
class UnusedClassesTest {
  private static final int UNUSED = 1999;
  private static final int PAGE = 64;

  /** Last in the text and by name, so it gets the highest number, which costs the most. */
  private static final String USED = "class Walker { name: string; next: Walker?; extra: any?; }";

  private static final Workspace SMALL_PROJECT = new Workspace();
  private static final Workspace LARGE_PROJECT = new Workspace();
  private static Program small;
  private static Program large;

  @BeforeAll
  static void build() throws SchemaException {
    StringBuilder unused = new StringBuilder();
    for (int i = 0; i < UNUSED; i++) {
      unused.append("class Unused").append(i).append(" {}\n");
    }
    small = SMALL_PROJECT.build(SchemaModel.HEADER + USED);
    large = LARGE_PROJECT.build(SchemaModel.HEADER + unused + USED);
  }

  @AfterAll
  static void delete() {
    SMALL_PROJECT.close();
    LARGE_PROJECT.close();
  }

  @Test
  void unusedClassesCostOnlyEmptySlotsInTwoVtables() {
    int smallSize = small.format().toBytes(walkers(small)).length;
    int largeSize = large.format().toBytes(walkers(large)).length;

    assertThat(large.format().schema().find("Walker").number()).isEqualTo(PAGE + UNUSED);
    int emptySlots = UNUSED / PAGE + UNUSED % PAGE;
    // Two more digits in the descriptors, and the file's length is a multiple of 8.
    assertThat(largeSize - smallSize).isBetween(0, 2 * emptySlots + 2 + 8);
  }

  @Test
  void unusedClassesAreNotLoaded() throws IOException {
    Program program = large.restarted();
    Object walkers = walkers(program);

    Object loaded = program.format().fromBytes(program.format().toBytes(walkers), Object.class);

    assertSameGraph(walkers, loaded);
    assertThat(program.loadedClasses())
        .contains("sample.Walker")
        .noneMatch(name -> name.contains("Unused"));
  }

  static Object walkers(Program program) {
    Object first = null;
    for (int i = 0; i < 10; i++) {
      Object walker = program.create("Walker");
      Reflection.set(walker, "name", "walker " + i);
      Reflection.set(walker, "next", first);
      Reflection.set(walker, "extra", i == 0 ? List.of(1, "two") : null);
      first = walker;
    }
    return first;
  }
}
