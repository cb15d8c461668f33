package dev.savegraph.integration.bound;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveFormat;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.tools.JsonImport;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A field keeps what its constructor gives it exactly if no program has ever saved a value. */
class AbsentFieldsTest {
  private static final String PARTY = "#class Party { heroes: list<Hero>; } ";
  private static final String FIRST =
      PARTY + "@ignore(\"lives\", \"perks\", \"title\") #class Hero { name: string; }";
  private static final String SECOND =
      PARTY + "@ignore(\"title\") #class Hero { name: string; lives: int32; perks: list<string>; }";
  private static final String THIRD =
      PARTY
          + "#class Hero { name: string; @was(\"lives\") @java(\"lives\") hearts: int32;"
          + " perks: list<string>; title: string; }";

  @AutoClose private final Formats formats = new Formats(AbsentFieldsTest.class);

  private static final class Party {
    List<Hero> heroes = new ArrayList<>();
  }

  private static final class Hero {
    String name = "";
    int lives = 3;
    List<String> perks = new ArrayList<>(List.of("new"));
    String title = "squire";

    @Override
    public String toString() {
      return name + " " + lives + " " + perks + " " + title;
    }
  }

  private static Hero hero(String name, int lives, String... perks) {
    Hero hero = new Hero();
    hero.name = name;
    hero.lives = lives;
    hero.perks = new ArrayList<>(List.of(perks));
    return hero;
  }

  private static Party party() {
    Party party = new Party();
    party.heroes.addAll(List.of(hero("Ann", 7, "swift"), hero("Bo", 0)));
    return party;
  }

  private static List<String> heroes(SaveFormat format, byte[] save) {
    return format.fromBytes(save, Party.class).heroes.stream().map(Hero::toString).toList();
  }

  private static byte[] upgraded(SaveFormat format, byte[] save) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    format.upgrade(save, out);
    return out.toByteArray();
  }

  @Test
  void anOlderBuildKeepsTheValuesOfUnknownFields() throws SchemaException {
    SaveFormat older = formats.of(FIRST).withUnknownDataKept();
    SaveFormat newer = formats.of(SECOND);
    byte[] save = newer.toBytes(party());

    for (String name : List.of("Cy", "Di")) {
      Party played = older.fromBytes(save, Party.class);
      played.heroes.add(0, hero(name, 1));
      save = older.toBytes(played);
    }

    assertThat(heroes(newer, save))
        .containsExactly(
            "Di 3 [new] squire", "Cy 3 [new] squire", "Ann 7 [swift] squire", "Bo 0 [] squire");
  }

  @Test
  void anUpgradedSaveLoadsAsTheOriginalInLaterReleases() throws Exception {
    byte[] original = formats.of(FIRST).toBytes(party());
    byte[] upgraded = upgraded(formats.of(SECOND), original);
    SaveFormat third = formats.of(THIRD);
    SaveFormat migrating =
        formats
            .of("migration Shout; " + THIRD)
            .withMigration("Shout", graph -> graph.all("Hero").get(0).set("name", "ANN"));

    assertThat(List.of(original, upgraded, upgraded(third, upgraded)))
        .allSatisfy(
            save -> {
              assertThat(heroes(third, save))
                  .containsExactly("Ann 3 [new] squire", "Bo 3 [new] squire");
              assertThat(heroes(migrating, save))
                  .containsExactly("ANN 3 [new] squire", "Bo 3 [new] squire");
            });
  }

  private static final class Cache {
    Map<String, Integer> recent = new LinkedHashMap<>(4, 0.75f, true);
    int hits;
  }

  @Test
  void anUpgradedSaveWithoutNotesStillTakesItsMapFromTheConstructor() throws Exception {
    SaveFormat first = formats.of("class Cache { recent: map<string, int32>; }");
    String json =
        """
        {"schema": "Game", "version": 0, "roots": {"main": {"$ref": "c"}},
         "objects": [{"$id": "c", "$class": "Cache", "recent": {"a": 1, "b": 2}}]}""";
    byte[] old =
        JsonImport.read(new ByteArrayInputStream(json.getBytes(UTF_8)), "old", first.schema())
            .toBytes();
    SaveFormat second = formats.of("#class Cache { recent: map<string, int32>; hits: int32; }");

    Cache loaded = second.fromBytes(upgraded(second, old), Cache.class);

    assertThat(loaded.hits).isZero();
    assertThat(loaded.recent.get("a")).isOne();
    assertThat(loaded.recent.keySet()).containsExactly("b", "a");
  }

  @Test
  void aToolCanSetAFieldThatAnUpgradeHasAdded() throws Exception {
    byte[] original = formats.of(FIRST).toBytes(party());
    SaveFormat third = formats.of(THIRD);
    DynamicGraph graph = DynamicGraph.open(upgraded(third, original));
    List<DynamicObject> heroes = graph.all("Hero");
    heroes.get(0).set("hearts", 9).set("title", "knight");
    heroes.get(1).set("perks", List.of("lucky"));

    assertThat(heroes(third, graph.toBytes()))
        .containsExactly("Ann 9 [new] knight", "Bo 3 [lucky] squire");
  }
}
