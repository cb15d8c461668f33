package town;

import dev.savegraph.AddOn;
import dev.savegraph.SaveData;

/** What a mod's jar offers the game, as a service. */
public interface Mod {
  AddOn addOn();

  /** Runs at the end of each day. The save has the world, and the mod's own roots. */
  void endDay(World world, SaveData save);
}
