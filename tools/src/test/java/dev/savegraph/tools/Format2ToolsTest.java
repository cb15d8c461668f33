package dev.savegraph.tools;

import static dev.savegraph.tools.Saves.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.type.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Format2ToolsTest {
  private static final Schema GAME =
      Saves.schema(
          """
          schema Game version 1;
          class Hero { id: list<int32>; bag: list<Magic>; }
          class Magic { key name: string; }
          """);

  /** The lists come last, and the class and the key of Magic are chosen to confuse IDs. */
  private static final String MODDED =
      """
      {'schema': 'Game', 'version': 1, 'roots': {'main': {'$ref': 'm'}}, 'objects': [
      {'$id': 'm', '$class': 'Hero', 'id': [1], 'bag': [{'$ref': 'a'}, {'$ref': 'b'}],
       'Magic:mana': 5, '$side': {'$id': ['Vector'], '$$data': {'$ref': 'b'}}},
      {'$id': 'a', '$class': 'Magic', 'name': 'Wand:x'},
      {'$id': 'b', '$class': 'Magic:Wand', 'name': 'x', 'wood': 'OAK'}],
      'steps': ['1@0123abcd', 'Age'],
      'addOns': [{'name': 'Magic', 'version': 3, 'base': 'Game', 'steps': ['Recharge']}],
      'descriptors': ['field Hero.Magic:mana +0 int32', 'field Hero.$id +1 list<any?>',
       'field Hero.$$data +2 any?', 'class Magic:Wand 49152 base=Magic',
       'field Magic:Wand.wood 2 Magic:Wood', 'enum Magic:Wood 49153', 'constant Magic:Wood.OAK 0']}
      """;

  private static byte[] bytes(Schema schema, String json) throws IOException {
    return Saves.bytes(schema, json.replace('\'', '"').getBytes(UTF_8));
  }

  private static CheckedSave save(String json) throws IOException {
    return CheckedSave.of(bytes(GAME, json));
  }

  private static List<String> diff(String before, String after) throws IOException {
    List<String> lines = new ArrayList<>();
    Diff.compare(save(before), save(after), it -> lines.add(it.toString().replace('"', '\'')));
    return lines;
  }

  @Test
  void theLossesToReportSurviveJsonPackingAndTheUntypedGraph() throws IOException {
    String lines = "'losses': ['dropped-target 2 Magic:Wand.owner', 'unknown-data 1 list in any'],";
    byte[] original = bytes(GAME, MODDED.replace("'roots'", lines + "'roots'"));
    CheckedSave save = CheckedSave.of(original);

    assertThat(save.file.untoldLosses(Budget.withinHeap()))
        .containsExactly(
            new Loss(Loss.Kind.DROPPED_TARGET, "Magic:Wand.owner", 2),
            new Loss(Loss.Kind.UNKNOWN_DATA, "list in any", 1));
    assertThat(bytes(GAME, json(save))).isEqualTo(original);
    assertThat(CheckedSave.of(save.toBytes(true)).toBytes(false)).isEqualTo(original);
    assertThat(DynamicGraph.open(original).toBytes()).isEqualTo(original);
    assertThatThrownBy(() -> save(MODDED.replace("'roots'", "'losses': ['lost 2 X'], 'roots'")))
        .hasMessageContaining("a loss such as");
  }

  @Test
  void jsonComesBackByteForByteWithOnlyTheGamesSchema() throws IOException {
    byte[] original = bytes(GAME, MODDED);
    CheckedSave save = CheckedSave.of(original);
    save.verify();

    assertThat(json(save))
        .contains("\"$side\": {\"$id\": [\"Vector\"], \"$$data\": {\"$ref\": \"Magic/Wand:x\"}}");
    assertThat(bytes(GAME, json(save))).isEqualTo(original);
    assertThat(bytes(save.schema(), json(save))).isEqualTo(original);
    assertThat(CheckedSave.of(save.toBytes(true)).toBytes(false)).isEqualTo(original);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'Age'                 | 'Age', 'Age'   | 1:1: Game has the step Age twice
          '1@0123abcd'          | '2@0123abcd'   | lies beyond version 1 of Game
          'base': 'Game'        | 'base': 'Other'| Magic extends neither the schema nor
          'version': 3,         |                | 7:12: this add-on has no version
          'version': 3          | 'version': 0.5 | expected a version, but found 0.5
          'base'                | 'extends'      | an add-on has no member "extends"
          Hero.Magic:mana +0    | Hero.mana 9    | 8:17: expected the descriptor of a side field
          Hero.Magic:mana +0    | Hero.Magic:mana 9 | are wrong: Hero.Magic:mana needs a slot from +0
          Hero.Magic:mana +0    | Hero.Magic:mana x | are wrong: a number is malformed
          '$id': ['Vector']     | '$bag': []     | Hero has no side field "$bag"; it has $id, $$data
          'Magic:mana': 5       | '$$data': 5    | Hero has no field "$$data"; it has id, bag, Magic:mana
          '$class': 'Magic:Wand'| '$class': 'Wand' | 5:24: Game has no class "Wand"
          """)
  void namesTheMistake(String right, String wrong, String message) {
    assertThatThrownBy(() -> save(MODDED.replace(right, wrong == null ? "" : wrong)))
        .isInstanceOf(JsonException.class)
        .hasMessageContaining(message);
  }

  @Test
  void jsonFromBeforeAStepIsNotTakenForCurrent() throws IOException {
    Schema current = save(MODDED).schema();

    assertThatThrownBy(() -> bytes(current, MODDED.replace(", 'Age'", "")))
        .hasMessageContaining("has not had the step Age of Game");
    assertThatThrownBy(() -> bytes(current, MODDED.replace("'Recharge'", "")))
        .hasMessageContaining("has not had the step Recharge of Magic");
    assertThatThrownBy(() -> bytes(current, MODDED.replace("'version': 3", "'version': 2")))
        .hasMessageContaining("lacks the schema's add-on Magic version 3");
  }

  @Test
  void diffShowsStepsAddOnsAndSideFields() throws IOException {
    String changed =
        MODDED
            .replace("'Age'", "'Height'")
            .replace("'version': 3", "'version': 4")
            .replace("'Recharge'", "'Recharge', 'Drain'")
            .replace("'$id': ['Vector'], ", "")
            .replace("'Magic:mana': 5", "'Magic:mana': 6");

    assertThat(diff(MODDED, changed))
        .containsExactly(
            "- $steps: 'Age'",
            "+ $steps: 'Height'",
            "~ $addOns['Magic']: 'Magic version 3 extends Game' -> 'Magic version 4 extends Game'",
            "+ $addOns['Magic'].$steps: 'Drain'",
            "~ main.Magic:mana: 5 -> 6",
            "- main.$id: ['Vector']");
    assertThat(diff(changed, MODDED)).contains("+ main.$id: ['Vector']");
  }

  @Test
  void theNumbersOfOneFileAreNoDifference() throws IOException {
    String renumbered =
        MODDED.replace("49152", "50000").replace("49153", "49152").replace("+1", "+7");

    assertThat(diff(MODDED, renumbered)).isEmpty();
  }

  @Test
  void inspectShowsStepsAndTheShareOfEachAddOn() throws IOException {
    assertThat(Inspection.report(save(MODDED)))
        .startsWith(
            """
            schema     Game version 1
            step       1@0123abcd
            step       Age
            add-on     Magic version 3 extends Game: 1 object, 6 bytes
              step     Recharge
            """)
        .contains("  $id: list<any?>", "Magic:Wand : Magic");
  }
}
