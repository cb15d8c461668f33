package dev.savegraph.internal.history;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The line that a type or member had in the lock until an edit changed it.
 *
 * <pre>
 * before AgeFromBirth field Person.born 3 int32
 * before AgeFromBirth no Person.age
 * after AgeFromBirth field Person.speed 4 int32 default="5"
 * </pre>
 *
 * @param isBefore whether the edit was made with the step; otherwise it was made without one, when
 *     {@code steps} were the latest
 * @param subject {@code Type} or {@code Type.member}
 * @param line null if the subject did not exist
 */
public record StepDifference(
    boolean isBefore, List<String> steps, String subject, @Nullable String line) {
  public StepDifference {
    steps = List.copyOf(steps);
  }

  /** Reads the words of a line, and throws an {@link IllegalArgumentException} for a fault. */
  public static StepDifference parse(List<String> words) {
    if (words.size() < 4) {
      throw new IllegalArgumentException("a word is missing");
    }
    boolean isBefore = words.get(0).equals("before");
    List<String> steps = Step.names(words.get(1));
    boolean isAbsent = words.get(2).equals("no");
    if ((isBefore && steps.size() > 1) || (isAbsent && words.size() > 4)) {
      throw new IllegalArgumentException("a word is unknown or out of order");
    }
    String line = isAbsent ? null : String.join(" ", words.subList(2, words.size()));
    return new StepDifference(isBefore, steps, words.get(3), line);
  }

  /** The first two words of its line, which all differences of one edit share. */
  public String edit() {
    return (isBefore ? "before " : "after ") + String.join(",", steps);
  }

  public String text() {
    return edit() + " " + (line == null ? "no " + subject : line);
  }
}
