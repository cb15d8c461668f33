package dev.savegraph.integration.bound;

import static dev.savegraph.integration.bound.Formats.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveFormat;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.integration.harness.Program;
import dev.savegraph.integration.harness.Reflection;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

@SuppressWarnings("UnusedVariable")
class SharingTest {
  private static final String SCHEMA =
      """
      #struct Point { x: int32; }
      #struct Frozen { x: int32; }
      #class Unit {
        next: Unit?; tags: list<string>; groups: list<list<string>>; %s cells: array<int32>;
        at: Point; frozen: Frozen; anything: any?;
      }
      """;

  @AutoClose private final Formats formats = new Formats(SharingTest.class);

  private static final class Point {
    int x;
  }

  private record Frozen(int x) {}

  private static final class Unit {
    Unit next;
    List<String> tags = new ArrayList<>();
    List<List<String>> groups = new ArrayList<>();
    int[] cells = {1};
    Point at = new Point();
    Frozen frozen = new Frozen(1);
    Object anything;
  }

  private static Unit pair(BiConsumer<Unit, Unit> change) {
    Unit first = new Unit();
    first.next = new Unit();
    change.accept(first, first.next);
    return first;
  }

  private static void assertRefused(SaveFormat format, Unit unit, String... paths) {
    assertThatThrownBy(() -> format.toBytes(unit))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessageContainingAll(paths)
        .hasMessageContaining("`@copied`");
  }

  @Test
  void aMutableValueInTwoPlacesIsRefusedWithBothPaths() throws SchemaException {
    SaveFormat format = formats.of(SCHEMA.formatted(""));

    assertRefused(format, pair((a, b) -> b.tags = a.tags), "Unit.next.tags", "Unit.tags");
    assertRefused(format, pair((a, b) -> b.groups.add(a.tags)), "Unit.next.groups[0]", "Unit.tags");
    assertRefused(format, pair((a, b) -> b.cells = a.cells), "Unit.next.cells", "Unit.cells");
    assertRefused(format, pair((a, b) -> b.at = a.at), "Unit.next.at", "Unit.at");
    assertRefused(format, pair((a, b) -> b.anything = a.at), "Unit.next.anything", "Unit.at");
    assertRefused(
        format,
        pair((a, b) -> b.anything = new ArrayList<>(List.of(a.tags))),
        "Unit.next.anything",
        "Unit.tags");
  }

  @Test
  void oneSharedListIsFoundAmongMany() throws SchemaException {
    SaveFormat format = formats.of(SCHEMA.formatted(""));
    Unit unit = new Unit();
    for (int i = 0; i < 50_000; i++) {
      unit.groups.add(new ArrayList<>());
    }
    assertThat(copy(format, unit).groups).hasSize(50_000);

    unit.groups.set(40_000, unit.groups.get(300));
    assertRefused(format, unit, "Unit.groups[40000]", "Unit.groups[300]");
  }

  private static final class Army {
    List<Soldier> soldiers = new ArrayList<>();
  }

  private static final class Soldier {
    List<List<String>> orders = new ArrayList<>(List.of(new ArrayList<>()));
    Point at = new Point();
  }

  @Test
  void sharingIsAlsoFoundInWhatASecondThreadHasRead() throws SchemaException {
    SaveFormat format =
        formats.of(
            "#struct Point { x: int32; } #class Army { soldiers: list<Soldier>; }"
                + " #class Soldier { orders: list<list<string>>; at: Point; }");
    Army army = new Army();
    for (int i = 0; i < 30_000; i++) {
      army.soldiers.add(new Soldier());
    }
    byte[] bytes = format.toBytes(army);

    for (int i = 1; i < 30_000; i += 2_999) {
      assertThat(format.toBytes(army)).isEqualTo(bytes);
      List<List<String>> orders = army.soldiers.get(i).orders;
      List<String> own = orders.set(0, army.soldiers.get(20_000).orders.get(0));
      assertThatThrownBy(() -> format.toBytes(army))
          .hasMessageContainingAll("soldiers[" + i + "].orders[0]", "soldiers[20000].orders[0]");
      orders.set(0, own);
    }
  }

  @Test
  void immutableAndCopiedValuesMayBeShared() throws SchemaException {
    Unit unit =
        pair(
            (a, b) -> {
              a.tags = List.of("x", "y");
              b.tags = a.tags;
              b.frozen = a.frozen;
              b.cells = a.cells;
            });

    String schema = SCHEMA.formatted("@copied").replace("tags:", "@unmodifiable tags:");

    Unit loaded = copy(formats.of(schema), unit);

    assertThat(loaded).usingRecursiveComparison().isEqualTo(unit);
    assertThat(loaded.cells).isNotSameAs(loaded.next.cells);
  }

  private static final class Lazy {
    static final List<String> NONE = new ArrayList<>();

    final List<String> shared;
    final List<String> immutable;
    List<String> later = ELSEWHERE;
    Lazy next;

    private Lazy() {
      shared = NONE;
      immutable = List.of();
    }

    Lazy(String name) {
      shared = new ArrayList<>(List.of(name));
      immutable = List.of(name);
      later = new ArrayList<>(List.of(name));
    }
  }

  private static final List<String> ELSEWHERE = new ArrayList<>();

  @Test
  void aLoadLeavesAloneWhatConstructorsShare() throws SchemaException {
    SaveFormat format =
        formats.of(
            "#class Lazy { shared: list<string>; @unmodifiable immutable: list<string>;"
                + " later: list<string>; next: Lazy?; }");
    Lazy two = new Lazy("a");
    two.next = new Lazy("b");

    assertThat(copy(format, two)).usingRecursiveComparison().isEqualTo(two);
    assertThat(copy(format, two.next)).usingRecursiveComparison().isEqualTo(two.next);
    assertThat(Lazy.NONE).isEmpty();
    assertThat(ELSEWHERE).isEmpty();
  }

  private static final class Tile {
    static final Tile WALL = new Tile();
    Tile next;
  }

  private static final class Tiles {
    static final Tile FLOOR = new Tile();
  }

  @Test
  void aConstantIsCopiedOnlyIfTheSchemaSaysSo() throws SchemaException {
    String schema =
        "@constants(\"" + SharingTest.class.getName() + ".Tiles\") #class Tile { next: Tile?; }";
    SaveFormat strict = formats.of(schema);
    Tile tile = new Tile();

    tile.next = Tile.WALL;
    assertThatThrownBy(() -> strict.toBytes(tile))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessageContainingAll("Tile.next is the constant Tile.WALL", "`@copied class Tile`");
    tile.next = Tiles.FLOOR;
    assertThatThrownBy(() -> strict.toBytes(tile)).hasMessageContaining("constant Tiles.FLOOR");
    assertThat(copy(formats.of("@copied " + schema), tile).next).isNotNull().isNotSameAs(tile.next);
    assertThat(copy(strict, Tile.WALL)).isNotSameAs(Tile.WALL);
  }

  private static final class Twins {
    final List<String> first = new ArrayList<>();
    final List<String> second = first;
  }

  @Test
  void twoListsAreNeverLoadedIntoOne() throws SchemaException {
    String fields = "Twins { first: list<string>; %s second: list<string>; }";
    Program generated = formats.build("class " + fields.formatted(""));
    Object twins = generated.create("Twins");
    Reflection.set(twins, "first", List.of("a"));
    Reflection.set(twins, "second", List.of("b"));
    byte[] bytes = generated.format().toBytes(twins);
    SaveFormat strict = formats.of("#class " + fields.formatted(""));

    Twins loaded =
        formats.of("#class " + fields.formatted("@copied")).fromBytes(bytes, Twins.class);

    assertThat(List.of(loaded.first, loaded.second)).containsExactly(List.of("a"), List.of("b"));
    assertThatThrownBy(() -> strict.read(bytes))
        .hasMessageContainingAll("Twins.second gets the same collection", "Twins.first");
  }
}
