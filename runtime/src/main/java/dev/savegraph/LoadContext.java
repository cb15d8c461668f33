package dev.savegraph;

import dev.savegraph.error.Loss;
import dev.savegraph.internal.load.LoadOperation;
import dev.savegraph.internal.load.LoadingSave;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an {@link AfterLoad} hook or a {@link Factory} can ask for, while the load lasts. */
public final class LoadContext {
  private final LoadOperation load;
  private final LoadingSave save;

  private LoadContext(LoadingSave save) {
    this.load = save.load;
    this.save = save;
  }

  /** All hooks and factories of one save get the same instance. */
  static LoadContext of(LoadingSave save) {
    if (save.context == null) {
      save.context = new LoadContext(save);
    }
    return (LoadContext) save.context;
  }

  /** What {@link SaveFormat#withService} was given for this class. */
  public <S> S service(Class<S> type) {
    return load.settings.service(type);
  }

  /** The version of the schema that the save was written with. */
  public int version() {
    return save.version;
  }

  /** What this load leaves out of the save. */
  public List<Loss> losses() {
    return List.copyOf(save.losses);
  }

  /**
   * The target of a link among the objects of this load, which the registry does not have yet, or
   * else in the registry. Null if it is in neither.
   */
  public <T> @Nullable T find(Link<T> link) {
    return link.cast(load.find(link.scope(), link.key()));
  }

  /** Whether {@link SaveFormat#loadInto} kept this object, rather than making a new one. */
  public boolean wasLive(Object object) {
    return load.wasLive(object);
  }
}
