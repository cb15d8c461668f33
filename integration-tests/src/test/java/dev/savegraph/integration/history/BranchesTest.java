package dev.savegraph.integration.history;

import static dev.savegraph.integration.history.Branch.load;
import static dev.savegraph.integration.history.Branch.resave;
import static dev.savegraph.integration.history.Branch.save;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.savegraph.SaveFormat;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.Migration;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.TooNewException;
import dev.savegraph.integration.harness.Workspace;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Branches and hotfixes of one game. The tests that merge locks need git. */
class BranchesTest {
  private static final String WORLD = "class World { person: Person?; purse: Purse?; }";
  private static final String BORN = "class Person { born: int32; name: string; }";
  private static final String AGE = "class Person { age: int32; removed born; name: string; }";
  private static final String GOLD = "class Purse { gold: int32; }";
  private static final String COINS = "class Purse { coins: int32; removed gold; }";

  private static final Migration TO_AGE =
      graph -> graph.all("Person").forEach(p -> p.set("age", 2020 - p.getInt("born")));
  private static final Migration TO_COINS =
      graph -> graph.all("Purse").forEach(p -> p.set("coins", 100 * p.getInt("gold")));
  private static final Migration REPAIR =
      graph -> graph.all("Person").forEach(p -> p.set("name", p.getString("name") + "!"));

  private final Workspace workspace = new Workspace();
  private final Branch main = new Branch(workspace);
  private Branch side;
  private String baseLock;
  private byte[] first;

  @BeforeEach
  void releaseTheFirstVersion() throws Exception {
    first =
        save(
            main.release(1, WORLD + BORN + GOLD),
            graph ->
                graph
                    .root()
                    .set("person", graph.create("Person").set("born", 1990).set("name", "Ann"))
                    .set("purse", graph.create("Purse").set("gold", 3)));
    baseLock = main.lock;
    side = main.fork();
  }

  @AfterEach
  void clean() {
    workspace.close();
  }

  private static List<Object> values(SaveFormat format, byte[] save) {
    DynamicObject world = load(format, save);
    DynamicObject person = world.getObject("person");
    DynamicObject purse = world.getObject("purse");
    return List.of(person.get("age"), person.get("name"), purse.get(purse.fieldNames().get(0)));
  }

  private static String stepOf(SaveFormat format) {
    return format.schema().steps().get(0);
  }

  @Test
  @Tag("external")
  void namedStepsOfTwoBranchesMergeCleanlyAndEachSaveGetsTheOther() throws Exception {
    SaveFormat a =
        main.release(1, "migration Age;" + WORLD + AGE + GOLD).withMigration("Age", TO_AGE);
    SaveFormat b =
        side.release(1, "migration Coins;" + WORLD + BORN + COINS).withMigration("Coins", TO_COINS);
    main.merge(side, baseLock);
    String mergedLock = main.lock;
    SaveFormat merged =
        main.release(1, "migration Age; migration Coins;" + WORLD + AGE + COINS)
            .withMigration("Coins", TO_COINS)
            .withMigration("Age", TO_AGE);

    assertThat(main.hadConflict).isFalse();
    assertThat(main.lock).isEqualTo(mergedLock);
    for (byte[] save : List.of(first, resave(a, first), resave(b, first), resave(merged, first))) {
      assertThat(values(merged, save)).containsExactly(30, "Ann", 300);
    }
    assertThatThrownBy(() -> a.withUnknownDataDropped().read(resave(b, first)))
        .isInstanceOf(TooNewException.class)
        .hasMessageContaining("the step Coins");
  }

  @Test
  @Tag("external")
  void twoBranchesThatTookOneNumberMustNameTheirSteps() throws Exception {
    SaveFormat a = main.release(2, WORLD + AGE + GOLD).withMigration(1, TO_AGE);
    SaveFormat b = side.release(2, WORLD + BORN + COINS).withMigration(1, TO_COINS);
    main.merge(side, baseLock);
    String wasA = "@was(\"" + stepOf(a) + "\") migration";
    String wasB = "@was(\"" + stepOf(b) + "\") migration";

    assertThat(main.hadConflict).isFalse();
    assertThatThrownBy(() -> main.release(2, WORLD + AGE + COINS))
        .hasMessageContainingAll("step-collision", wasA, wasB);
    SaveFormat named = main.release(2, wasA + " Age;" + wasB + " Coins;" + WORLD + AGE + COINS);
    SaveFormat merged = named.withMigration("Age", TO_AGE).withMigration("Coins", TO_COINS);
    for (byte[] save : List.of(first, resave(a, first), resave(b, first), resave(merged, first))) {
      assertThat(values(merged, save)).containsExactly(30, "Ann", 300);
    }
    assertThatThrownBy(() -> merged.withMigration(1, TO_AGE).read(first))
        .hasMessageContaining("would never run, as that step has a name now");
  }

  @Test
  void aHotfixThatTookTheSameNumberIsRefusedUntilItIsDeclared() throws Exception {
    SaveFormat second = main.release(2, WORLD + AGE + GOLD).withMigration(1, TO_AGE);
    SaveFormat hotfix = side.release(2, WORLD + BORN + GOLD).withMigration(1, REPAIR);
    byte[] repaired = resave(hotfix, first);

    assertThatThrownBy(() -> second.read(repaired))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageContaining("has had the step " + stepOf(hotfix));
    String steps =
        "@was(\"%s\") migration Age; @was(\"%s\") migration Repair;"
            .formatted(stepOf(second), stepOf(hotfix));
    SaveFormat both =
        main.release(2, steps + WORLD + AGE + GOLD)
            .withMigration("Age", TO_AGE)
            .withMigration("Repair", REPAIR);
    for (byte[] save : List.of(first, repaired, resave(second, first))) {
      assertThat(values(both, save)).containsExactly(30, "Ann!", 3);
    }
  }

  @Test
  @Tag("external")
  void aRepairRunsBeforeTheStepThatConvertsItsFieldAndIsNeverLostAfterIt() throws Exception {
    Migration older = graph -> graph.all("Person").forEach(p -> p.set("born", 1980));
    SaveFormat second =
        main.release(1, "migration Age;" + WORLD + AGE + GOLD).withMigration("Age", TO_AGE);
    side.release(1, "migration Older;" + WORLD + BORN + GOLD);
    main.merge(side, baseLock);
    SaveFormat merged =
        main.release(1, "migration Age; migration Older;" + WORLD + AGE + GOLD)
            .withMigration("Age", TO_AGE)
            .withMigration("Older", older);

    assertThat(values(merged, first)).containsExactly(40, "Ann", 3);
    assertThatThrownBy(() -> merged.read(resave(second, first)))
        .hasMessageContainingAll("the migration Older failed", "Person.born was removed ahead");
  }

  @Test
  @Tag("external")
  void stepsOfTwoBranchesThatChangeOneValueAreRefusedUntilTheirOrderIsChosen() throws Exception {
    Migration cents =
        graph -> graph.all("Purse").forEach(p -> p.set("gold", 100 * p.getInt("gold")));
    Migration bonus = graph -> graph.all("Purse").forEach(p -> p.set("gold", 5 + p.getInt("gold")));
    Migration another = graph -> graph.create("Purse").set("gold", 1);
    main.release(1, "migration Cents;" + WORLD + BORN + GOLD);
    side.release(1, "migration Bonus;" + WORLD + BORN + GOLD);
    main.merge(side, baseLock);
    String both = "migration Bonus; migration Cents;" + WORLD + BORN + GOLD;
    SaveFormat merged = main.release(1, both).withMigration("Cents", cents);

    assertThatThrownBy(() -> merged.withMigration("Bonus", bonus).read(first))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageContainingAll("migration Cents", "Purse.gold", "migration Bonus", "rank");
    for (Migration harmless : List.of(REPAIR, another)) {
      DynamicObject world = load(merged.withMigration("Bonus", harmless), first);
      assertThat(world.getObject("purse").get("gold")).isEqualTo(300);
    }
    main.lock = main.lock.replace("step Bonus 2", "step Bonus 3");
    SaveFormat ordered =
        main.release(1, both).withMigration("Cents", cents).withMigration("Bonus", bonus);
    assertThat(load(ordered, first).getObject("purse").get("gold")).isEqualTo(305);
  }

  @Test
  void theRefusalAfterAForgottenLockSaysTheWayBack() throws Exception {
    byte[] shipped = resave(side.release(2, WORLD + AGE + GOLD).withMigration(1, TO_AGE), first);
    SaveFormat rebuilt = main.release(2, WORLD + AGE + GOLD).withMigration(1, TO_AGE);

    String message =
        assertThrows(IncompatibleSaveException.class, () -> rebuilt.read(shipped)).getMessage();
    String line = message.lines().filter(it -> it.contains("@was")).findAny().orElseThrow();
    SaveFormat mended =
        main.release(2, line + WORLD + AGE + GOLD).withMigration("SomeName", TO_AGE);

    for (byte[] save : List.of(first, shipped, resave(rebuilt, first))) {
      assertThat(values(mended, save)).containsExactly(30, "Ann", 3);
    }
  }

  /** Without a lock, a build gives its steps no identity, as 0.1.0 did not. */
  private byte[] savedByNumberAlone(int version, String declarations) throws Exception {
    SaveFormat format = new Branch(workspace).release(version, WORLD + declarations);
    assertThat(format.schema().steps()).isEmpty();
    return save(
        format,
        graph -> {
          DynamicObject person = graph.create("Person").set("name", "Ann");
          person.fieldNames().stream()
              .filter(it -> it.matches("age|born"))
              .forEach(it -> person.set(it, 1990));
          graph.root().set("person", person).set("purse", graph.create("Purse"));
        });
  }

  @Test
  void aSaveWithOnlyANumberGoesByItUnlessItsDescriptorsContradictIt() throws Exception {
    SaveFormat second = main.release(2, WORLD + AGE + GOLD).withMigration(1, TO_AGE);
    SaveFormat third =
        main.release(3, WORLD + AGE + GOLD).withMigration(1, TO_AGE).withMigration(2, REPAIR);

    assertThat(values(second, savedByNumberAlone(2, AGE + GOLD))).containsExactly(1990, "Ann", 0);
    assertThat(values(second, savedByNumberAlone(2, BORN + GOLD))).containsExactly(30, "Ann", 0);
    assertThat(values(third, savedByNumberAlone(3, AGE + GOLD))).containsExactly(1990, "Ann", 0);
    byte[] half =
        savedByNumberAlone(2, "class Person { age: int32; born: int32; name: string; }" + GOLD);
    assertThatThrownBy(() -> second.read(half))
        .hasMessageContainingAll("from version 1 to 2", "Person.age", "Person.born");
    byte[] foreign = savedByNumberAlone(3, BORN + GOLD);
    assertThatThrownBy(() -> third.read(foreign))
        .hasMessageContaining("whether it has had the migration from version 2 to 3");
  }

  @Test
  void aStepThatIsNotDeclaredOrNotRegisteredIsNamed() throws Exception {
    SaveFormat format = main.release(1, "migration Age;" + WORLD + AGE + GOLD);

    assertThatThrownBy(() -> format.withMigration("Aeg", TO_AGE))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("no migration \"Aeg\"", "one of Age");
    assertThatThrownBy(() -> format.read(first))
        .isInstanceOf(IncompatibleSaveException.class)
        .hasMessageContaining(".withMigration(\"Age\", graph -> {})");
  }
}
