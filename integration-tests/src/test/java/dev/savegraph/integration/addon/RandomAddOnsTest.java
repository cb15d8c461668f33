package dev.savegraph.integration.addon;

import static dev.savegraph.integration.addon.SplitSchema.GAME;

import dev.savegraph.SaveFormat;
import dev.savegraph.integration.addon.Studio.Release;
import dev.savegraph.integration.harness.Dice;
import dev.savegraph.integration.harness.Workspace;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Plays random games while add-ons go off and on, and the game is updated half way. */
class RandomAddOnsTest {
  private static final int WORLDS = 4;
  private static final int SESSIONS = 10;
  private static final int EDITS = 60;

  @Property(tries = 5, seed = "1", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void everyValueIsThatOfAModelInWhichNothingWasEverOff(@ForAll long seed) throws Exception {
    Dice dice = new Dice(seed);
    SplitSchema schema = new SplitSchema(dice);
    try (Workspace workspace = new Workspace()) {
      Studio studio = new Studio(workspace.schemaFolder());
      Release game = studio.build(schema.text(GAME, false));
      Release magic = studio.build(schema.text("Magic", false), game);
      Release runes = studio.build(schema.text("Runes", false), game, magic);
      Release update = studio.build(schema.text(GAME, true));
      Map<String, Running> first = start(game, magic, runes);
      Map<String, Running> updated = start(update, magic, runes);
      for (int i = 0; i < WORLDS; i++) {
        play(new ModelWorld(schema), first, updated, dice);
      }
    }
  }

  private static Map<String, Running> start(Release game, Release magic, Release runes) {
    Running town = game.start();
    Running mod = magic.on(town);
    return Map.of(GAME, town, "Magic", mod, "Runes", runes.on(mod));
  }

  private static void play(
      ModelWorld model, Map<String, Running> first, Map<String, Running> updated, Dice dice) {
    byte[] save = null;
    for (int number = 0; number < SESSIONS; number++) {
      boolean isUpdated = number >= SESSIONS / 2;
      Map<String, Running> on = new TreeMap<>(isUpdated ? updated : first);
      if (number > 0 && number < SESSIONS - 1) {
        on.keySet().removeIf(part -> !part.equals(GAME) && dice.oneIn(2));
        if (!on.containsKey(model.schema.bases.get("Runes"))) {
          on.remove("Runes");
        }
      }
      if (number == SESSIONS / 2) {
        model.all.forEach(entity -> entity.score = -entity.score);
      }

      SaveFormat format = format(on, isUpdated);
      Object world =
          save == null ? on.get(GAME).make("World") : format.fromBytes(save, Object.class);
      Session session = new Session(model, on, isUpdated, dice, world);
      session.check();
      for (int i = 0; i < EDITS; i++) {
        session.edit();
      }
      session.end();
      save = format.toBytes(world);
    }
  }

  private static SaveFormat format(Map<String, Running> on, boolean isUpdated) {
    SaveFormat format = on.get(GAME).format().withUnknownDataKept();
    for (Running part : on.values()) {
      format = part.name().equals(GAME) ? format : format.withAddOn(part.addOn());
    }
    return isUpdated
        ? format.withMigration(
            "Negate",
            graph -> graph.all("Node").forEach(node -> node.set("score", -node.getInt("score"))))
        : format;
  }
}
