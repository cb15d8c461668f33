package dev.savegraph.derive;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The problems and notes of one run of {@code derive}, without repeats. */
final class DeriveReport {
  final Set<String> problems = new LinkedHashSet<>();
  final Set<String> notes = new LinkedHashSet<>();

  /** Something that keeps the schema from saving its classes. */
  void problem(String text) {
    problems.add(text);
  }

  /** Something to supply or to check, which class files do not show. */
  void note(String text) {
    notes.add(text);
  }

  static String needs(@Nullable String missing) {
    return "needs " + missing + ", which is not on the class path; add it there";
  }
}
