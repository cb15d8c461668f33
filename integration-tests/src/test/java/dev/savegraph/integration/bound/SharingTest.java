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

  @Test
  void aMutableValueInTwoPlacesLoadsAsOne() throws SchemaException {
    SaveFormat format = formats.of(SCHEMA.formatted(""));

    Unit fields =
        copy(
            format,
            pair(
                (a, b) -> {
                  b.tags = a.tags;
                  b.cells = a.cells;
                  b.at = a.at;
                }));
    Unit items =
        copy(
            format,
            pair(
                (a, b) -> {
                  b.groups.add(a.tags);
                  a.anything = b.at;
                  b.anything = new ArrayList<>(List.of(a.tags));
                }));

    assertThat(fields.next.tags).isSameAs(fields.tags);
    assertThat(fields.next.cells).isSameAs(fields.cells);
    assertThat(fields.next.at).isSameAs(fields.at);
    assertThat(items.next.groups.get(0)).isSameAs(items.tags).isNotSameAs(items.next.tags);
    assertThat(items.anything).isSameAs(items.next.at);
    assertThat(((List<?>) items.next.anything).get(0)).isSameAs(items.tags);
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
    List<List<String>> groups = copy(format, unit).groups;
    assertThat(groups.get(40_000)).isSameAs(groups.get(300)).isNotSameAs(groups.get(301));
  }

  private static final class Army {
    Orders first;
    Orders second;
  }

  private record Orders(List<String> lines) {}

  @Test
  void aStructCanKeepNeitherSharingNorAnUnusualCollection() throws SchemaException {
    SaveFormat format =
        formats.of(
            "#struct Orders { lines: list<string>; } #class Army { first: Orders; second: Orders; }");
    Army army = new Army();
    army.first = new Orders(new ArrayList<>());

    army.second = new Orders(army.first.lines);
    assertThatThrownBy(() -> format.toBytes(army))
        .isInstanceOf(InvalidGraphException.class)
        .hasMessageContainingAll(
            "Army.second.lines", "Army.first.lines", "make the struct a class");
    army.second = new Orders(List.of("hold"));
    assertThatThrownBy(() -> format.toBytes(army))
        .hasMessageContainingAll("Army.second.lines", "make the struct a class");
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

  private static final class Style {
    int size;
  }

  private static final class Theme {
    static final Theme INSTANCE = new Theme();
    static Style current = new Style();

    final Style heading = new Style();
    final int[] margins = {0};
  }

  /** Its unsaved field lets a load fill whatever the constructor has put into the others. */
  private static final class Label {
    Style text = Theme.current;
    Style heading = Theme.INSTANCE.heading;
    int[] margins = Theme.INSTANCE.margins;
    Style own = new Style();
    final transient Style initial = own;
  }

  @Test
  void theSchemaProtectsWhatAConstructorBorrows() throws SchemaException {
    SaveFormat format =
        formats.of(
            """
            @variables("%s.Theme.current") #class Style { size: int32; }
            @replaces("heading", "own") #class Label {
              text: Style; heading: Style; @copied margins: array<int32>; own: Style;
            }
            """
                .formatted(SharingTest.class.getName()));
    Label label = new Label();
    label.text = new Style();
    label.text.size = 1;
    label.heading = new Style();
    label.heading.size = 2;
    label.own = label.heading;
    label.margins = new int[] {3};

    Label loaded = copy(format, label);

    assertThat(List.of(loaded.text.size, loaded.heading.size, loaded.margins[0]))
        .containsExactly(1, 2, 3);
    assertThat(loaded.own).isSameAs(loaded.heading);
    assertThat(List.of(Theme.current, Theme.INSTANCE.heading, loaded.initial))
        .allMatch(style -> style.size == 0);
    assertThat(Theme.INSTANCE.margins).containsExactly(0);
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
    assertThat(copy(strict, tile).next).isSameAs(Tile.WALL);
    tile.next = Tiles.FLOOR;
    assertThat(copy(strict, tile).next).isSameAs(Tiles.FLOOR);
    byte[] bytes = strict.toBytes(tile);
    assertThatThrownBy(() -> formats.of("#class Tile { next: Tile?; }").read(bytes))
        .hasMessageContainingAll("Tile.next", "Tiles.FLOOR", "no longer has");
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
    assertThat(strict.fromBytes(bytes, Twins.class)).usingRecursiveComparison().isEqualTo(loaded);
  }
}
