package dev.savegraph.integration.live;

import dev.savegraph.AfterLoad;
import dev.savegraph.BeforeSave;
import dev.savegraph.LoadContext;
import dev.savegraph.SaveContext;

/** Has both hooks, which do what the format's {@link Script} says. */
public class Person extends PersonBase implements BeforeSave, AfterLoad {
  @Override
  public void beforeSave(SaveContext context) {
    context.service(Script.class).beforeSave.accept(this);
  }

  @Override
  public void afterLoad(LoadContext context) {
    context.service(Script.class).afterLoad.accept(this, context);
  }
}
