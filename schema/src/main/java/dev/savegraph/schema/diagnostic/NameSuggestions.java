package dev.savegraph.schema.diagnostic;

import static java.util.stream.Collectors.joining;

import dev.savegraph.internal.schema.SchemaLimits;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the name that somebody probably meant. */
public final class NameSuggestions {
  private static final int MAX_EDITS = 3;
  private static final int MAX_LISTED = 10;

  private NameSuggestions() {}

  /** Adds the hint and the fix for a name that was probably meant, if there is one. */
  public static Diagnostic suggest(Diagnostic problem, @Nullable String meant) {
    return meant == null ? problem : problem.withHint(hint(meant)).withReplacement(meant);
  }

  private static String hint(String meant) {
    return "did you mean " + DiagnosticCollector.quote(meant) + "?";
  }

  /** The first of the closest candidates, if any is close. */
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
    return best;
  }

  /** Suggests the closest candidate. If none is close and they are few, it suggests them all. */
  public static Diagnostic suggestAmong(
      Diagnostic problem, String written, Collection<String> candidates) {
    return suggestAmong(problem, "", written, candidates);
  }

  /** The same for names that follow a sign, such as {@code @}, which is outside the span. */
  public static Diagnostic suggestAmong(
      Diagnostic problem, String sign, String written, Collection<String> candidates) {
    List<String> signed = candidates.stream().map(name -> sign + name).toList();
    String meant = closest(sign + written, signed);
    if (meant != null) {
      return problem.withHint(hint(meant)).withReplacement(meant.substring(sign.length()));
    } else if (candidates.isEmpty() || candidates.size() > MAX_LISTED) {
      return problem;
    }
    Diagnostic listing =
        problem.withHint(
            signed.stream()
                .map(DiagnosticCollector::quote)
                .collect(joining(", ", "choose from ", "")));
    for (String candidate : candidates) {
      listing = listing.withReplacement(candidate);
    }
    return listing;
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
