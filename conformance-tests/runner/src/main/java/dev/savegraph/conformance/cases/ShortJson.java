package dev.savegraph.conformance.cases;

import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Spells out the short form in which conversion cases give a graph, with a line for each object.
 */
final class ShortJson {
  private static final Pattern OBJECT = Pattern.compile("(\\w+) = (\\w+) \\{(.*)}");
  private static final String ROOTS = "roots ";
  private static final String LOSSES = "losses ";

  /** Strings are matched too, so that nothing inside one is taken for the other two. */
  private static final Pattern TOKEN =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|@(\\w+)|([\\w$]+)(?=:)");

  private ShortJson() {}

  static String expand(List<String> lines, Schema schema) {
    String roots = null;
    String losses = "";
    List<String> objects = new ArrayList<>();
    for (String line : lines) {
      Matcher object = OBJECT.matcher(line);
      if (line.startsWith(ROOTS)) {
        roots = line.substring(ROOTS.length());
      } else if (line.startsWith(LOSSES)) {
        losses = "losses: " + line.substring(LOSSES.length()) + ", ";
      } else if (object.matches()) {
        roots = roots == null ? "{main: @" + object.group(1) + "}" : roots;
        String fields = object.group(3).isBlank() ? "" : ", " + object.group(3);
        objects.add(
            "{$id: \"%s\", $class: \"%s\"%s}".formatted(object.group(1), object.group(2), fields));
      } else {
        throw new IllegalArgumentException("expected `ID = CLASS {...}`, but found " + line);
      }
    }
    List<String> steps = schema.steps().stream().map(step -> '"' + step + '"').toList();
    String document =
        "{schema: \"%s\", version: %s, steps: %s, %sroots: %s, objects: %s}"
            .formatted(schema.name(), schema.version(), steps, losses, roots, objects);
    return TOKEN.matcher(document).replaceAll(token -> Matcher.quoteReplacement(spell(token)));
  }

  private static String spell(MatchResult token) {
    if (token.group(1) != null) {
      return "{\"$ref\": \"" + token.group(1) + "\"}";
    }
    return token.group(2) != null ? '"' + token.group(2) + '"' : token.group();
  }
}
