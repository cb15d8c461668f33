package dev.savegraph.integration.live;

import static dev.savegraph.error.Loss.Kind.DROPPED_OBJECT;
import static dev.savegraph.error.Loss.Kind.DROPPED_TARGET;
import static dev.savegraph.error.Loss.Kind.MISSING_TARGET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.Registry;
import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.error.Loss;
import dev.savegraph.error.UnresolvedReferenceException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import skipped.Chain;
import skipped.Claim;
import skipped.Deed;
import skipped.Item;
import skipped.Order;
import skipped.SkippedSchema;
import skipped.Town;
import skipped.Wish;

/** Rescues saves whose cross references have lost their targets. */
class MissingTargetsTest {
  private static final SaveFormat WRITER = SkippedSchema.FORMAT.withOutsideTargets();
  private static final SaveFormat RESCUER = SkippedSchema.FORMAT.withMissingTargetsSkipped();

  private final Town town = new Town();
  private final Item gone = item(1);
  private final Item here = item(2);

  MissingTargetsTest() {
    town.items.add(here);
  }

  @Test
  void anObjectThatNeedsAMissingTargetGoesWithAllThatNeedsIt() {
    Deed lost = deed(10, gone);
    Deed kept = deed(11, here);
    town.deeds.addAll(List.of(lost, kept));
    town.best = lost;
    town.watched = lost;
    town.orders.put("lost", order(lost));
    town.orders.put("kept", order(kept));

    SaveData data = rescue(town);

    Town loaded = data.get("main", Town.class);
    assertThat(loaded.deeds).extracting(deed -> deed.id).containsExactly(11);
    assertThat(loaded.best).isNull();
    assertThat(loaded.watched).isNull();
    assertThat(loaded.orders).containsOnlyKeys("kept");
    assertThat(loaded.orders.get("kept").deed.claim.item()).isSameAs(loaded.items.get(0));
    assertThat(data.losses())
        .containsExactlyInAnyOrder(
            new Loss(MISSING_TARGET, "Item 1", 1),
            new Loss(DROPPED_OBJECT, "Deed", 1),
            new Loss(DROPPED_OBJECT, "Order", 1),
            new Loss(DROPPED_TARGET, "Order.deed", 1),
            new Loss(DROPPED_TARGET, "Town.deeds", 1),
            new Loss(DROPPED_TARGET, "Town.best", 1),
            new Loss(DROPPED_TARGET, "Town.watched", 1),
            new Loss(DROPPED_TARGET, "Town.orders", 1));
  }

  @Test
  void aStructThatNeedsAMissingTargetLeavesItsPlace() {
    town.claims = new Claim[] {new Claim(gone, 1), new Claim(here, 2)};
    town.claim = new Claim(gone, 3);
    town.extra.addAll(List.of(new Claim(gone, 4), "text", List.of(new Claim(gone, 5), 6)));

    Town loaded = rescue(town).get("main", Town.class);

    assertThat(loaded.claims).extracting(Claim::share).containsExactly(2);
    assertThat(loaded.claim).isNull();
    assertThat(loaded.extra).containsExactly("text", Arrays.asList(null, 6));
  }

  @Test
  void aKeyLeavesWholeSoThatNoTwoBecomeEqual() {
    town.wishes.addAll(List.of(new Wish(gone), new Wish(item(3)), new Wish(null)));
    town.optional.addAll(List.of(gone, item(4), here));

    Town loaded = rescue(town).get("main", Town.class);

    assertThat(loaded.wishes).containsExactly(new Wish(null));
    assertThat(loaded.optional).containsExactly(loaded.items.get(0));
  }

  @Test
  void whatOnlyADroppedObjectHeldIsReportedAndNoLongerNamed() {
    Deed lost = deed(10, gone);
    lost.seal = item(5);
    town.deeds.add(lost);
    town.favourite = lost.seal;

    SaveData data = rescue(town);

    assertThat(data.get("main", Town.class).favourite).isNull();
    assertThat(data.losses())
        .contains(
            new Loss(DROPPED_OBJECT, "Item", 1), new Loss(DROPPED_TARGET, "Town.favourite", 1));
  }

  @Test
  void aChainOfNeedsMayHaveAnyLength() {
    Chain last = new Chain();
    for (int id = 1; id <= 100_000; id++) {
      Chain next = new Chain();
      next.id = id;
      next.needs = last;
      town.chains.add(next);
      last = next;
    }
    assertThat(rescue(town).losses()).contains(new Loss(DROPPED_OBJECT, "Chain", 100_000));
  }

  @Test
  void whatOneSaveDropsIsMissingForThoseLoadedWithIt() {
    Deed lost = deed(10, gone);
    town.deeds.add(lost);
    Town other = new Town();
    other.orders.put("a", order(lost));
    other.favourite = here;
    Registry live = new Registry(RESCUER);

    List<SaveData> both =
        RESCUER.withRegistry(live).readTogether(WRITER.toBytes(other), WRITER.toBytes(town));

    Town loaded = both.get(0).get("main", Town.class);
    assertThat(loaded.orders).isEmpty();
    assertThat(loaded.favourite).isSameAs(both.get(1).get("main", Town.class).items.get(0));
    assertThat(both.get(0).losses()).contains(new Loss(MISSING_TARGET, "Deed 10", 1));
    assertThat(live.size()).isEqualTo(1);
  }

  @Test
  void liveObjectsTakeWhatIsLeft() {
    Deed lost = deed(10, gone);
    Deed kept = deed(11, here);
    town.deeds.addAll(List.of(lost, kept));

    SaveData data = RESCUER.loadInto(WRITER.toBytes(town), town);

    assertThat(town.deeds).containsExactly(kept);
    assertThat(kept.claim.item()).isSameAs(here);
    assertThat(data.leftBehind()).containsExactly(lost);
  }

  @Test
  void aNamedRootMayGoButNotTheMainOne() {
    SaveData data = rescue(new SaveData().put("main", town).put("deed", deed(10, gone)));
    assertThat(data.names()).containsExactly("main");

    assertThatThrownBy(() -> rescue(deed(10, gone)))
        .isInstanceOf(UnresolvedReferenceException.class)
        .hasMessageStartingWith("Deed.claim.item refers to Item 1")
        .hasMessageEndingWith("the root itself needs a missing target");
  }

  /** Also shows that the rest saves and loads under default settings. */
  private static SaveData rescue(Object root) {
    SaveData data = RESCUER.read(WRITER.toBytes(root));
    assertThat(SkippedSchema.FORMAT.read(SkippedSchema.FORMAT.toBytes(data)).losses()).isEmpty();
    return data;
  }

  private static Item item(int id) {
    Item item = new Item();
    item.id = id;
    return item;
  }

  private static Deed deed(int id, Item item) {
    Deed deed = new Deed();
    deed.id = id;
    deed.claim = new Claim(item, 1);
    return deed;
  }

  private static Order order(Deed deed) {
    Order order = new Order();
    order.deed = deed;
    return order;
  }
}
