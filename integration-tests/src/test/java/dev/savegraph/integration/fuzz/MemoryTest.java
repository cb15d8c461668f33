package dev.savegraph.integration.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cases.CasesSchema;
import cases.Club;
import cases.Node;
import cases.Team;
import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.error.LimitException;
import dev.savegraph.integration.disk.Child;
import dev.savegraph.integration.disk.Towns;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The limits on memory, and what a format keeps when its work is done. */
final class MemoryTest {
  @Test
  void whatSavesUnderALimitLoadsUnderIt() throws IOException {
    List<SaveData> graphs =
        List.of(
            new SaveData(),
            Towns.day(1),
            Towns.day(1, 70_000),
            new SaveData().put("world", Towns.world(900)),
            new SaveData().put("zeros", new byte[70_000]));
    for (SaveFormat format : List.of(Towns.FORMAT, Towns.FORMAT.withPacking())) {
      for (SaveData graph : graphs) {
        SaveFormat tight = format.withMemoryLimit(leastLimit(format, graph));
        byte[] save = tight.toBytes(graph);

        assertThat(tight.toBytes(tight.read(save))).isEqualTo(save);
        assertThat(tight.toBytes(tight.read(new ByteArrayInputStream(save)))).isEqualTo(save);
        assertThatThrownBy(() -> format.withMemoryLimit(tight.memoryLimit() / 8).read(save))
            .isInstanceOf(LimitException.class);
      }
    }
  }

  private static long leastLimit(SaveFormat format, SaveData graph) {
    long refused = 0;
    long saved = 1 << 24;
    while (saved - refused > 1) {
      long limit = (refused + saved) / 2;
      try {
        format.withMemoryLimit(limit).toBytes(graph);
        saved = limit;
      } catch (LimitException e) {
        refused = limit;
      }
    }
    return saved;
  }

  @Test
  void aKeyWhoseHashNeverEndsIsRefused() {
    Club club = new Club();
    club.teams.add(new Team());
    DynamicGraph graph = DynamicGraph.open(CasesSchema.FORMAT.toBytes(club));
    DynamicObject team = graph.all("Team").get(0);
    team.set("subteams", List.of(team));
    byte[] save = graph.toBytes();

    assertThatThrownBy(() -> CasesSchema.FORMAT.read(save))
        .isInstanceOf(LimitException.class)
        .hasMessageContaining("may hold itself");
  }

  @Test
  void aFormatKeepsNoObjectAndNoBufferThatTheCollectorCannotTake()
      throws IOException, InterruptedException {
    // By default a full collection may leave dead objects in place, and count them as used.
    String exact = "-XX:MarkSweepDeadRatio=0";
    assertThat(
            Child.run(Leftovers.class, "-Xmx400m", exact, "-XX:SoftRefLRUPolicyMSPerMB=0").lines())
        .containsExactly("0 objects and 0 MiB", "few MiB of descriptors");
    assertThat(Child.run(Leftovers.class, "-Xmx400m", exact)).startsWith("0 objects and ");
  }

  /** Reports what outlives large saves and loads, in a heap that nothing else uses. */
  public static final class Leftovers {
    private static final List<SaveFormat> FORMATS =
        List.of(CasesSchema.FORMAT, CasesSchema.FORMAT.withPacking());

    private Leftovers() {}

    public static void main(String[] arguments) {
      FORMATS.forEach(format -> use(format, 10, new ArrayList<>()));
      long before = usedHeap();
      List<WeakReference<Object>> seen = new ArrayList<>();
      FORMATS.forEach(format -> use(format, 500_000, seen));
      long kept = usedHeap() - before;
      seen.removeIf(reference -> reference.get() == null);
      System.out.println(seen.size() + " objects and " + Math.max(0, kept >> 20) + " MiB");

      // A format's first load binds its classes, which is not what it keeps of files.
      Samples.FORMAT.read(new Crafted(2, "", Map.of()).toBytes(0));
      before = usedHeap();
      for (int file = 0; file < 12; file++) {
        String prefix = "class C" + file + "_";
        Samples.FORMAT.read(
            new Crafted(2, Crafted.lines(10_000, i -> prefix + i + " " + (64 + i)), Map.of())
                .toBytes(0));
      }
      kept = (usedHeap() - before) >> 20;
      System.out.println((kept < 6 ? "few" : kept) + " MiB of descriptors");
    }

    private static void use(SaveFormat format, int count, List<WeakReference<Object>> seen) {
      Node first = chain(count);
      byte[] save = format.toBytes(first);
      Node loaded = format.fromBytes(save, Node.class);
      seen.add(new WeakReference<>(save));
      for (Node node : List.of(first, loaded)) {
        seen.add(new WeakReference<>(node));
        while (node.next != null) {
          node = node.next;
        }
        // Every other object leads to the last one.
        seen.add(new WeakReference<>(node));
      }
    }

    private static long usedHeap() {
      System.gc();
      System.gc(); // A soft reference that was used since the last collection outlives the next.
      return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
  }

  @Test
  @Tag("external") // It needs 4 GiB.
  void twentyMillionObjectsNeedNoOtherLimit() throws IOException, InterruptedException {
    assertThat(Child.run(Large.class, "-Xmx4g").lines()).containsExactly("20000000", "20000000");
  }

  /** Counts the objects that come back from a plain and from a packed save. */
  public static final class Large {
    private Large() {}

    public static void main(String[] arguments) {
      for (SaveFormat format : List.of(CasesSchema.FORMAT, CasesSchema.FORMAT.withPacking())) {
        int count = 0;
        for (Node node = format.fromBytes(format.toBytes(chain(20_000_000)), Node.class);
            node != null;
            node = node.next) {
          count++;
        }
        System.out.println(count);
      }
    }
  }

  private static Node chain(int count) {
    Node first = null;
    for (int i = 0; i < count; i++) {
      Node node = new Node();
      node.next = first;
      first = node;
    }
    return first;
  }
}
