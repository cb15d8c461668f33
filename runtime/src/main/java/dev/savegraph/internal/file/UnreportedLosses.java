package dev.savegraph.internal.file;

import dev.savegraph.error.Loss;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The field {@code losses} of the root table: a line {@code KIND COUNT SUBJECT} for each loss. */
public final class UnreportedLosses {
  private static final Map<String, Loss.Kind> KINDS =
      Map.of(
          "unknown-data", Loss.Kind.UNKNOWN_DATA,
          "dropped-target", Loss.Kind.DROPPED_TARGET,
          "dropped-object", Loss.Kind.DROPPED_OBJECT);

  private static final Pattern LINE =
      Pattern.compile("([a-z-]+) ([1-9][0-9]{0,11}) ([ -~]{1,600})");

  private UnreportedLosses() {}

  public static String line(Loss loss) {
    String kind = loss.kind().name().toLowerCase(Locale.ROOT).replace('_', '-');
    return kind + " " + loss.count() + " " + loss.what();
  }

  /** Null for a line of another form. */
  public static @Nullable Loss parseLine(String text) {
    Matcher line = LINE.matcher(text);
    Loss.Kind kind = line.matches() ? KINDS.get(line.group(1)) : null;
    return kind == null ? null : new Loss(kind, line.group(3), Long.parseLong(line.group(2)));
  }

  static String print(List<Loss> losses) {
    StringBuilder text = new StringBuilder();
    for (Loss loss : losses) {
      text.append(line(loss)).append('\n');
    }
    return text.toString();
  }

  /** The text is only a report, so a line of another form is skipped. */
  static List<Loss> parse(String text) {
    List<Loss> losses = new ArrayList<>();
    for (int start = 0, end; (end = text.indexOf('\n', start)) >= 0; start = end + 1) {
      Loss loss = parseLine(text.substring(start, end));
      if (loss != null) {
        losses.add(loss);
      }
    }
    return losses;
  }
}
