package frozen;

import dev.savegraph.AfterLoad;
import dev.savegraph.LoadContext;

/** The hand-written half of a partial class. */
public class Unit extends UnitBase implements AfterLoad {
  boolean awake;

  @Override
  public void afterLoad(LoadContext context) {
    awake = true;
  }
}
