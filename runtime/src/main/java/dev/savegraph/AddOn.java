package dev.savegraph;

import dev.savegraph.binding.AddOnBinding;
import dev.savegraph.dynamic.Migration;
import dev.savegraph.internal.settings.FormatSettings;
import java.util.Objects;

/**
 * A schema that extends another, such as that of a mod, with the code that its data needs. The
 * generated class of such a schema has one as {@code ADD_ON}, and {@link SaveFormat#withAddOn}
 * joins it to the game's format. It is immutable; each {@code with} method gives a configured copy.
 */
public final class AddOn {
  final AddOnBinding binding;

  /** Only its migrations, factories and adapters count. */
  final FormatSettings settings;

  private AddOn(AddOnBinding binding, FormatSettings settings) {
    this.binding = binding;
    this.settings = settings;
  }

  /** For generated code. */
  public static AddOn of(AddOnBinding binding) {
    return new AddOn(binding, new FormatSettings());
  }

  public String name() {
    return binding.schema().name();
  }

  public int version() {
    return binding.schema().version();
  }

  /** The name of the schema or the add-on that it extends. */
  public String base() {
    return binding.base();
  }

  /**
   * The name in a {@link SaveData} of a root that belongs to this add-on, such as {@code
   * Magic:guild}.
   */
  public String root(String name) {
    return name() + ":" + Objects.requireNonNull(name, "name");
  }

  /**
   * Adds the step from one version of the add-on to the next. It runs after all steps of its bases.
   */
  public AddOn withMigration(int fromVersion, Migration migration) {
    return new AddOn(binding, settings.withMigration(fromVersion, migration, binding.schema()));
  }

  /** Adds the step that the add-on declares as {@code migration NAME;}. */
  public AddOn withMigration(String name, Migration migration) {
    return new AddOn(binding, settings.withMigration(name, migration, binding.schema()));
  }

  /** As {@link SaveFormat#withFactory}. A class has at most one factory in a format. */
  public <T> AddOn withFactory(Class<T> type, Factory<? extends T> factory) {
    return new AddOn(binding, settings.withFactory(type, factory));
  }

  /** As {@link SaveFormat#withAdapter}, for the externs that this add-on's fields use. */
  public <T> AddOn withAdapter(Class<? super T> type, Adapter<T, ?> adapter) {
    return new AddOn(binding, settings.withAdapter(type, adapter.erased()));
  }

  @Override
  public String toString() {
    return binding.schema().toString();
  }
}
