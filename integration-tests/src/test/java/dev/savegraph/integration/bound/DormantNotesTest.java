package dev.savegraph.integration.bound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.Loss;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedList;
import java.util.List;
import java.util.Set;
import java.util.Stack;
import java.util.TreeSet;
import java.util.Vector;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What side fields say of dormant data still holds after an older build has saved it. */
@SuppressWarnings({"JdkObsolete", "UnusedVariable", "serial"})
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DormantNotesTest {
  @AutoClose private final Formats formats = new Formats(DormantNotesTest.class);
  private SaveFormat older;
  private SaveFormat newer;

  private static final class Backwards implements Comparator<String> {
    @Override
    public int compare(String one, String other) {
      return other.compareTo(one);
    }
  }

  private static final class Camp {
    List<Tent> tents = new ArrayList<>();
    List<String> food;
    List<String> tools;
    List<String> spareTools;
    Set<String> ranks;
  }

  private static class Tent {
    List<String> food;
  }

  private static final class Hut extends Tent {
    List<String> tools;
    Set<String> ranks;
    Tent annex;
  }

  private static final class Pantry extends ArrayList<String> {}

  @BeforeAll
  void build() throws SchemaException {
    String both = "#class Backwards {} #class Tent { food: list<string>?; } ";
    String camp = "#class Camp { tents: list<Tent>; food: list<string>?; %s }";
    String more = "tools: list<string>?; ranks: set<string>?;";
    older =
        formats
            .of(both + "@ignore(\"tools\", \"spareTools\", \"ranks\") " + camp.formatted(""))
            .withUnknownDataKept();
    newer =
        formats.of(
            both
                + camp.formatted(more + " spareTools: list<string>?;")
                + (" #class Hut : Tent { annex: Tent?; " + more + " }")
                + " #class Pantry { @java(\"super\") items: list<string>; }");
  }

  private static Hut hutIn(Camp camp) {
    Hut hut = new Hut();
    camp.tents.add(hut);
    return hut;
  }

  @Test
  void dormantAndLiveFieldsEachKeepTheirOwnSharing() {
    Camp camp = new Camp();
    camp.tools = camp.spareTools = new Vector<>();
    Hut hut = hutIn(camp);
    hut.food = hut.tools = new Stack<>();
    hut.ranks = new TreeSet<>(new Backwards());
    byte[] save = newer.toBytes(camp);

    for (int round = 0; round < 2; round++) {
      Camp played = older.fromBytes(save, Camp.class);
      played.tents.add(new Tent());
      played.food = played.tents.get(0).food = new LinkedList<>();
      save = older.toBytes(played);
    }
    SaveData data = newer.read(save);

    Camp loaded = data.get("main", Camp.class);
    Hut back = (Hut) loaded.tents.get(0);
    assertThat(loaded.food).isInstanceOf(LinkedList.class).isSameAs(loaded.tents.get(1).food);
    assertThat(loaded.tools).isExactlyInstanceOf(Vector.class).isSameAs(loaded.spareTools);
    assertThat(back.tools).isInstanceOf(Stack.class).isSameAs(back.food);
    back.ranks.addAll(List.of("a", "b"));
    assertThat(back.ranks).containsExactly("b", "a");
    assertThat(data.losses()).isEmpty();
  }

  @Test
  void aValueThatBothSharedBecomesTwoAndIsReported() {
    Camp camp = new Camp();
    camp.food = camp.tools = new ArrayList<>(List.of("salt"));
    Camp played = older.fromBytes(newer.toBytes(camp), Camp.class);
    played.food.add("oil");

    SaveData data = newer.read(older.toBytes(played));

    assertThat(data.get("main", Camp.class).food).containsExactly("salt", "oil");
    assertThat(data.get("main", Camp.class).tools).containsExactly("salt");
    assertThat(data.losses()).containsExactly(new Loss(Loss.Kind.DROPPED_TARGET, "Camp.tools", 1));
  }

  @Test
  void anUnknownFieldThatNeedsAnObjectOfItsHostIsRefused() {
    Camp camp = new Camp();
    camp.ranks = new TreeSet<>(new Backwards());

    assertRefused(camp, "Camp.ranks needs an object");
  }

  @Test
  void aKnownFieldThatHoldsAnUnknownCollectionIsRefused() {
    Camp camp = new Camp();
    camp.food = new Pantry();

    assertRefused(camp, "a collection of a Camp needs an unknown object");
  }

  @Test
  void aDormantFieldWhoseItemsLieInALiveOneIsRefused() {
    Camp camp = new Camp();
    camp.food = new ArrayList<>(Collections.nCopies(1000, "salt"));
    // Only the first holders get a copy of so many items.
    for (int i = 0; i < 10; i++) {
      camp.tents.add(new Tent());
      camp.tents.get(i).food = camp.food;
    }
    Hut hut = hutIn(camp);
    hut.annex = new Tent();
    hut.annex.food = camp.food;

    assertRefused(camp, "Tent.food has its items only in");
  }

  private void assertRefused(Camp camp, String cause) {
    byte[] save = newer.toBytes(camp);

    assertThatThrownBy(() -> older.read(save))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageContaining(cause);
  }
}
