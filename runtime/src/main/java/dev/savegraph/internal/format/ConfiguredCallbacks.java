package dev.savegraph.internal.format;

import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.internal.codec.CodecFactory;
import dev.savegraph.internal.codec.FormatCallbacks;
import dev.savegraph.internal.codec.GeneratedCodecFactory;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.reflect.ReflectiveCodecFactory;
import org.jspecify.annotations.Nullable;

/**
 * The callbacks that a format's settings answer. The API package adds those about its own types.
 */
public abstract class ConfiguredCallbacks implements FormatCallbacks {
  protected final FormatSettings settings;
  private final SchemaBinding binding;

  protected ConfiguredCallbacks(SchemaBinding binding, FormatSettings settings) {
    this.binding = binding;
    this.settings = settings;
  }

  @Override
  public CodecFactory newCodecFactory(Layouts layouts) {
    return binding.annotations().isEmpty()
        ? new GeneratedCodecFactory(binding, layouts, this)
        : ReflectiveCodecFactory.create(binding, layouts, this, settings.adapters);
  }

  @Override
  public @Nullable String typeNameOf(Object value) {
    return null;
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
}
