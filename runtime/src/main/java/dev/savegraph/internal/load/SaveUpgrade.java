package dev.savegraph.internal.load;

import dev.savegraph.error.Loss;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.convert.LossTotals;
import dev.savegraph.internal.dormant.KeptLoad;
import dev.savegraph.internal.file.DescriptorCache;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.internal.file.SaveWriter;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.prune.Orphans;
import dev.savegraph.internal.settings.FormatSettings;
import java.util.List;

/** Writes the columns that a load would make its objects of as a save again. */
public final class SaveUpgrade {
  private SaveUpgrade() {}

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
    UpgradedNotes.check(graph, budget);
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
