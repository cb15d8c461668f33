package dev.savegraph.tools;

import static dev.savegraph.tools.Saves.GAME;
import static dev.savegraph.tools.Saves.all;
import static dev.savegraph.tools.Saves.save;
import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.type.Schema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffTest {
  private static List<String> diff(CheckedSave before, CheckedSave after) {
    List<String> lines = new ArrayList<>();
    long count = Diff.compare(before, after, each -> lines.add(each.toString().replace('"', '\'')));
    assertThat(count).isEqualTo(lines.size());
    return lines;
  }

  private static CheckedSave items(boolean isChain, int... weights) {
    DynamicGraph graph = DynamicGraph.empty(GAME);
    List<DynamicObject> items = new ArrayList<>();
    for (int weight : weights) {
      items.add(graph.create("Item").set("weight", weight));
    }
    for (int i = 1; isChain && i < items.size(); i++) {
      items.get(i - 1).set("next", items.get(i));
    }
    graph
        .roots()
        .put("main", graph.create("Hero").set("bag", isChain ? items.subList(0, 1) : items));
    return CheckedSave.of(graph.toBytes());
  }

  private static int[] with(int count, int position, int inserted) {
    return IntStream.rangeClosed(0, count)
        .map(i -> i == position ? inserted : (i < position ? i : i - 1) % 1000)
        .toArray();
  }

  private static int[] plain(int count) {
    return IntStream.range(0, count).map(i -> i % 1000).toArray();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'spot': {'x': 1} | 'spot': {'x': 2} | ~ main.spot.x: 1 -> 2
          'single': 0 | 'single': -0.0 | ~ main.single: 0.0 -> '-0.0'
          'single': 'NaN' | 'single': 'NaN:7fc00001' | ~ main.single: 'NaN' -> 'NaN:7fc00001'
          'maybe': null | 'maybe': 0 | ~ main.maybe: null -> 0
          'other': 1 | 'other': {'int64': 1} | ~ main.other: 1 -> {'int64': 1}
          'named': {'a': 1, 'b': 2} | 'named': {'b': 2} | - main.named['a']: 1
          'tags': ['a', 'b'] | 'tags': ['b', 'a'] | ~ main.tags.$order: ['a', 'b'] -> ['b', 'a']
          'numbers': [0, 0, 0, 1, 0] | 'numbers': [0, 1, 0, 1, 0] | ~ main.numbers[1]: 0 -> 1
          'linked': {'$link': 1} | 'linked': {'$link': 2} | ~ main.linked: {'$link': 1} -> {'$link': 2}
          """)
  void reportsOneChangeOnce(String before, String after, String line) throws IOException {
    assertThat(diff(save(all(before)), save(all(after)))).containsExactly(line);
  }

  @Test
  void seesOneInsertionInAListWithoutKeys() {
    CheckedSave before = items(false, plain(5000));
    CheckedSave after = items(false, with(5000, 2500, -1));
    String item = "{'$id': 'Hero:0.bag[2500]', '$class': 'Item', 'weight': -1, 'next': null}";

    assertThat(diff(before, after)).containsExactly("+ Hero:0.bag[2500]: " + item);
    assertThat(diff(after, before)).containsExactly("- Hero:0.bag[2500]: " + item);
  }

  @Test
  void seesManyInsertionsAsThemselves() {
    CheckedSave before = items(false, IntStream.range(0, 4000).filter(i -> i % 4 > 0).toArray());

    assertThat(diff(before, items(false, IntStream.range(0, 4000).toArray())))
        .hasSize(1000)
        .allMatch(line -> line.startsWith("+"));
  }

  @Test
  void seesAChangeInPlace() {
    assertThat(diff(items(false, 1, 2, 3), items(false, 1, 9, 3)))
        .containsExactly("~ Hero:0.bag[1].weight: 2 -> 9");
    assertThat(diff(items(true, 1, 2, 3, 4), items(true, 1, 3, 3, 4)))
        .containsExactly("~ Hero:0.bag[0].next.weight: 2 -> 3");
  }

  @Test
  void printsAndComparesALongChainOnASmallStack() throws Exception {
    FutureTask<List<String>> task =
        new FutureTask<>(
            () -> {
              CheckedSave before = items(true, plain(50_000));
              JsonExport.write(before, OutputStream.nullOutputStream());
              return diff(before, items(true, with(50_000, 25_000, -1)));
            });
    new Thread(null, task, "small stack", 256 << 10).start();

    assertThat(task.get()).singleElement().asString().contains("Item#25000.next", "'weight': -1");
  }

  @Test
  void seesChangedSharing() throws IOException {
    String hero =
        "{'$id': 'm', '$class': 'Hero', 'bag': [{'$ref': 'a'}, {'$ref': 'b'}], 'hand': {'$ref': '%s'}},"
            + "{'$id': 'a', '$class': 'Item'}, {'$id': 'b', '$class': 'Item'}";

    assertThat(diff(save(hero.formatted("a")), save(hero.formatted("b"))))
        .singleElement()
        .asString()
        .startsWith("~ Hero:0.hand: ");
  }

  @Test
  void comparesVersions() throws IOException {
    Schema first =
        Saves.schema("schema Game version 1; class A { hp: int32; age: int16; mana: bool; }");
    Schema second = Saves.schema("schema Game version 2; class A { health: int32; age: float64; }");

    assertThat(
            diff(
                save(first, "{'$id': 'm', '$class': 'A', 'hp': 1, 'age': 30}"),
                save(second, "{'$id': 'm', '$class': 'A', 'health': 2, 'age': 30}")))
        .containsExactly(
            "~ $schema: 'Game version 1' -> 'Game version 2'",
            "~ $schema.A.health.$name: 'hp' -> 'health'",
            "~ $schema.A.age: 'int16' -> 'float64'",
            "- $schema.A.mana: 'bool'",
            "~ main.health: 1 -> 2");
  }

  @Test
  void takesNoNumberThatTwoBranchesUsedForARename() throws IOException {
    String start = "schema Game version 1; class A { part: any; %s } class B%s";
    Schema ours =
        Saves.schema(start.formatted("sound: string;", "1 { file: string; gain: int8; }"));
    Schema theirs = Saves.schema(start.formatted("z: int16;", "2 { code: string; }"));
    String objects =
        "{'$id': 'm', '$class': 'A', 'part': {'$ref': 'b'}}, {'$id': 'b', '$class': 'B%s'}";

    assertThat(diff(save(ours, objects.formatted(1)), save(theirs, objects.formatted(2))))
        .contains("- $schema.A.sound: 'string'", "+ $schema.A.z: 'int16'")
        .noneMatch(line -> line.contains("$name"));
  }

  @Test
  void aRenamedTypeIsOneDifference() throws IOException {
    String text = "schema Game version 1; class A { parts: list<%s>; } struct %1$s { x: int8; }";
    String object = "{'$id': 'm', '$class': 'A', 'parts': [{}]}";

    assertThat(
            diff(
                save(Saves.schema(text.formatted("B")), object),
                save(Saves.schema(text.formatted("C")), object)))
        .containsExactly("~ $schema.C.$name: 'B' -> 'C'");
  }
}
