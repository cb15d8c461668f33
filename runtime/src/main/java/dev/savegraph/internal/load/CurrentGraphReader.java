package dev.savegraph.internal.load;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.Loss;
import dev.savegraph.error.TooNewException;
import dev.savegraph.internal.access.MigrationPlan;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.convert.Converter;
import dev.savegraph.internal.file.DescriptorCache;
import dev.savegraph.internal.file.Descriptors;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.internal.format.FormatSettings;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.schema.HistoryCheck;
import dev.savegraph.type.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The first half of a load: reads a file into valid columns, and migrates and converts them to the
 * current schema.
 */
final class CurrentGraphReader {
  private CurrentGraphReader() {}

  static ColumnGraph read(
      SaveFile file,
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
      throw new TooNewException(
          "the save has version " + file.version() + ", but this program has " + schema);
    }
    if (!file.steps().equals(schema.steps())) {
      requireKnownSteps(file.steps(), schema);
    }
    Descriptors.requireRoom(file.descriptorText(), budget);
    ColumnGraph graph = file.graph(descriptorCache.descriptorsOf(file), budget);
    if (file.version() < schema.version()) {
      graph =
          MigrationPlan.orEmpty(settings.migrations)
              .run(graph, file.summary(), current, settings.dropsUnknownData, losses, budget);
    } else if (graph.layouts() != current) {
      graph = Converter.convert(graph, current, settings.dropsUnknownData, losses, budget);
    }
    budget.chargeObjects(graph);
    return graph;
  }

  /** A step may have changed what a value means, so no option lets such a save load. */
  private static void requireKnownSteps(List<String> steps, Schema schema) {
    Set<String> known = new HashSet<>(schema.steps());
    for (String step : steps) {
      if (HistoryCheck.isNamed(step) && !known.contains(step)) {
        throw new TooNewException(
            "the save has had the step " + step + ", which " + schema + " does not have");
      }
    }
  }
}
