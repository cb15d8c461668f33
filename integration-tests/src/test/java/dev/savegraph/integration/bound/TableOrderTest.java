package dev.savegraph.integration.bound;

import static dev.savegraph.integration.bound.Formats.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.RoundTrip;
import dev.savegraph.SaveFormat;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Hash tables whose order a new table with the same keys would not have. */
@SuppressWarnings({"IdentityHashMapUsage", "JdkObsolete", "UnusedVariable", "serial", "unchecked"})
class TableOrderTest {
  private static final String SCHEMA =
      "#class Unit { id: int32; } #class Army { units: list<Unit>; table: any?; }";

  @AutoClose private final Formats formats = new Formats(TableOrderTest.class);

  private static final class Unit {
    final int id;

    Unit(int id) {
      this.id = id;
    }

    @Override
    public String toString() {
      return "unit " + id;
    }
  }

  private static final class Army {
    List<Unit> units = new ArrayList<>(IntStream.range(0, 40).mapToObj(Unit::new).toList());
    Object table;
  }

  @Test
  void everyKindWithKeysThatHashByIdentityKeepsItsOrder() throws SchemaException {
    SaveFormat format = formats.of(SCHEMA);
    List<Object> tables =
        List.of(
            new HashMap<>(),
            new HashSet<>(),
            new IdentityHashMap<>(),
            new WeakHashMap<>(),
            new Hashtable<>(),
            new ConcurrentHashMap<>(),
            ConcurrentHashMap.newKeySet(),
            Collections.newSetFromMap(new IdentityHashMap<>()));
    for (Object table : tables) {
      Army saved = new Army();
      saved.table = table;
      saved.units.forEach(unit -> add(table, unit));

      Army loaded = copy(format, RoundTrip.assertExact(format, saved));

      assertThat(loaded.table).as(table.getClass().getName()).hasToString(table.toString());
      for (Army army : List.of(saved, loaded)) {
        keys(army.table).removeIf(unit -> ((Unit) unit).id % 3 == 0);
        assertThat(keys(army.table).remove(army.units.get(1))).isTrue();
      }
      assertThat(keys(loaded.table).toString()).contains("unit 2").doesNotContain("unit 9");
      add(loaded.table, loaded.units.get(9));
      assertThat(keys(loaded.table)).hasSize(26).contains(loaded.units.get(9));
    }
  }

  private static void add(Object table, Object key) {
    if (table instanceof Map) {
      ((Map<Object, Object>) table).put(key, 0);
    } else {
      keys(table).add(key);
    }
  }

  private static Collection<Object> keys(Object table) {
    return table instanceof Map ? ((Map<Object, Object>) table).keySet() : (Set<Object>) table;
  }

  @Test
  void soDoesOneWithATreeInASlot() throws SchemaException {
    SaveFormat format = formats.of(SCHEMA);
    for (Object table : List.of(new HashMap<>(), new HashSet<>(), new ConcurrentHashMap<>())) {
      Army saved = new Army();
      saved.table = table;
      new Random(1)
          .ints(300, 0, 20 * 20)
          .forEach(cell -> add(table, (long) (cell / 20) << 32 | cell % 20));

      assertThat(RoundTrip.assertExact(format, saved).table).hasToString(table.toString());
    }
  }

  private static final class Stock {
    final Map<String, Integer> concurrent = new ConcurrentHashMap<>();
    Hashtable<String, Integer> old = new Hashtable<>();
    Properties settings = new Properties();
  }

  @Test
  void tablesThatReorderAsTheyGrowAreGrownFirst() throws SchemaException {
    SaveFormat format =
        formats.of(
            "#class Stock { concurrent: map<string, int32>; old: map<string, int32>; settings: map<any?, any?>; }");
    Stock saved = new Stock();
    for (int number : new Random(2).ints(500).toArray()) {
      saved.concurrent.put("k" + number, 1);
      saved.old.put("k" + number, 1);
      saved.settings.put("k" + number, "v");
    }
    saved.settings.keySet().removeIf(key -> key.toString().length() > 10);

    Stock loaded = RoundTrip.assertExact(format, saved);

    assertThat(List.of(loaded.concurrent, loaded.old, loaded.settings))
        .hasToString(List.of(saved.concurrent, saved.old, saved.settings).toString());
  }

  private static final class Roster extends HashSet<Unit> {}

  private static final class Camp {
    final Set<Unit> free = new HashSet<>();
    final Set<Unit> watched = new HashSet<>();
    final transient Set<Unit> view = Collections.unmodifiableSet(watched);
    final ConcurrentHashMap<Unit, Integer> ranks = new ConcurrentHashMap<>();
    final Roster roster = new Roster();
  }

  @Test
  void aTableThatNothingCanReplaceIsRefusedUnlessItsOrderDoesNotMatter() throws SchemaException {
    String schema =
        """
        #class Unit { id: int32; }
        ~#class Roster { @java("super") items: set<Unit>; }
        #class Camp { free: set<Unit>; ~watched: set<Unit>; ~ranks: map<Unit, int32>; roster: Roster; }
        """;
    SaveFormat strict = formats.of(schema.replace("~", ""));
    SaveFormat lax = formats.of(schema.replace("~", "@unordered "));
    Camp camp = new Camp();
    List<Unit> units = new Army().units;
    camp.free.addAll(units);
    assertThat(copy(strict, camp).free).hasToString(camp.free.toString());

    camp.watched.addAll(units);
    assertThatThrownBy(() -> strict.toBytes(camp))
        .hasMessageContainingAll("Camp.watched", "`view` is bound to it", "@unordered");
    camp.roster.addAll(units);
    assertThatThrownBy(() -> strict.toBytes(camp))
        .hasMessageContainingAll("Camp.roster", "Extend a linked", "@unordered");
    units.forEach(unit -> camp.ranks.put(unit, 1));
    assertThatThrownBy(() -> strict.toBytes(camp))
        .hasMessageContainingAll("Camp.ranks", "ConcurrentMap", "@unordered");
    assertThat(copy(lax, camp).view).hasSize(40);
  }
}
