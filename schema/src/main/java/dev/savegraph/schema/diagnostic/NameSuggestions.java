package dev.savegraph.schema.diagnostic;

import static java.util.stream.Collectors.joining;

import dev.savegraph.internal.schema.SchemaLimits;
import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the name that somebody probably meant. */
public final class NameSuggestions {
  private static final int MAX_EDITS = 3;
  private static final int MAX_LISTED = 10;

  private NameSuggestions() {}

  public static String hint(String meant) {
    return "did you mean " + DiagnosticCollector.quote(meant) + "?";
  }

  /** A hint that names the first of the closest candidates, if any is close. */
  public static @Nullable String closest(String written, Collection<String> candidates) {
    String best = null;
    int allowed = Math.min(MAX_EDITS, written.length() / 3);
    String lower = written.toLowerCase(Locale.ROOT);
    for (String candidate : candidates) {
      if (Math.abs(candidate.length() - written.length()) <= allowed
          && candidate.length() <= SchemaLimits.MAX_NAME_LENGTH) {
        int edits = edits(lower, candidate.toLowerCase(Locale.ROOT));
        if (edits <= allowed) {
          best = candidate;
          allowed = edits - 1;
        }
      }
    }
    return best == null ? null : hint(best);
  }

  /** As {@link #closest}, but lists the candidates if none is close and they are few. */
  public static @Nullable String closestOrAll(String written, Collection<String> candidates) {
    String hint = closest(written, candidates);
    return hint != null || candidates.isEmpty() || candidates.size() > MAX_LISTED
        ? hint
        : candidates.stream()
            .map(DiagnosticCollector::quote)
            .collect(joining(", ", "choose from ", ""));
  }

  /** How many insertions, deletions, replacements and swaps of neighbours turn a into b. */
  private static int edits(String a, String b) {
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
