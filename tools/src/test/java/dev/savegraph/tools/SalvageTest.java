package dev.savegraph.tools;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.error.NotASaveException;
import dev.savegraph.error.SaveException;
import dev.savegraph.type.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SalvageTest {
  private static final Schema TOWN =
      Saves.schema(
          """
          schema Game version 1;
          enum Job { IDLE, SMITH }
          struct Spot { x: int32; y: int32 = 7; }
          abstract class Thing { key id: int32; }
          class Hero : Thing {
            name: string = "nobody"; job: Job = SMITH; awake: bool; at: Spot; age: int32?; hand: Item;
            friends: set<Hero>; seen: map<Spot, string>; other: any?; far: crossref<Thing>?; faint: weak<Item>;
          }
          class Place : Thing { data: bytes; home: link<Hero>?; }
          class Item { key name: string; }
          class Sword : Item { edge: float32; }
          class World { heroes: list<Hero>; place: Place; }
          """);

  private static final int HEROES = 34;

  private static byte[] sample(boolean packed) throws IOException {
    List<String> objects = new ArrayList<>();
    List<String> heroes = new ArrayList<>();
    for (int i = 0; i < HEROES; i++) {
      heroes.add("{'$ref': 'h" + i + "'}");
      objects.add(
          """
          {'$id': 'h#', '$class': 'Hero', 'id': #, 'name': 'hero#', 'job': 'IDLE', 'awake': true, 'at': {'x': #},
           'age': #, 'hand': {'$ref': 'i#'}, 'friends': [{'$ref': 'h0'}, {'$ref': 'h1'}],
           'seen': [[{'x': 1}, 'a'], [{'x': 2}, '\\uD83D']], 'other': [#, {'map': {'a': {'$ref': 'h0'}}}],
           'far': {'$class': 'Place', '$key': 99}, 'faint': {'$ref': 'i0'}},
          {'$id': 'i#', '$class': '%s', 'name': 'item#'}"""
              .formatted(i % 2 == 0 ? "Item" : "Sword")
              .replace("#", "" + i));
    }
    objects.add("{'$id': 'p', '$class': 'Place', 'id': -1, 'data': 'AAH/', 'home': {'$link': 3}}");
    objects.add(
        "{'$id': 'm', '$class': 'World', 'place': {'$ref': 'p'}, 'heroes': " + heroes + "}");
    DynamicGraph graph =
        DynamicGraph.open(Saves.save(TOWN, objects.toArray(String[]::new)).toBytes(packed));
    graph.summary().put("title", "Morning");
    return graph.toBytes();
  }

  /** Whether anything was rescued. All that is rescued must be valid, and honest about itself. */
  private static boolean rescues(byte[] damaged, byte[] original) {
    byte[] before = damaged.clone();
    Salvage salvage;
    try {
      salvage = Salvage.of(damaged);
    } catch (SaveException refusal) {
      return false;
    }
    CheckedSave.of(salvage.toBytes()).verify();
    assertThat(Arrays.equals(damaged, before)).isTrue();
    assertThat(!salvage.isWhole() || Arrays.equals(salvage.toBytes(), original)).isTrue();
    return true;
  }

  private static int indexOf(byte[] file, String text) {
    return new String(file, ISO_8859_1).indexOf(text);
  }

  /** Where the descriptors end, and the graph begins. */
  private static int headLength(byte[] file) {
    String descriptors = CheckedSave.of(file).file.descriptorText();
    return indexOf(file, descriptors) + descriptors.length();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void survivesEveryTruncation(boolean packed) throws IOException {
    byte[] file = sample(packed);
    // The graph's own table comes first, and for a packed one the runs.
    int needed = headLength(file) + (packed ? 900 : 64);
    for (int length = 0; length < file.length; length++) {
      assertThat(rescues(Arrays.copyOf(file, length), file) || length < needed)
          .as("cut to %d", length)
          .isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void survivesRandomDamage(boolean packed) throws IOException {
    byte[] file = sample(packed);
    int needed = headLength(file) + (packed ? 900 : 64);
    Random random = new Random(21);
    for (int round = 0; round < 1000; round++) {
      byte[] damaged = file.clone();
      int from = random.nextInt(file.length);
      int to = Math.min(file.length, from + 1 + random.nextInt(64));
      switch (round % 4) {
        case 0 -> damaged[from] ^= (byte) (1 << random.nextInt(8));
        case 1 -> Arrays.fill(damaged, from, to, (byte) 0);
        case 2 -> IntStream.range(from, to).forEach(at -> damaged[at] = (byte) random.nextInt());
        default ->
            System.arraycopy(file, random.nextInt(file.length - 64), damaged, from, to - from);
      }
      assertThat(rescues(damaged, file) || from < needed)
          .as("round %d at %d", round, from)
          .isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void restoresASaveWhoseSealOrTrailerIsHarmed(boolean packed) throws IOException {
    byte[] file = sample(packed);
    for (int i = -8; i < 24; i++) {
      byte[] damaged = file.clone();
      damaged[Math.floorMod(i, file.length)] ^= 0x55;
      Salvage salvage = Salvage.of(damaged);
      assertThat(salvage.toBytes()).as("byte %d", i).isEqualTo(file);
      assertThat(salvage.isWhole()).as("only a harmed checksum proves nothing").isEqualTo(i < 20);
    }
    for (int length = file.length - 8; length < file.length + 8; length++) {
      assertThat(Salvage.of(Arrays.copyOf(file, length)).isWhole()).isTrue();
    }
    byte[] bare = Arrays.copyOf(file, file.length - 8);
    Arrays.fill(bare, 0, 24, (byte) 0);
    assertThat(Salvage.of(bare).toBytes()).isEqualTo(file);
  }

  @Test
  void namesWhatItReplaces() throws IOException {
    byte[] file = sample(false);
    byte[] damaged = file.clone();
    damaged[indexOf(file, "hero7")] = -1;
    damaged[indexOf(file, "Morning")] = 'W';
    Salvage salvage = Salvage.of(damaged);
    assertThat(salvage.changes())
        .containsExactly(
            "dropped the summary and the thumbnail",
            "replaced with the default in Hero.name: 1 (in Hero:7)");
    assertThat(salvage.report()).contains("No checksum vouches");
    List<String> differences = new ArrayList<>();
    Diff.compare(
        CheckedSave.of(file),
        CheckedSave.of(salvage.toBytes()),
        each -> differences.add(each.toString()));
    assertThat(differences)
        .containsExactly(
            "- $summary[\"title\"]: \"Morning\"", "~ Hero:7.name: \"hero7\" -> \"nobody\"");
  }

  @Test
  void dropsAnObjectWithoutItsKeyAndWhatNeedsIt() throws IOException {
    byte[] file = sample(false);
    file[indexOf(file, "item7")] = -1;
    Salvage salvage = Salvage.of(file);
    assertThat(salvage.changes())
        .contains(
            "dropped objects of Item whose key is lost or repeated: 1",
            "cleared references in Hero.hand: 1 (in Hero:7)",
            "dropped objects of Hero that need a lost target: 1",
            "cleared references to dropped objects in World.heroes: 1");
    assertThat(DynamicGraph.open(salvage.toBytes()).all("Hero")).hasSize(HEROES - 1);
  }

  @Test
  void keepsTheNumbersBeforeACutOrAZeroedTail() throws IOException {
    byte[] file =
        Saves.save(Saves.all("'small': 5, 'numbers': [11, 22, 77], 'text': 'late'")).toBytes(false);
    int cut = indexOf(file, "\26\0\0\0M") + 1;
    byte[] zeroed = Arrays.copyOf(Arrays.copyOf(file, cut + 4), file.length);
    for (byte[] damaged : List.of(Arrays.copyOf(file, cut + 4), zeroed)) {
      Salvage salvage = Salvage.of(damaged);
      assertThat(Saves.json(CheckedSave.of(salvage.toBytes())))
          .contains("\"small\": 5", "\"numbers\": [11, 22, 0]", "\"text\": \"\"", "\"salvaged 1\"");
      assertThat(salvage.changes())
          .contains("replaced with the default in All.numbers[]: 1 (in All#1)");
    }
  }

  @Test
  void refusesWhatIsNoSave() {
    assertThatThrownBy(() -> Salvage.of(new byte[] {'P', 'N', 'G'}))
        .isInstanceOf(NotASaveException.class);
  }
}
