package dev.savegraph.internal.settings;

import dev.savegraph.binding.AddOnBinding;
import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.error.BindingException;
import dev.savegraph.internal.addon.AddOnSet;
import dev.savegraph.internal.extern.ExternAdapter;
import dev.savegraph.internal.history.MigrationPlan;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.registry.KeyRegistry;
import dev.savegraph.internal.save.RegionCheck;
import dev.savegraph.type.AddOnDef;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The options of a format. Each {@code with} method changes a copy, which is never changed again.
 */
public final class FormatSettings {
  public long memoryLimit = Budget.DEFAULT_LIMIT;
  public boolean dropsUnknownData;
  public boolean keepsUnknownData;
  public final Set<String> droppedAddOns = new HashSet<>();
  public boolean packs;
  public @Nullable MigrationPlan migrations;
  public boolean skipsMissingTargets;
  public boolean allowsOutsideTargets;
  public @Nullable KeyRegistry registry;

  /** The add-ons of the format by which the registry reads objects. */
  public List<AddOnDef> addOnsOfRegistry = List.of();

  /** Null for a format without add-ons. */
  public @Nullable AddOnSet addOns;

  /** By its name, the migrations and adapters of each add-on. */
  public final Map<String, FormatSettings> ofAddOns = new HashMap<>();

  public final Map<Class<?>, Object> services = new HashMap<>();

  /** Each value is a {@code dev.savegraph.Factory}, which only the API package can call. */
  public final Map<Class<?>, Object> factories = new HashMap<>();

  public final Map<Class<?>, ExternAdapter> adapters = new HashMap<>();
  public final List<RegionCheck.Rule<?>> boundaries = new ArrayList<>();

  private FormatSettings copy() {
    FormatSettings copy = new FormatSettings();
    copy.memoryLimit = memoryLimit;
    copy.dropsUnknownData = dropsUnknownData;
    copy.keepsUnknownData = keepsUnknownData;
    copy.droppedAddOns.addAll(droppedAddOns);
    copy.packs = packs;
    copy.migrations = migrations;
    copy.skipsMissingTargets = skipsMissingTargets;
    copy.allowsOutsideTargets = allowsOutsideTargets;
    copy.registry = registry;
    copy.addOnsOfRegistry = addOnsOfRegistry;
    copy.addOns = addOns;
    copy.ofAddOns.putAll(ofAddOns);
    copy.services.putAll(services);
    copy.factories.putAll(factories);
    copy.boundaries.addAll(boundaries);
    copy.adapters.putAll(adapters);
    return copy;
  }

  /** A copy that keeps unknown data or else drops it, and so never refuses it. */
  public FormatSettings withUnknownData(boolean keeps) {
    FormatSettings changed = copy();
    changed.keepsUnknownData = keeps;
    changed.dropsUnknownData = !keeps;
    return changed;
  }

  public FormatSettings withAddOnDropped(String name) {
    FormatSettings changed = copy();
    changed.droppedAddOns.add(Objects.requireNonNull(name, "name"));
    return changed;
  }

  public FormatSettings withMemoryLimit(long bytes) {
    if (bytes <= 0) {
      throw new IllegalArgumentException("the memory limit must be positive, not " + bytes);
    }
    FormatSettings changed = copy();
    changed.memoryLimit = bytes;
    return changed;
  }

  public FormatSettings withPacking() {
    FormatSettings changed = copy();
    changed.packs = true;
    return changed;
  }

  public FormatSettings withMigration(int fromVersion, Object migration, Schema schema) {
    FormatSettings changed = copy();
    changed.migrations = MigrationPlan.with(migrations, fromVersion, migration, schema);
    return changed;
  }

  public FormatSettings withMigration(String name, Object migration, Schema schema) {
    FormatSettings changed = copy();
    changed.migrations = MigrationPlan.with(migrations, name, migration, schema);
    return changed;
  }

  public FormatSettings withService(Class<?> type, Object service) {
    FormatSettings changed = copy();
    changed.services.put(type, Objects.requireNonNull(service, "service"));
    return changed;
  }

  public FormatSettings withFactory(Class<?> type, Object factory) {
    FormatSettings changed = copy();
    changed.factories.put(type, Objects.requireNonNull(factory, "factory"));
    return changed;
  }

  public FormatSettings withOutsideTargets() {
    FormatSettings changed = copy();
    changed.allowsOutsideTargets = true;
    return changed;
  }

  public FormatSettings withMissingTargetsSkipped() {
    FormatSettings changed = copy();
    changed.skipsMissingTargets = true;
    return changed;
  }

  public FormatSettings withAdapter(Class<?> type, ExternAdapter adapter) {
    FormatSettings changed = copy();
    changed.adapters.put(type, adapter);
    return changed;
  }

  public <T> FormatSettings withBoundary(
      Class<T> type, Function<? super T, ? extends @Nullable Object> regionOf) {
    FormatSettings changed = copy();
    changed.boundaries.add(
        new RegionCheck.Rule<>(type, Objects.requireNonNull(regionOf, "regionOf")));
    return changed;
  }

  public FormatSettings withRegistry(KeyRegistry keys, List<AddOnDef> itsAddOns) {
    FormatSettings changed = copy();
    changed.registry = keys;
    changed.addOnsOfRegistry = itsAddOns;
    return changed;
  }

  /**
   * A copy that also has the migrations, adapters and factories of one more add-on.
   *
   * @param game the binding that the first add-on is joined to
   */
  public FormatSettings withAddOn(SchemaBinding game, AddOnBinding addOn, FormatSettings ofAddOn) {
    FormatSettings changed = copy();
    changed.addOns = (addOns == null ? new AddOnSet(game) : addOns).with(addOn);
    changed.ofAddOns.put(addOn.schema().name(), ofAddOn);
    for (Map.Entry<Class<?>, Object> factory : ofAddOn.factories.entrySet()) {
      if (changed.factories.put(factory.getKey(), factory.getValue()) != null) {
        throw new BindingException(
            "the add-on "
                + addOn.schema()
                + " has a second factory for "
                + factory.getKey().getName());
      }
    }
    return changed;
  }

  /**
   * The adapters of the schema that has this name, and those of each add-on by its name. An
   * add-on's own serve only it, as they must not change how the game stores a value.
   */
  public Map<String, Map<Class<?>, ExternAdapter>> adaptersBySchema(String name) {
    Map<String, Map<Class<?>, ExternAdapter>> all = new HashMap<>();
    all.put(name, adapters);
    for (Map.Entry<String, FormatSettings> addOn : ofAddOns.entrySet()) {
      Map<Class<?>, ExternAdapter> both = new HashMap<>(adapters);
      both.putAll(addOn.getValue().adapters);
      all.put(addOn.getKey(), both);
    }
    return all;
  }

  /** The migrations of the schema that has this name, and those of each add-on by its name. */
  public Map<String, @Nullable MigrationPlan> migrationsBySchema(String name) {
    Map<String, @Nullable MigrationPlan> all = new HashMap<>();
    all.put(name, migrations);
    for (Map.Entry<String, FormatSettings> addOn : ofAddOns.entrySet()) {
      all.put(addOn.getKey(), addOn.getValue().migrations);
    }
    return all;
  }

  public <S> S service(Class<S> type) {
    Object service = services.get(type);
    if (service == null) {
      throw new BindingException(
          "there is no service " + type.getName() + "; give it to SaveFormat.withService");
    }
    return type.cast(service);
  }
}
