package dev.savegraph.internal.load;

import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.convert.LossTotals;
import dev.savegraph.internal.dormant.KeptLoad;
import dev.savegraph.internal.file.DescriptorCache;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.internal.file.SaveWriter;
import dev.savegraph.internal.format.FormatSettings;
import dev.savegraph.internal.history.DueSteps;
import dev.savegraph.internal.history.PastSchemas;
import dev.savegraph.internal.history.Step;
import dev.savegraph.internal.history.Timeline;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.prune.Orphans;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.List;

/** Writes the columns that a load would make its objects of as a save again. */
public final class SaveUpgrade {
  private SaveUpgrade() {}

  /** The schema just before the first step that a save with this version and these steps lacks. */
  public static Schema schemaAt(SchemaBinding binding, int version, List<String> steps) {
    Schema present = binding.schema();
    if (version < 0 || version > present.version()) {
      return present;
    }
    DueSteps history =
        new DueSteps(present, Timeline.parse(binding.history(), present.version()), version, steps);
    List<Step> had = new ArrayList<>(history.had());
    for (Step step : history.due(1)) {
      if (isImplied(step, version, history.had())) {
        had.add(step);
      } else {
        PastSchemas past = history.pastOf(history.present());
        Schema then = step.isRecorded() ? past.before(step, had) : past.oldest();
        return SchemaAccess.create(
            present.name(), version, then.declarations(), then.removed(), steps, List.of());
      }
    }
    return present;
  }

  /** A version stands for its step, unless the save lists another step for that version. */
  private static boolean isImplied(Step step, int version, List<Step> listed) {
    for (long number : step.versions()) {
      if (number <= version && listed.stream().noneMatch(it -> it.versions().contains(number))) {
        return true;
      }
    }
    return false;
  }

  public static byte[] run(
      byte[] save,
      LoadCallbacks api,
      Layouts current,
      DescriptorCache descriptors,
      FormatSettings settings,
      List<Loss> losses) {
    SaveFile file = new SaveFile(save);
    Budget budget = Budget.withinHeap(settings.memoryLimit);
    KeptLoad kept = CurrentGraphReader.keeper(file, current, descriptors, settings, budget);
    ColumnGraph read =
        CurrentGraphReader.read(file, api, current, kept, descriptors, settings, losses, budget);
    LossTotals.merge(losses);
    // The pool still has the strings of dropped fields.
    ColumnGraph graph = Orphans.drop(read);
    boolean packs = settings.packs || file.isPacked();
    String text = new DescriptorCache(graph.layouts()).describe(graph);
    byte[] upgraded =
        SaveWriter.write(
            graph, text, file.summary(), file.untoldLosses(budget), packs, settings.memoryLimit);
    // The result may replace the only copy, so it must prove that it can be read.
    SaveFile written = new SaveFile(upgraded);
    var unused =
        written.graph(descriptors.descriptorsOf(written), Budget.withinHeap(settings.memoryLimit));
    return upgraded;
  }
}
