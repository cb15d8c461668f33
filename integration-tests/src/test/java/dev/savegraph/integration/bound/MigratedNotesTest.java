package dev.savegraph.integration.bound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveFormat;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.Migration;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.Vector;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** A step that knows only the plain values leaves the side fields true. */
@SuppressWarnings({"JdkObsolete", "UnusedVariable", "serial"})
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class MigratedNotesTest {
  /** So many that only the first holders get a copy. */
  private static final int MANY = 5000;

  @AutoClose private final Formats formats = new Formats(MigratedNotesTest.class);
  private SaveFormat first;
  private SaveFormat second;
  private SaveFormat third;

  private static final class Backwards implements Comparator<String> {
    @Override
    public int compare(String one, String other) {
      return other.compareTo(one);
    }
  }

  private static final class Camp {
    List<Tent> tents = new ArrayList<>();
  }

  private static class Tent {
    List<String> food;
    Set<String> ranks;
    Chest chest;
    List<String> sack;
    List<String> bag;
    int beds = 2;
    int pegs = 8;
    List<String> rules = new ArrayList<>(List.of("quiet"));
  }

  private static final class Hut extends Tent {}

  private static final class Chest {
    Set<String> ranks;
  }

  private static final class Pantry extends ArrayList<String> {}

  @BeforeAll
  void build() throws SchemaException {
    String all =
        """
        #class Backwards {} #class Camp { tents: list<Tent>; } #class Hut : Tent {}
        #class Chest { ranks: set<string>?; } #class Pantry { @java("super") items: list<string>; }
        @ignore(%s) #class Tent { food: list<string>?; chest: Chest?; %s }
        """;
    String old = "ranks: set<string>?; sack: list<string>?; ";
    String added = "beds: int32; rules: list<string>; ";
    first = formats.of(all.formatted("\"bag\", \"beds\", \"pegs\", \"rules\"", old));
    second = formats.of(all.formatted("\"bag\", \"pegs\"", old + added));
    third =
        formats.of(
            "migration Step; "
                + all.formatted(
                    "\"ranks\", \"sack\"",
                    added + "pegs: int32; bag: list<string>?; removed ranks; removed sack;"));
  }

  private static Camp camp(int tents, List<String> food) {
    Camp camp = new Camp();
    for (int i = 0; i < tents; i++) {
      camp.tents.add(new Tent());
      camp.tents.get(i).food = food;
    }
    return camp;
  }

  private static List<String> salt(int count) {
    return new Vector<>(Collections.nCopies(count, "salt"));
  }

  private List<Tent> migrated(byte[] save, Migration step) {
    return third.withMigration("Step", step).read(save).get("main", Camp.class).tents;
  }

  private List<Tent> migrated(Camp camp, Migration step) {
    return migrated(first.toBytes(camp), step);
  }

  private static List<DynamicObject> tents(DynamicGraph graph) {
    return graph.root().getList("tents");
  }

  @Test
  void objectsThatAStepDoesNotSetKeepWhatTheConstructorGives() {
    List<Tent> tents =
        migrated(
            camp(3, null),
            graph -> {
              tents(graph).get(0).set("pegs", 0).set("beds", 5);
              tents(graph).get(1).changeClass("Hut");
              tents(graph).add(graph.create("Tent"));
            });

    assertThat(tents)
        .extracting(it -> it.pegs + " " + it.beds + " " + it.rules)
        .containsExactly("0 5 [quiet]", "8 2 [quiet]", "8 2 [quiet]", "8 2 [quiet]");
    assertThat(tents.get(1)).isInstanceOf(Hut.class);
  }

  @Test
  void aStepSetsAFieldThatAnUpgradeHasLeftAbsent() throws IOException {
    byte[] original = first.toBytes(camp(2, null));
    ByteArrayOutputStream upgraded = new ByteArrayOutputStream();
    second.upgrade(original, upgraded);

    for (byte[] save : List.of(original, upgraded.toByteArray())) {
      assertThat(
              migrated(
                  save, graph -> tents(graph).get(0).set("beds", 0).getList("rules").add("tidy")))
          .extracting(it -> it.beds + " " + it.rules)
          .containsExactly("0 [tidy]", "2 [quiet]");
    }
  }

  @Test
  void anEditOfEveryHolderKeepsTheItemsAndTheSharing() {
    List<Tent> tents =
        migrated(
            camp(6, salt(MANY)),
            graph -> tents(graph).forEach(it -> it.getList("food").add("oil")));

    assertThat(tents.get(0).food).isInstanceOf(Vector.class).hasSize(MANY + 1);
    assertThat(tents).allMatch(it -> it.food == tents.get(0).food);
  }

  @Test
  void anEditOfOneHolderLeavesTheOthersSharing() {
    for (int size : new int[] {3, MANY}) {
      for (int edited : new int[] {0, 5}) {
        List<Tent> tents =
            migrated(camp(6, salt(size)), graph -> tents(graph).get(edited).set("food", List.of()));

        assertThat(tents.remove(edited).food).isEmpty();
        assertThat(tents.get(0).food).hasSize(size);
        assertThat(tents).allMatch(it -> it.food == tents.get(0).food);
      }
    }
  }

  @Test
  void theHoldersThatHaveTheItemsMayBeDeleted() {
    List<Tent> tents =
        migrated(
            camp(6, salt(MANY)),
            graph -> tents(graph).subList(0, 4).forEach(DynamicObject::delete));

    assertThat(tents.get(0).food).hasSize(MANY).isSameAs(tents.get(1).food);
  }

  @Test
  void aMovedCollectionKeepsItsClassComparatorAndSharing() {
    Camp camp = camp(6, salt(MANY));
    for (Tent tent : camp.tents) {
      tent.sack = tent.food;
      tent.ranks = new TreeSet<>(new Backwards());
    }

    List<Tent> tents =
        migrated(
            camp,
            graph -> {
              for (DynamicObject tent : tents(graph)) {
                tent.set("bag", tent.get("sack"));
                tent.set("chest", graph.create("Chest").set("ranks", tent.get("ranks")));
              }
            });

    assertThat(tents.get(0).food).isInstanceOf(Vector.class).hasSize(MANY);
    assertThat(tents).allMatch(it -> it.bag == tents.get(0).food);
    tents.get(5).chest.ranks.addAll(List.of("a", "b"));
    assertThat(tents.get(5).chest.ranks).containsExactly("b", "a");
  }

  @Test
  void aCollectionMovesOutOfADeletedObject() {
    Camp camp = camp(2, null);
    camp.tents.get(0).food = salt(1);

    List<Tent> tents =
        migrated(
            camp,
            graph -> {
              Object food = tents(graph).get(0).get("food");
              tents(graph).get(0).delete();
              tents(graph).get(1).set("food", food);
            });

    assertThat(tents.get(0).food).isInstanceOf(Vector.class).containsExactly("salt");
  }

  @Test
  void itemsThatOnlyAnObjectHasAreNotReadAsNone() {
    Camp camp = camp(1, new Pantry());
    camp.tents.get(0).food.addAll(salt(MANY));
    camp.tents.get(0).sack = camp.tents.get(0).food;

    assertThatThrownBy(
            () -> migrated(camp, graph -> tents(graph).get(0).getList("food").add("oil")))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageContaining("Tent.food has no plain value that shows what it holds");
    Tent tent =
        migrated(
                camp,
                graph -> {
                  DynamicObject it = tents(graph).get(0);
                  it.set("food", List.of()).set("$bag", it.get("$sack"));
                })
            .get(0);
    assertThat(tent.food).isEmpty();
    assertThat(tent.bag).isInstanceOf(Pantry.class).hasSize(MANY);
  }
}
