package dev.savegraph.internal.format;

import dev.savegraph.BeforeSave;
import dev.savegraph.Link;
import dev.savegraph.SaveContext;
import dev.savegraph.internal.codec.FormatCallbacks;
import dev.savegraph.internal.extern.StandardAdapter;
import dev.savegraph.type.Type;
import org.jspecify.annotations.Nullable;

/** Gives the save and load passes what they need of the public API. */
final class ConfiguredCallbacks implements FormatCallbacks {
  private final FormatSettings settings;

  ConfiguredCallbacks(FormatSettings settings) {
    this.settings = settings;
  }

  @Override
  public @Nullable Conversion conversion(Class<?> javaClass, Type storedAs) {
    Conversion given = settings.adapters.get(javaClass);
    return given != null ? given : StandardAdapter.find(javaClass, storedAs);
  }

  @Override
  public boolean hasFactory(Class<?> javaClass) {
    return settings.factories.containsKey(javaClass);
  }

  @Override
  public boolean vouchesFor(Object target, Class<?> scope, Object key) {
    // A target that was evicted and loaded again is another object, but a load finds it by its key.
    return settings.allowsOutsideTargets
        || (settings.registry != null
            && target.getClass().isInstance(settings.registry.get(scope, key)));
  }

  @Override
  public String adviceOnOutsideTargets() {
    return "If the target has left the world, clear the reference. If another save holds it, "
        + (settings.registry == null
            ? "give the format a registry that has it"
            : "add it to the registry")
        + ", save both together, or use withOutsideTargets()";
  }

  @Override
  public Class<?> linkClass() {
    return Link.class;
  }

  @Override
  public boolean hasSaveHook(Class<?> javaClass) {
    return BeforeSave.class.isAssignableFrom(javaClass);
  }

  @Override
  public void beforeSave(Object object) {
    ((BeforeSave) object).beforeSave(new SaveContext(settings));
  }
}
