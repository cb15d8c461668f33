package dev.savegraph.internal.file;

import dev.savegraph.error.Loss;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The field {@code losses} of the root table: a line {@code KIND COUNT SUBJECT} for each loss. */
final class UntoldLosses {
  /** The words for the kinds, in their order. A missing target is never among them. */
  private static final List<String> WORDS =
      List.of("unknown-data", "dropped-target", "", "dropped-object");

  private static final Pattern LINE =
      Pattern.compile("([a-z-]+) ([1-9][0-9]{0,11}) ([ -~]{1,600})");

  private UntoldLosses() {}

  static String print(List<Loss> losses) {
    StringBuilder text = new StringBuilder();
    for (Loss loss : losses) {
      text.append(WORDS.get(loss.kind().ordinal())).append(' ').append(loss.count());
      text.append(' ').append(loss.what()).append('\n');
    }
    return text.toString();
  }

  /** The text is only a report, so a line of another form is skipped. */
  static List<Loss> parse(String text) {
    List<Loss> losses = new ArrayList<>();
    Matcher line = LINE.matcher(text);
    for (int start = 0, end; (end = text.indexOf('\n', start)) >= 0; start = end + 1) {
      if (line.region(start, end).matches() && WORDS.contains(line.group(1))) {
        Loss.Kind kind = Loss.Kind.values()[WORDS.indexOf(line.group(1))];
        losses.add(new Loss(kind, line.group(3), Long.parseLong(line.group(2))));
      }
    }
    return losses;
  }
}
