package dev.savegraph.internal.convert;

import dev.savegraph.error.Loss;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sums up losses by kind and subject. */
public final class LossTotals {
  private final Map<Loss.Kind, Map<String, Long>> counts = new LinkedHashMap<>();

  /** Makes one loss of those with the same kind and subject, as several passes may report them. */
  public static void merge(List<Loss> losses) {
    LossTotals totals = new LossTotals();
    for (Loss loss : losses) {
      totals.add(loss.kind(), loss.what(), loss.count());
    }
    losses.clear();
    totals.appendTo(losses);
  }

  public void add(Loss.Kind kind, String what, long count) {
    if (count > 0) {
      Map<String, Long> ofKind = of(kind);
      ofKind.put(what, ofKind.getOrDefault(what, 0L) + count);
    }
  }

  Map<String, Long> of(Loss.Kind kind) {
    Map<String, Long> ofKind = counts.get(kind);
    if (ofKind == null) {
      ofKind = new LinkedHashMap<>();
      counts.put(kind, ofKind);
    }
    return ofKind;
  }

  public void appendTo(List<Loss> losses) {
    for (Loss.Kind kind : counts.keySet()) {
      for (Map.Entry<String, Long> entry : of(kind).entrySet()) {
        losses.add(new Loss(kind, entry.getKey(), entry.getValue()));
      }
    }
  }
}
