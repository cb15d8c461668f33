package dev.savegraph.integration.bound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.SaveFormat;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.error.Loss;
import dev.savegraph.error.SaveException;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a class has written itself is not dropped in silence once the class stops doing so. */
@SuppressWarnings({"UnusedNestedClass", "UnusedVariable", "serial"})
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class UnreadDataTest {
  private static final String PLAIN = "@java(\"%s.Plain\") class Purse { coins: int32; }";

  @AutoClose private final Formats formats = new Formats(UnreadDataTest.class);
  private byte[] save;

  private static final class Purse implements Serializable {
    transient int coins;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeInt(coins);
    }

    private void readObject(ObjectInputStream in) throws IOException {
      coins = in.readInt();
    }
  }

  private static class Plain {
    int coins;
  }

  private static final class Pouch extends Plain implements Serializable {
    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
    }
  }

  @BeforeAll
  void save() throws SchemaException {
    Purse purse = new Purse();
    purse.coins = 12;
    save = formats.of("@serialized #class Purse {}").toBytes(purse);
  }

  private SaveFormat format(String declarations) throws SchemaException {
    return formats.of(declarations.formatted(UnreadDataTest.class.getName()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        PLAIN,
        PLAIN + " @serialized #class Pouch : Purse {}",
        "class Purse { coins: int32; }"
      })
  void aLoadIsRefusedUntilAStepTakesTheValues(String types) throws SchemaException {
    SaveFormat migrating = format("migration Coins; " + types);
    for (SaveFormat format :
        List.of(
            format(types),
            format(types).withUnknownDataKept(),
            migrating.withMigration("Coins", graph -> {}),
            migrating.withMigration("Coins", graph -> graph.root().getMap("$$data")))) {
      assertThatThrownBy(() -> format.read(save))
          .isInstanceOf(SaveException.class)
          .hasMessageContainingAll("Purse", "nothing reads them now");
    }

    SaveFormat mended =
        migrating.withMigration(
            "Coins",
            graph -> {
              DynamicObject purse = graph.root();
              purse.set("coins", ((List<?>) purse.getMap("$$data").remove("Purse")).get(0));
            });

    assertThat(mended.read(save).get("main", Object.class))
        .hasFieldOrPropertyWithValue("coins", 12);
  }

  private static final class Bank {
    Plain deposit;
    Plain till = new Plain();
  }

  private static final class Chest extends Plain implements Serializable {
    transient Object gems;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeObject(gems);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      gems = in.readObject();
    }
  }

  @Test
  void thoseOfADormantSubclassAreKept() throws SchemaException {
    String types = PLAIN + " #class Bank { deposit: Purse?; till: Purse; }";
    SaveFormat older = format(types).withUnknownDataKept();
    SaveFormat newer = format(types + " @serialized #class Chest : Purse {}");
    Chest chest = new Chest();
    chest.gems = new TreeSet<>(List.of("opal"));
    Bank bank = new Bank();
    bank.deposit = chest;

    byte[] played = older.toBytes(older.fromBytes(newer.toBytes(bank), Bank.class));

    assertThat(((Chest) newer.fromBytes(played, Bank.class).deposit).gems)
        .isInstanceOf(TreeSet.class)
        .isEqualTo(chest.gems);
  }

  @Test
  void aStepTakesThemBeforeItChangesTheClass() throws SchemaException {
    Chest chest = new Chest();
    chest.gems = new TreeSet<>(List.of("opal"));
    String types =
        PLAIN + " @serialized #class Chest : Purse {} #class Box { gems: set<string>?; }";
    byte[] saved = format(types).toBytes(chest);
    SaveFormat later = format("migration Box; " + types);

    assertThatThrownBy(
            () -> later.withMigration("Box", graph -> graph.root().changeClass("Box")).read(saved))
        .isInstanceOf(SaveException.class)
        .hasMessageContainingAll("Chest has values", "its new class would lose them");
    SaveFormat mended =
        later.withMigration(
            "Box",
            graph -> {
              List<?> values = (List<?>) graph.root().getMap("$$data").remove("Chest");
              graph.root().changeClass("Box").set("gems", values.get(0));
            });
    assertThat(mended.fromBytes(saved, Box.class).gems)
        .isInstanceOf(TreeSet.class)
        .containsExactly("opal");
  }

  private static final class Box {
    Set<String> gems;
  }

  @Test
  void theValuesCanBeDroppedOnPurpose() throws SchemaException {
    assertThat(format(PLAIN).withUnknownDataDropped().read(save).losses())
        .containsExactly(new Loss(Loss.Kind.UNKNOWN_DATA, "Purse.$$data", 1));
  }
}
