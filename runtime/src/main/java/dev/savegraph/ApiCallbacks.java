package dev.savegraph;

import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.error.BindingException;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.file.FileSummary;
import dev.savegraph.internal.history.DueSteps;
import dev.savegraph.internal.load.FactoryRunner;
import dev.savegraph.internal.load.LoadCallbacks;
import dev.savegraph.internal.load.LoadingSave;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.migration.MigrationRunner;
import dev.savegraph.internal.settings.ConfiguredCallbacks;
import dev.savegraph.internal.settings.FormatSettings;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lets a save and a load make and call the types of this package, which they do not know. */
final class ApiCallbacks extends ConfiguredCallbacks implements LoadCallbacks {
  ApiCallbacks(SchemaBinding binding, FormatSettings settings) {
    super(binding, settings);
  }

  @Override
  public ColumnGraph migrate(
      List<DueSteps> steps,
      ColumnGraph stored,
      FileSummary summary,
      Layouts layouts,
      List<Loss> losses,
      Budget budget) {
    return MigrationRunner.run(
        settings.migrationsBySchema(layouts.schema().name()),
        steps,
        stored,
        summary,
        layouts,
        settings.dropsUnknownData,
        losses,
        budget);
  }

  @Override
  public Class<?> linkClass() {
    return Link.class;
  }

  @Override
  public Object newLink(Class<?> type, Class<?> scope, Object key) {
    return new Link<>(type, scope, key);
  }

  @Override
  public @Nullable Object standInKey(Object value) {
    return value instanceof Link<?> link ? link.key() : null;
  }

  @Override
  public boolean hasSaveHook(Class<?> javaClass) {
    return BeforeSave.class.isAssignableFrom(javaClass);
  }

  @Override
  public void beforeSave(Object object) {
    ((BeforeSave) object).beforeSave(new SaveContext(settings));
  }

  @Override
  public boolean hasLoadHook(Class<?> javaClass) {
    return AfterLoad.class.isAssignableFrom(javaClass);
  }

  @Override
  public void afterLoad(@Nullable Object object, LoadingSave save) {
    if (object instanceof AfterLoad hooked) {
      hooked.afterLoad(LoadContext.of(save));
    }
  }

  @Override
  public @Nullable Object callFactory(
      Object factory, FactoryRunner runner, LoadingSave save, int id) {
    return ((Factory<?>) factory).create(new Stored(runner, save, id));
  }

  @Override
  public Object sampleOf(Class<?> javaClass, Map<String, @Nullable Object> fields) {
    return ((Factory<?>) Objects.requireNonNull(settings.factories.get(javaClass)))
        .create(new Stored(fields));
  }

  @Override
  public Object result(LoadingSave save, List<Object> leftBehind, @Nullable Class<?> mainType) {
    SaveData data =
        new SaveData(save.loader.roots(), new Summary(save.summary), save.losses, leftBehind);
    data.dormantKeys = save.dormantKeys();
    if (mainType != null) {
      var unused = data.get(SaveData.MAIN, mainType);
    }
    return data;
  }

  @Override
  public Object adapterIn(@Nullable Object fieldValue) {
    if (fieldValue instanceof Adapter<?, ?> adapter) {
      return adapter.erased();
    }
    throw new BindingException("a field that `@adapter` names holds no Adapter, but " + fieldValue);
  }
}
