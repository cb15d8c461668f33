package dev.savegraph.tools.internal.diff;

import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.file.FileSummary;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.tools.internal.json.JsonOutput;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares two saves: first their types, then their summaries, and last their objects. */
public final class SaveComparison {
  private SaveComparison() {}

  public static void run(
      SaveFile oldFile,
      ColumnGraph oldGraph,
      SaveFile newFile,
      ColumnGraph newGraph,
      DifferenceListener out) {
    SchemaChanges changes = new SchemaChanges(oldGraph.schema(), newGraph.schema(), out);
    HistoryChanges.report(oldGraph.schema(), newGraph.schema(), out);
    compareSummaries(oldFile.summary(), newFile.summary(), out);
    ComparedSave old = new ComparedSave(oldGraph, changes.renames(), changes.onOneSide());
    ComparedSave now = new ComparedSave(newGraph, Map.of(), changes.onOneSide());
    new ObjectMatcher(old, now).run();
    new ValueComparison(old, now, out).run();
  }

  private static void compareSummaries(FileSummary old, FileSummary now, DifferenceListener out) {
    Set<String> keys = new LinkedHashSet<>(old.entries().keySet());
    keys.addAll(now.entries().keySet());
    for (String key : keys) {
      String before = old.entries().get(key);
      String after = now.entries().get(key);
      if (!Objects.equals(before, after)) {
        out.foundTexts("$summary[" + JsonOutput.quote(key) + "]", before, after);
      }
    }
    if (!Arrays.equals(old.thumbnail(), now.thumbnail())) {
      out.foundTexts("$thumbnail", base64(old), base64(now));
    }
  }

  private static @Nullable String base64(FileSummary summary) {
    byte[] image = summary.thumbnail();
    return image == null ? null : Base64.getEncoder().encodeToString(image);
  }
}
