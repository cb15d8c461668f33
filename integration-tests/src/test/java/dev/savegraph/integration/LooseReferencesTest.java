package dev.savegraph.integration;

import static dev.savegraph.integration.Cases.FORMAT;
import static dev.savegraph.integration.Cases.assertRefused;
import static dev.savegraph.integration.Cases.assertRoundTrips;
import static dev.savegraph.integration.Cases.chain;
import static dev.savegraph.integration.Cases.node;
import static dev.savegraph.integration.Cases.reload;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import cases.Account;
import cases.Glance;
import cases.Node;
import cases.Pointer;
import cases.Savings;
import cases.Watcher;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.error.UnresolvedReferenceException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LooseReferencesTest {
  private final Node inside = node("inside");
  private final Node outside = node("outside");
  private final Pointer pointer = new Pointer();

  @Test
  void weakReferencesStayWhereTheirTargetsAreSaved() {
    Watcher watcher = watcher();
    watcher.kept.add(outside);

    assertRoundTrips(watcher);
  }

  @Test
  void aWeakFieldOrArrayItemBecomesNull() {
    Watcher loaded = reload(watcher());

    assertThat(loaded.one).isNull();
    assertThat(loaded.glance.at()).isNull();
    assertThat(loaded.anything).isEqualTo(new Glance(null));
    assertThat(loaded.inArray).containsExactly(null, loaded.kept.get(0).next, null);
  }

  @Test
  void otherCollectionsLoseTheEntry() {
    Watcher loaded = reload(watcher());

    Node kept = loaded.kept.get(0).next;
    assertThat(loaded.inList).containsExactly(kept);
    assertThat(loaded.inQueue).containsExactly(kept);
    assertThat(loaded.inSet).containsExactly(kept);
    assertThat(loaded.asKey).containsExactly(entry(kept, List.of("c")));
    assertThat(loaded.asValue).containsExactly(entry("in", kept));
    assertThat(loaded.nested).containsExactly(List.of(), null, List.of(kept));
  }

  @Test
  void whatOnlyADroppedEntryHeldIsNotInTheFile() {
    Watcher watcher = watcher();
    Node shared = node("held twice");
    watcher.notes.put(outside, chain(300, node("end")));
    watcher.notes.put(node("gone"), shared);
    watcher.notes.put(inside, shared);
    watcher.asKey.put(outside, List.of("secret"));

    byte[] bytes = FORMAT.toBytes(watcher);

    assertThat(new String(bytes, ISO_8859_1)).doesNotContain("secret");
    assertThat(DynamicGraph.open(bytes).all("Node")).hasSize(3);
    Watcher loaded = FORMAT.fromBytes(bytes, Watcher.class);
    assertThat(loaded.notes).containsOnlyKeys(loaded.kept.get(0).next);
    assertThat(loaded.notes.values()).extracting(note -> note.name).containsExactly("held twice");
  }

  @Test
  void aSaveNeitherHoldsNorClearsWhatIsOnlyWeaklyHeld() {
    Watcher watcher = watcher();

    String file = new String(FORMAT.toBytes(watcher), ISO_8859_1);

    assertThat(file).contains("inside").doesNotContain("outside");
    assertThat(watcher.one).isSameAs(outside);
    assertThat(watcher.inList).containsExactly(outside, inside, outside);
  }

  @Test
  void aWeakTargetOutsideNeedNotBeOfTheSchema() {
    Watcher watcher = new Watcher();
    watcher.one = new Node() {};

    assertThat(reload(watcher).one).isNull();
  }

  @Test
  void aCollectionThatLosesEntriesCannotHoldNull() {
    Watcher watcher = watcher();
    watcher.inList.add(null);

    assertRefused(watcher, "Watcher.inList[3]" + Cases.isNull("weak<Node>"));
  }

  @Test
  void anAnyCannotBringAWeakReferenceIntoAKey() {
    Watcher watcher = new Watcher();
    Map<Object, Object> map = new LinkedHashMap<>();
    map.put("a value may hold one", new Glance(outside));
    watcher.anything = map;
    assertThat(reload(watcher).anything)
        .isEqualTo(Map.of("a value may hold one", new Glance(null)));

    map.put(List.of(new Glance(outside)), 1);
    map.put(List.of(new Glance(node("also outside"))), 2);
    assertRefused(
        watcher,
        "Watcher.anything.keys[1] holds a weak reference, and clearing it could make two keys equal");
  }

  @Test
  void aCrossrefFindsATargetThatTheSaveMeetsLater() {
    Account account = account(new Savings(), 7);
    pointer.node = inside;
    pointer.accounts.add(account);
    pointer.kept.add(chain(1000, inside));
    pointer.kept.add(List.of(List.of(account)));

    assertRoundTrips(pointer);
  }

  @Test
  void aCrossrefToAnOutsideObjectWithoutAKeyFailsTheSave() {
    pointer.node = outside;

    assertRefused(pointer, "Pointer.node is a Node that is not in the save and has no key");
  }

  @Test
  void aCrossrefToAnOutsideObjectStoresItsClassAndKey() {
    pointer.accounts.add(account(new Savings(), 1234));
    byte[] bytes = FORMAT.withOutsideTargets().toBytes(pointer);

    assertThatThrownBy(() -> FORMAT.fromBytes(bytes, Pointer.class))
        .isInstanceOf(UnresolvedReferenceException.class)
        .hasMessageContaining("Savings")
        .hasMessageContaining("1234");
  }

  @Test
  void anOutsideObjectCannotHaveTheKeyOfAnInsideOne() {
    pointer.kept.add(account(new Savings(), 7));
    pointer.accounts.add(account(new Account(), 7));

    assertRefused(
        pointer, "Pointer.accounts[0] is not in the save, but has the key 7 of an object that is");
  }

  @Test
  void twoOutsideObjectsCannotHaveOneKey() {
    pointer.accounts.add(account(new Account(), 7));
    pointer.accounts.add(account(new Account(), 7));

    assertRefused(pointer, "Pointer.accounts[1] has the key 7 of another outside object");
  }

  /** Watches both nodes from every position, and holds one of them a step further away. */
  private Watcher watcher() {
    Watcher watcher = new Watcher();
    watcher.kept.add(chain(2, inside));
    watcher.one = outside;
    watcher.glance = new Glance(outside);
    watcher.anything = new Glance(outside);
    watcher.inArray = new Node[] {outside, inside, outside};
    watcher.inList.addAll(Arrays.asList(watcher.inArray));
    watcher.inQueue.addAll(watcher.inList);
    watcher.inSet.addAll(watcher.inList);
    watcher.asKey.put(outside, List.of("a", "b"));
    watcher.asKey.put(inside, List.of("c"));
    watcher.asValue.put("out", outside);
    watcher.asValue.put("in", inside);
    watcher.nested.addAll(Arrays.asList(List.of(outside), null, List.of(outside, inside)));
    return watcher;
  }

  private static Account account(Account account, long id) {
    account.id = id;
    return account;
  }
}
