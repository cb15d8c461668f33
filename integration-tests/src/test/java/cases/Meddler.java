package cases;

import dev.savegraph.BeforeSave;
import dev.savegraph.SaveContext;

public final class Meddler extends MeddlerBase implements BeforeSave {
  @Override
  public void beforeSave(SaveContext context) {
    nodes.forEach(node -> node.name = "renamed");
  }
}
