package town;

import dev.savegraph.SaveData;
import java.io.IOException;
import java.nio.file.Path;

/** Java's two legs of the relay: {@code start FILE} and {@code finish FILE}. */
final class Relay {
  private static final long DAY = Simulation.TICKS_PER_DAY;

  private Relay() {}

  public static void main(String[] args) throws IOException {
    Path file = Path.of(args[1]);
    World alone = Founding.found(200, 7);
    Simulation.run(alone, 0, 3 * DAY);
    if (args[0].equals("start")) {
      TownSchema.FORMAT.save(new SaveData().put("world", alone).put("tick", 3 * DAY), file);
      System.out.println("Day 3: Java has saved the town.");
      return;
    }
    SaveData save = TownSchema.FORMAT.read(file);
    World relayed = save.get("world", World.class);
    long tick = save.get("tick", long.class);
    Simulation.run(relayed, tick, 7 * DAY);
    Simulation.run(alone, 3 * DAY, 7 * DAY);
    if (tick != 5 * DAY || !Census.of(relayed).equals(Census.of(alone))) {
      System.err.println("Day 7: the town differs from one that ran in Java alone.");
      System.exit(1);
    }
    System.out.println("Day 7: the town matches one that ran in Java alone.");
  }
}
