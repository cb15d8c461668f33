package dev.savegraph.internal.format;

import dev.savegraph.Factory;
import dev.savegraph.Registry;
import dev.savegraph.internal.save.RegionCheck;
import dev.savegraph.dynamic.Migrations;
import dev.savegraph.error.BindingException;
import dev.savegraph.internal.codec.FormatCallbacks;
import dev.savegraph.internal.memory.Budget;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The choices of a {@code SaveFormat}, which changes a copy and then never changes it again. */
final class FormatSettings {
  long memoryLimit = Budget.DEFAULT_LIMIT;
  boolean dropsUnknownData;
  boolean packs;
  @Nullable Migrations migrations;
  boolean skipsMissingTargets;
  boolean allowsOutsideTargets;
  @Nullable Registry registry;
  final Map<Class<?>, Object> services = new HashMap<>();
  final Map<Class<?>, Factory<?>> factories = new HashMap<>();
  final Map<Class<?>, FormatCallbacks.Conversion> adapters = new HashMap<>();
  final List<RegionCheck.Rule<?>> boundaries = new ArrayList<>();

  FormatSettings copy() {
    FormatSettings copy = new FormatSettings();
    copy.memoryLimit = memoryLimit;
    copy.dropsUnknownData = dropsUnknownData;
    copy.packs = packs;
    copy.migrations = migrations;
    copy.skipsMissingTargets = skipsMissingTargets;
    copy.allowsOutsideTargets = allowsOutsideTargets;
    copy.registry = registry;
    copy.services.putAll(services);
    copy.factories.putAll(factories);
    copy.boundaries.addAll(boundaries);
    copy.adapters.putAll(adapters);
    return copy;
  }

  <S> S service(Class<S> type) {
    Object service = services.get(type);
    if (service == null) {
      throw new BindingException(
          "there is no service " + type.getName() + "; give it to SaveFormat.withService");
    }
    return type.cast(service);
  }
}
