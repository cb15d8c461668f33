package dev.savegraph.internal.load;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.Loss;
import dev.savegraph.error.TooNewException;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.convert.AbsentFields;
import dev.savegraph.internal.convert.Converter;
import dev.savegraph.internal.dormant.KeptLoad;
import dev.savegraph.internal.file.DescriptorCache;
import dev.savegraph.internal.file.Descriptors;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.internal.history.DueSteps;
import dev.savegraph.internal.history.Timeline;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.settings.FormatSettings;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first half of a load: reads a file into valid columns, and migrates and converts them to the
 * current schema.
 */
final class CurrentGraphReader {
  private CurrentGraphReader() {}

  /** What takes care of a file's unknown data, if the settings ask for that and it may have any. */
  static @Nullable KeptLoad keeper(
      SaveFile file,
      Layouts known,
      DescriptorCache descriptorCache,
      FormatSettings settings,
      Budget budget) {
    boolean widens = settings.keepsUnknownData || !settings.droppedAddOns.isEmpty();
    return widens ? KeptLoad.of(file, descriptorCache, known, budget) : null;
  }

  /** The graph has a wider schema than the known one if it has unknown data that is to be kept. */
  static ColumnGraph read(
      SaveFile file,
      LoadCallbacks api,
      Layouts known,
      @Nullable KeptLoad kept,
      DescriptorCache descriptorCache,
      FormatSettings settings,
      List<Loss> losses,
      Budget budget) {
    Layouts target = kept == null ? known : kept.target();
    ColumnGraph graph = readAs(file, api, target, descriptorCache, settings, losses, budget);
    if (kept != null) {
      graph = kept.finishConversion(graph, settings.droppedAddOns, losses);
    }
    if (graph.layouts() == known || settings.keepsUnknownData) {
      return graph;
    }
    SavedAddOns left = new SavedAddOns(graph.schema().addOns(), known.schema(), settings);
    left.refuseMissing();
    graph = left.withoutMissingRoots(graph, losses);
    return Converter.convert(graph, known, settings.dropsUnknownData, losses, budget);
  }

  private static ColumnGraph readAs(
      SaveFile file,
      LoadCallbacks api,
      Layouts current,
      DescriptorCache descriptorCache,
      FormatSettings settings,
      List<Loss> losses,
      Budget budget) {
    Schema schema = current.schema();
    if (!file.schemaName().equals(schema.name())) {
      throw new IncompatibleSaveException(
          "the save is of the schema " + file.schemaName() + ", not of " + schema.name());
    }
    if (file.version() > schema.version()) {
      List<String> unknown = new ArrayList<>(file.steps());
      unknown.removeAll(new HashSet<>(schema.steps()));
      throw new TooNewException(
          "the save has version "
              + file.version()
              + ", but this program has "
              + schema
              + (unknown.isEmpty() ? "" : ", without the step " + unknown.get(0)));
    }
    // A save that has the schema's own steps, as nearly all do, never makes it read its history.
    List<DueSteps> steps = new ArrayList<>();
    if (file.version() != schema.version() || !file.steps().equals(schema.steps())) {
      Timeline timeline = Timeline.parse(api.schemaBinding().history(), schema.version());
      steps.add(new DueSteps(schema, timeline, file.version(), file.steps()));
    }
    // Damage comes first, so that nobody is sent to find an add-on that would not help.
    Descriptors.requireRoom(file.descriptorText(), budget);
    Descriptors descriptors = descriptorCache.descriptorsOf(file);
    SavedAddOns addOns =
        file.addOns().equals(schema.addOns())
            ? null
            : new SavedAddOns(file.addOns(), schema, settings);
    if (addOns != null) {
      addOns.refuseMissing();
      addOns.addDueSteps(steps);
    }
    ColumnGraph graph = file.graph(descriptors, budget);
    if (file.descriptorText().contains(AbsentFields.NAME)) {
      graph = AbsentFields.withoutEdited(graph, budget);
    }
    if (addOns != null) {
      graph = addOns.withoutMissingRoots(graph, losses);
    }
    if (!steps.isEmpty()) {
      graph = api.migrate(steps, graph, file.summary(), current, losses, budget);
    } else if (graph.layouts() != current) {
      graph = Converter.convert(graph, current, settings.dropsUnknownData, losses, budget);
    }
    budget.chargeObjects(graph);
    return graph;
  }
}
