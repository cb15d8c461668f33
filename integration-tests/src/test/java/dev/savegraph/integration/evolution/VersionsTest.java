package dev.savegraph.integration.evolution;

import static dev.savegraph.integration.harness.Reflection.get;
import static dev.savegraph.integration.harness.Reflection.set;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveData;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.Loss;
import dev.savegraph.error.NotASaveException;
import dev.savegraph.error.TooNewException;
import dev.savegraph.integration.harness.Program;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.schema.lock.Lock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ways in which a new version of a program fails old saves, through generated classes. */
class VersionsTest {
  private static final String V1 = "schema Game version 1; package game;\n";

  private final Workspace project = new Workspace();
  @TempDir Path folder;

  @AfterEach
  void close() {
    project.close();
  }

  @Test
  void orderDefaultsAndPackagesChangeNoStoredValue() throws Exception {
    Program old =
        project.build(
            V1
                + "enum Job { IDLE, SMITH, BAKER } class Agent { job: Job = SMITH; hp: int32 = 100; }");
    byte[] save = old.format().toBytes(old.create("Agent"));
    Program now =
        project.build(
            "schema Game version 1; package moved; enum Job { BAKER, IDLE, SMITH } class Agent { hp: int32 = 5; job: Job; }");
    Object agent = load(now, save);
    assertThat(agent.getClass().getName()).isEqualTo("moved.Agent");
    assertThat(get(agent, "job")).hasToString("SMITH");
    assertThat(get(agent, "hp")).isEqualTo(100);
  }

  @Test
  void otherReferencesOutliveTheFieldThatFirstLedToAnObject() throws Exception {
    Program old =
        project.build(V1 + "class Agent { first: Agent?; second: weak<Agent>; hp: int32; }");
    Object root = old.create("Agent");
    Object friend = old.create("Agent");
    set(friend, "hp", 9);
    set(root, "first", friend);
    set(root, "second", friend);
    Program now =
        project.build(V1 + "class Agent { removed first; second: weak<Agent>; hp: int32; }");
    assertThat(get(get(load(now, old.format().toBytes(root)), "second"), "hp")).isEqualTo(9);
  }

  @Test
  void savesOfTwoBranchesThatTookOneSlotLoadAfterTheMerge() throws Exception {
    Path lock = project.schemaFolder().resolve(Lock.FILE_NAME);
    String agent = V1 + "class Agent { hp: int32; %s }";
    String common = Release.first(agent.formatted("")).lock().text();
    Files.createDirectories(project.schemaFolder());
    Files.writeString(lock, common);
    Program left = project.build(agent.formatted("age: int32 = 30;"));
    String leftLock = Files.readString(lock);
    Files.writeString(lock, common);
    Program right = project.build(agent.formatted("zeal: int32 = 99;"));
    assertThat(leftLock).contains("field Agent.age 3 int32 ");
    assertThat(lock).content().contains("field Agent.zeal 3 int32 ");
    // The new lines lie on either side of a common one, so git merges them without a conflict.
    Files.writeString(lock, leftLock.replace("\n\nend", "\nfield Agent.zeal 3 int32\n\nend"));
    String both = agent.formatted("age: int32; zeal: int32;");
    assertThat(Release.compile(both, Files.readString(lock)).lock().notes())
        .hasSize(2)
        .allMatch(note -> note.startsWith("two branches took the slot 3"));
    Program merged = project.build(both);
    assertThat(load(merged, left.format().toBytes(left.create("Agent"))))
        .extracting("age", "zeal")
        .containsExactly(30, 0);
    assertThat(load(merged, right.format().toBytes(right.create("Agent"))))
        .extracting("age", "zeal")
        .containsExactly(0, 99);
  }

  @Test
  void fourKindsOfWrongFileHaveFourMessages() throws Exception {
    Program game = project.build(V1 + "class Agent {}");
    byte[] newer = Release.first("schema Game version 2;").save(Map.of());
    byte[] foreign = Release.first("schema Chess version 1;").save(Map.of());
    byte[] image = ("\u0089PNG\r\n\u001a\n" + "\0".repeat(60)).getBytes(ISO_8859_1);
    assertThatThrownBy(() -> load(game, newer))
        .isInstanceOf(TooNewException.class)
        .hasMessageContaining("version 2");
    assertThatThrownBy(() -> load(game, foreign))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageContaining("Chess");
    assertThatThrownBy(() -> load(game, image))
        .isInstanceOf(NotASaveException.class)
        .hasMessageNotContaining("empty");
    assertThatThrownBy(() -> load(game, new byte[0]))
        .isInstanceOf(NotASaveException.class)
        .hasMessageContaining("empty");
  }

  @Test
  void aModsDataIsRefusedOrDroppedAndTheFileStaysWhole() throws Exception {
    String agent =
        "class Agent { bag: Bag?; friends: list<Agent>; %s } class Bag { owner: Agent; }";
    Program game = project.build(V1 + agent.formatted(""));
    Program modded =
        project.build(V1 + agent.formatted("mana: int32;") + "class Dragon : Agent {}");
    Object hero = modded.create("Agent");
    Object dragon = modded.create("Dragon");
    // The dragon's bag cannot load without its owner, but nothing else leads to it.
    for (Object owner : List.of(dragon, hero)) {
      set(owner, "bag", modded.create("Bag"));
      set(get(owner, "bag"), "owner", owner);
    }
    set(hero, "friends", List.of(dragon, hero));
    Path file = folder.resolve("hero.sav");
    modded.format().save(hero, file);
    byte[] saved = Files.readAllBytes(file);
    assertThatThrownBy(() -> game.format().read(file))
        .hasMessageContainingAll("Dragon is unknown", "Agent.mana is unknown");
    SaveData data = game.format().withUnknownDataDropped().read(file);
    Object loaded = data.get("main", Object.class);
    assertThat(get(loaded, "friends")).isEqualTo(List.of(loaded));
    assertThat(get(get(loaded, "bag"), "owner")).isSameAs(loaded);
    assertThat(data.losses())
        .extracting(Loss::what)
        .contains("Dragon", "Agent.mana", "Agent.friends");
    assertThat(file).hasBinaryContent(saved);
  }

  @Tag("external")
  @Test
  void anOldStockReaderFindsRightValuesOrNoColumn() throws Exception {
    Program old =
        project.build(
            V1
                + """
            enum Job { IDLE, SMITH }
            class Agent { gold: int32; hp: int32; job: Job; mana: int16; path: list<int8>; age: int32; }
            """);
    Program now =
        project.build(
            V1
                + """
            class Thing { age: int32 = 30; }
            enum Job { BAKER, SMITH, IDLE }
            class Agent : Thing {
              speed: float64 = 1.5; job: Job = SMITH; gold: int64 = 100; removed mana;
              @was("hp") health: int32 = 50; path: array<int8> = [4, 2];
            }
            """);
    Path save = folder.resolve("new.sav");
    now.format().save(now.create("Agent"), save);
    Process flatc =
        new ProcessBuilder(
                "flatc", "--json", "-o", "" + folder, "" + old.fbsFile(), "--", "" + save)
            .redirectErrorStream(true)
            .start();
    String printed = new String(flatc.getInputStream().readAllBytes(), UTF_8);
    assertThat(flatc.waitFor()).as(printed).isZero();
    assertThat(Files.readString(folder.resolve("new.json")).replaceAll("\\s", ""))
        .contains("agent:{first_id:1,count:1,hp:[50],job:[\"SMITH\"],path:{ends:[2],items:[4,2]}}");
  }

  private static Object load(Program program, byte[] save) {
    return program.format().fromBytes(save, Object.class);
  }
}
