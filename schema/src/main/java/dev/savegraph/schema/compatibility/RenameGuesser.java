package dev.savegraph.schema.compatibility;

import dev.savegraph.type.Composite;
import dev.savegraph.type.Field;
import dev.savegraph.type.Named;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Guesses the new name of something that has vanished from a schema, for the hint of an error. A
 * user who follows a wrong guess loads one field's data into another, so it guesses only if the two
 * names are each other's best match.
 */
final class RenameGuesser {
  // The points for each kind of likeness. Each is worth more than all below it together.
  private static final int SAME_ROLE = 8;
  private static final int NAME_WITHIN_NAME = 4;
  private static final int SAME_CONTENT = 2;
  private static final int SAME_INITIAL = 1;

  private RenameGuesser() {}

  /** Which of {@code added} is probably {@code old}, one of {@code vanished}, under a new name. */
  static @Nullable Named of(
      Named old, List<? extends Named> vanished, List<? extends Named> added) {
    Named successor = soleBest(old, added, it -> likeness(old, it));
    Named predecessor =
        successor == null ? null : soleBest(old, vanished, it -> likeness(it, successor));
    return predecessor != null && predecessor.name().equals(old.name()) ? successor : null;
  }

  private static @Nullable Named soleBest(
      Named ofKind, List<? extends Named> candidates, ToIntFunction<Named> score) {
    Named best = null;
    int most = -1;
    for (Named candidate : candidates) {
      int points = candidate.getClass() == ofKind.getClass() ? score.applyAsInt(candidate) : -1;
      if (points >= most) {
        best = points > most ? candidate : null;
        most = points;
      }
    }
    return best;
  }

  private static int likeness(Named old, Named now) {
    String a = old.name().toLowerCase(Locale.ROOT);
    String b = now.name().toLowerCase(Locale.ROOT);
    return (isKey(old) == isKey(now) ? SAME_ROLE : 0)
        + (isWithin(a, b) || isWithin(b, a) ? NAME_WITHIN_NAME : 0)
        + (holdTheSame(old, now) ? SAME_CONTENT : 0)
        + (a.charAt(0) == b.charAt(0) ? SAME_INITIAL : 0);
  }

  private static boolean isKey(Named named) {
    return named instanceof Field field && field.isKey();
  }

  /** A single letter is within too many names to mean anything. */
  private static boolean isWithin(String part, String whole) {
    return part.length() > 1 && whole.contains(part);
  }

  private static boolean holdTheSame(Named old, Named now) {
    if (old instanceof Field a && now instanceof Field b) {
      return a.type().equals(b.type());
    }
    return old instanceof Composite a
        && now instanceof Composite b
        && !a.fields().isEmpty()
        && Named.find(b.fields(), a.fields().get(0).name()) != null;
  }
}
