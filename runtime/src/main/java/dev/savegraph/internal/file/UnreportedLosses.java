package dev.savegraph.internal.file;

import dev.savegraph.error.Loss;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The field {@code losses} of the root table: a line {@code KIND COUNT SUBJECT} for each loss. */
final class UnreportedLosses {
  private static final Map<String, Loss.Kind> KINDS =
      Map.of(
          "unknown-data", Loss.Kind.UNKNOWN_DATA,
          "dropped-target", Loss.Kind.DROPPED_TARGET,
          "dropped-object", Loss.Kind.DROPPED_OBJECT);

  private static final Pattern LINE =
      Pattern.compile("([a-z-]+) ([1-9][0-9]{0,11}) ([ -~]{1,600})");

  private UnreportedLosses() {}

  static String print(List<Loss> losses) {
    StringBuilder text = new StringBuilder();
    for (Loss loss : losses) {
      text.append(loss.kind().name().toLowerCase(Locale.ROOT).replace('_', '-'))
          .append(' ')
          .append(loss.count());
      text.append(' ').append(loss.what()).append('\n');
    }
    return text.toString();
  }

  /** The text is only a report, so a line of another form is skipped. */
  static List<Loss> parse(String text) {
    List<Loss> losses = new ArrayList<>();
    Matcher line = LINE.matcher(text);
    for (int start = 0, end; (end = text.indexOf('\n', start)) >= 0; start = end + 1) {
      Loss.Kind kind = line.region(start, end).matches() ? KINDS.get(line.group(1)) : null;
      if (kind != null) {
        losses.add(new Loss(kind, line.group(3), Long.parseLong(line.group(2))));
      }
    }
    return losses;
  }
}
