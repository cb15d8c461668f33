package dev.savegraph.integration.dynamic;

import static dev.savegraph.integration.harness.GraphComparer.assertSameGraph;
import static dev.savegraph.integration.harness.Reflection.get;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveFormat;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.Migration;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.integration.harness.Program;
import dev.savegraph.integration.harness.Reflection;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A game in three versions, whose migrations use the names of their own time. */
class ThreeVersionsTest {
  private static final String FIRST =
      """
      schema Quest version 1;
      package quest;
      enum Job { IDLE, FARMER }
      class Hero { name: string; hp: int16; gold: int32; job: Job; pet: Ghost?; rival: Hero?; }
      class Ghost { age: int32; }
      class Game { heroes: list<Hero>; }
      """;
  private static final String SECOND =
      """
      schema Quest version 2;
      package quest;
      enum Job { IDLE, FARMER }
      class Hero {
        given: string; family: string; removed name;
        @was("hp") health: int32; removed gold; purse: Purse?; job: Job; removed pet; rival: Hero?;
      }
      class Purse { coins: int32; }
      removed Ghost;
      class Game { heroes: list<Hero>; }
      """;
  private static final String THIRD =
      """
      schema Quest version 3;
      package quest;
      enum Job { @was("FARMER") PEASANT, IDLE }
      abstract class Being { @was("hp", "health") life: int64; level: int32 = 1; }
      @was("Hero") class Knight : Being {
        title: string; removed given; removed family; removed name; removed gold; removed purse;
        cents: int64; job: Job; removed pet; rival: Knight?;
      }
      removed Purse;
      removed Ghost;
      class Game { @was("heroes") knights: list<Knight>; }
      """;

  private static final Migration TO_SECOND =
      graph -> {
        for (DynamicObject hero : graph.all("Hero")) {
          String[] names = hero.getString("name").split(" ", 2);
          hero.set("given", names[0]).set("family", names[1]);
          hero.set("purse", graph.create("Purse").set("coins", hero.get("gold")));
          if (hero.getConstant("job").is("FARMER")) {
            hero.set("health", hero.getInt("health") + 10);
          }
        }
      };
  private static final Migration TO_THIRD =
      graph -> {
        for (DynamicObject knight : graph.all("Knight")) {
          knight.set("title", knight.getString("family") + ", " + knight.getString("given"));
          knight.set("cents", 100 * knight.getObject("purse").getLong("coins"));
        }
      };

  private static final Workspace WORKSPACE = new Workspace();
  private static byte[] firstSave;
  private static SaveFormat second;
  private static SaveFormat third;

  @BeforeAll
  static void release() throws SchemaException {
    Program first = WORKSPACE.build(FIRST);
    Object ann = hero(first, "Ann Lee", "FARMER");
    Object bob = hero(first, "Bob Ray", "IDLE");
    Reflection.set(ann, "pet", first.create("Ghost"));
    Reflection.set(ann, "rival", bob);
    Reflection.set(bob, "rival", ann);
    Object game = first.create("Game");
    Reflection.set(game, "heroes", List.of(ann, bob));
    firstSave = first.format().toBytes(game);
    second = WORKSPACE.build(SECOND).format();
    third = WORKSPACE.build(THIRD).format();
  }

  private static Object hero(Program first, String name, String job) {
    Object hero = first.create("Hero");
    Reflection.set(hero, "name", name);
    Reflection.set(hero, "hp", (short) 90);
    Reflection.set(hero, "gold", Integer.MAX_VALUE);
    Reflection.set(hero, "job", first.type("Job").getEnumConstants()[job.equals("IDLE") ? 0 : 1]);
    return hero;
  }

  @AfterAll
  static void clean() {
    WORKSPACE.close();
  }

  private static SaveFormat complete() {
    return third.withMigration(2, TO_THIRD).withMigration(1, TO_SECOND);
  }

  @Test
  void theFirstSaveLoadsInTheThirdVersion() {
    List<?> knights = (List<?>) get(complete().fromBytes(firstSave, Object.class), "knights");

    assertThat(knights).extracting(k -> get(k, "title")).containsExactly("Lee, Ann", "Ray, Bob");
    assertThat(knights).extracting(k -> get(k, "life")).containsExactly(100L, 90L);
    assertThat(knights).extracting(k -> get(k, "level")).containsExactly(1, 1);
    assertThat(knights)
        .extracting(k -> get(k, "job").toString())
        .containsExactly("PEASANT", "IDLE");
    assertThat(get(knights.get(0), "cents")).isEqualTo(214_748_364_700L);
    assertThat(get(knights.get(0), "rival")).isSameAs(knights.get(1));
    assertThat(get(knights.get(1), "rival")).isSameAs(knights.get(0));
  }

  @Test
  void savingOnTheWayChangesNothing() {
    byte[] secondSave =
        second.toBytes(second.withMigration(1, TO_SECOND).fromBytes(firstSave, Object.class));
    Object direct = complete().fromBytes(firstSave, Object.class);

    assertSameGraph(direct, complete().fromBytes(secondSave, Object.class));
    assertSameGraph(direct, complete().fromBytes(third.toBytes(direct), Object.class));
  }

  @Test
  void aMissingStepIsNamedBeforeAnyRuns() {
    List<DynamicGraph> seen = new ArrayList<>();

    assertThatThrownBy(() -> third.withMigration(1, seen::add).read(firstSave))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageContainingAll(
            "from version 2 to 3 is missing", ".withMigration(2, graph -> {})");
    assertThat(seen).isEmpty();
  }

  @Test
  void aMisfitNamesTheStepThatMadeIt() {
    SaveFormat format =
        third
            .withMigration(1, graph -> graph.all("Hero").get(0).set("hp", "much"))
            .withMigration(2, graph -> {});

    assertThatThrownBy(() -> format.read(firstSave))
        .hasMessageContainingAll("Knight.life is \"much\"", "by the migration from version 1 to 2");
  }

  @Test
  void whatAnEarlyStepLeftOutIsNotBlamedOnTheLast() {
    SaveFormat format =
        third
            .withMigration(1, graph -> graph.all("Hero").get(0).set("hp", null))
            .withMigration(2, graph -> {});

    assertThatThrownBy(() -> format.read(firstSave))
        .hasMessageStartingWith("after the migrations from version 1 to 3, ");
  }

  @Test
  void onlyTheStepFromVersionZeroIsOptional() {
    DynamicGraph prototype =
        DynamicGraph.empty(
            SchemaAccess.create("Quest", 0, second.schema().declarations(), List.of()));
    prototype.roots().put("main", prototype.create("Hero").set("health", 5));
    byte[] save = prototype.toBytes();

    assertThat(get(second.withMigration(1, graph -> {}).fromBytes(save, Object.class), "health"))
        .isEqualTo(5);
    assertThatThrownBy(() -> second.read(save))
        .hasMessageContaining("from version 1 to 2 is missing");
  }
}
