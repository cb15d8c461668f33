package dev.savegraph.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReportsTest {
  private static List<String> diff(IntStream before, IntStream after) throws IOException {
    List<String> lines = new ArrayList<>();
    Diff.compare(
        Saves.save(Saves.all("'numbers': " + before.boxed().toList())),
        Saves.save(Saves.all("'numbers': " + after.boxed().toList())),
        each -> lines.add(each.toString()));
    return lines;
  }

  @Test
  void sumsUpALongRunOfChangedItems() throws IOException {
    List<String> lines =
        diff(
            IntStream.range(0, 5000),
            IntStream.range(0, 5000)
                .map(i -> i == 3 || (i >= 100 && i < 4000 && i % 7 != 0) || i == 4500 ? -i : i));
    assertThat(lines)
        .hasSize(3)
        .startsWith("~ main.numbers[3]: 3 -> -3")
        .endsWith("~ main.numbers[4500]: 4500 -> -4500");
    assertThat(lines.get(1))
        .startsWith("~ main.numbers[100..3999]: [100, 101, ")
        .contains("-> [-100, -101, ");
  }

  @Test
  void sumsUpAddedAndRemovedItemsButListsAFew() throws IOException {
    assertThat(diff(IntStream.range(0, 5), IntStream.range(0, 21)))
        .containsExactly("+ main.numbers[5..20]: " + IntStream.range(5, 21).boxed().toList());
    assertThat(diff(IntStream.range(0, 40), IntStream.range(20, 40)))
        .containsExactly("- main.numbers[0..19]: " + IntStream.range(0, 20).boxed().toList());
    assertThat(diff(IntStream.range(0, 5), IntStream.range(0, 20))).hasSize(15);
  }

  @Test
  void printsEmojiAsTheyAre() throws IOException {
    String text = "🙂 👩\u200D🚀 \\uD83D \\\" \\n \\u202E \\uDB40\\uDC41";
    String json = Saves.json(Saves.save(Saves.all("'text': '" + text + "', 'named': {'🙂': 1}")));
    assertThat(json).contains("\"text\": \"" + text + "\"", "\"named\": {\"🙂\": 1}");
    assertThat(Saves.json(CheckedSave.of(Saves.bytes(json)))).isEqualTo(json);
  }

  @Test
  void saysWhichPathsHoldTheBytes() throws IOException {
    int chain = 20_000;
    List<String> objects = new ArrayList<>();
    objects.add(
        "{'$id': 'm', '$class': 'Hero', 'id': 1, 'bag': [{'$ref': '0'}], 'hand': {'$ref': '"
            + chain
            + "'}}");
    for (int i = 0; i < chain; i++) {
      objects.add("{'$id': '%d', '$class': 'Item', 'next': {'$ref': '%d'}}".formatted(i, i + 1));
    }
    objects.add("{'$id': '" + chain + "', '$class': 'Item'}");
    String report = Inspection.report(Saves.save(objects.toArray(String[]::new)));
    assertThat(
            report
                .substring(report.indexOf("held through"))
                .replace("#", "")
                .lines()
                .map(line -> line.strip().replaceAll(" +", " ")))
        .containsExactly(
            "held through objects bytes",
            "main 20,002 160,037",
            "main.bag 20,000 160,008",
            "main.bag.next 19,999 159,996",
            "main.bag.next.weight 79,996");
  }
}
