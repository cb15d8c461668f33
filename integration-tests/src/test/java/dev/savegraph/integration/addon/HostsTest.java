package dev.savegraph.integration.addon;

import static dev.savegraph.integration.addon.Running.get;
import static dev.savegraph.integration.addon.Running.list;
import static dev.savegraph.integration.addon.Running.set;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveFormat;
import dev.savegraph.error.BindingException;
import dev.savegraph.integration.addon.Studio.Release;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Add-ons for a game of existing classes, and how long hosts live. */
class HostsTest {
  private static final String PERSON =
      """
      public class Person implements Cloneable, dev.savegraph.AfterLoad {
        public static volatile boolean fails;
        public int id;
        public java.util.List<Item> bag = new java.util.ArrayList<>();
        %s
        @Override public void afterLoad(dev.savegraph.LoadContext context) {
          if (fails) throw new IllegalStateException();
        }
        @Override public Person clone() throws CloneNotSupportedException { return (Person) super.clone(); }
        @Override public boolean equals(Object other) { return other instanceof Person; }
        @Override public int hashCode() { return 0; }
      }
      """;
  private static final String TOWN =
      """
      schema Town version 1;
      @java("made.town.Item") class Item { weight: int32; }
      @java("made.town.Person") class Person { key id: int32; bag: list<Item>; }
      class Stone {}
      """;
  private static final String ITEM = "public class Item { public int weight; }";

  private static Running plain;
  private static Running prepared;
  private static Release flat;
  private static Release cyclic;

  @BeforeAll
  static void build(@TempDir Path folder) throws Exception {
    Studio studio = new Studio(folder);
    Release town = studio.build(TOWN, List.of(ITEM, PERSON.formatted("")));
    plain = town.start();
    prepared =
        studio
            .build(TOWN, List.of(ITEM, PERSON.formatted("transient Object addOnFields;")))
            .start();
    flat =
        studio.build(
            """
            schema Flat version 1 extends Town;
            class Gem : Item { carats: int32; }
            @java("made.flat.Coin") class Coin : Item { year: int32; }
            extend Person { mana: int32; gems: list<Gem>; }
            extend Stone { self: Stone?; }
            """,
            List.of("public class Coin extends made.town.Item { public int year; }"),
            town);
    cyclic =
        studio.build(
            "schema Cyclic version 1 extends Town; class Pet { owner: Person?; } extend Person { pet: Pet?; }",
            town);
  }

  static Stream<Running> games() {
    return Stream.of(plain, prepared);
  }

  @ParameterizedTest
  @MethodSource("games")
  void existingClassesAreSubclassedAndExtended(Running town) {
    Running mod = flat.on(town);
    SaveFormat format = town.format().withAddOn(mod.addOn());
    Object gem = mod.make("Gem", "weight", 1, "carats", 2);
    Object person =
        town.make("Person", "bag", List.of(gem, mod.make("Coin", "weight", 3, "year", 4)));
    set(mod.added("Person", person), "mana", 5, "gems", List.of(gem));

    Object loaded = format.fromBytes(format.toBytes(person), Object.class);

    assertThat(list(loaded, "bag").get(0)).extracting("weight", "carats").containsExactly(1, 2);
    assertThat(list(loaded, "bag").get(1)).extracting("weight", "year").containsExactly(3, 4);
    assertThat(list(mod.added("Person", loaded), "gems"))
        .containsExactly(list(loaded, "bag").get(0));
    assertThat(mod.added("Person", loaded))
        .isNotSameAs(mod.added("Person", person))
        .extracting("mana")
        .isEqualTo(5);
  }

  @ParameterizedTest
  @MethodSource("games")
  void aCloneSharesNoAddedField(Running town) throws Exception {
    Running mod = flat.on(town);
    Object person = town.make("Person");
    set(mod.added("Person", person), "mana", 5);

    Object clone = person.getClass().getMethod("clone").invoke(person);

    assertThat(get(mod.added("Person", clone), "mana")).isEqualTo(0);
    assertThat(get(mod.added("Person", person), "mana")).isEqualTo(5);
  }

  @ParameterizedTest
  @MethodSource("games")
  void aFailedLoadIntoPutsTheAddedFieldsBack(Running town) throws Exception {
    Running mod = flat.on(town);
    SaveFormat format = town.format().withAddOn(mod.addOn());
    Object person = town.make("Person");
    byte[] save = format.toBytes(person);
    Object gem = mod.make("Gem");
    Object added = set(mod.added("Person", person), "mana", 5, "gems", List.of(gem));

    town.type("Person").getField("fails").set(null, true);
    try {
      assertThatThrownBy(() -> format.loadInto(save, person)).isInstanceOf(BindingException.class);
    } finally {
      town.type("Person").getField("fails").set(null, false);
    }

    assertThat(added).extracting("mana", "gems").containsExactly(5, List.of(gem));
  }

  @Test
  void hostsAreCollectedWhateverTheirAddedFieldsHold() throws Exception {
    Running mod = flat.on(plain);
    Running pets = cyclic.on(prepared);
    SaveFormat format = prepared.format().withAddOn(pets.addOn());
    List<Object> hosts =
        new ArrayList<>(
            List.of(plain.make("Person"), plain.make("Stone"), prepared.make("Person")));
    set(mod.added("Person", hosts.get(0)), "mana", 1);
    set(mod.added("Stone", hosts.get(1)), "self", hosts.get(1));
    set(pets.added("Person", hosts.get(2)), "pet", pets.make("Pet", "owner", hosts.get(2)));
    hosts.add(format.fromBytes(format.toBytes(hosts.get(2)), Object.class));
    assertThat(get(get(pets.added("Person", hosts.get(3)), "pet"), "owner") == hosts.get(3))
        .isTrue();
    List<WeakReference<Object>> weak = hosts.stream().map(WeakReference::new).toList();

    hosts.clear();
    for (int i = 0; i < 10 && weak.stream().anyMatch(host -> host.get() != null); i++) {
      System.gc();
    }

    assertThat(weak).allMatch(host -> host.get() == null);
    // The tables and the format must outlive the hosts, or this would prove nothing.
    assertThat(List.of(mod.addOn(), pets.addOn(), format)).doesNotContainNull();
  }

  @Test
  void aFieldThatWouldKeepItsHostAliveIsRefusedWithTheFix() {
    assertThatThrownBy(() -> plain.format().withAddOn(cyclic.on(plain).addOn()))
        .isInstanceOf(BindingException.class)
        .hasMessageContainingAll(
            "the add-on Cyclic version 1 adds the field pet to Person",
            "transient Object addOnFields;");
  }
}
