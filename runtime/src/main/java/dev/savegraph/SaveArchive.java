package dev.savegraph;

import dev.savegraph.error.Loss;
import dev.savegraph.error.NotASaveException;
import dev.savegraph.error.SaveException;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks, in a test of any framework, that the saves of earlier releases still load. */
public final class SaveArchive {
  private final SaveFormat format;
  private final Set<String> accepted;
  private final List<String> problems = new ArrayList<>();
  private final Set<String> unlisted = new TreeSet<>();
  private final List<SaveException> refusals = new ArrayList<>();
  private int saves;

  private SaveArchive(SaveFormat format, String... accepted) {
    this.format = format;
    this.accepted = new HashSet<>(Arrays.asList(accepted));
  }

  /**
   * Loads every save in and below a folder, each by itself. It passes over the files that are no
   * saves, unless their names end in {@code .sav}.
   *
   * @param acceptedLosses the {@link Loss#what} of each loss that is intended, such as {@code
   *     "Person.mana"} or {@code "Ghost"}
   * @throws AssertionError if there is no save, or with all saves that fail or have another loss
   */
  public static void assertLoads(SaveFormat format, Path folder, String... acceptedLosses)
      throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      files = all.filter(Files::isRegularFile).sorted().collect(Collectors.toList());
    }
    SaveArchive archive = new SaveArchive(format, acceptedLosses);
    for (Path file : files) {
      archive.load(file);
    }
    if (archive.saves == 0) {
      throw new AssertionError("there is no save in " + folder.toAbsolutePath());
    } else if (!archive.problems.isEmpty()) {
      throw archive.failure();
    }
  }

  private void load(Path file) throws IOException {
    try {
      for (Loss loss : format.read(file).losses()) {
        if (!accepted.contains(loss.what())) {
          unlisted.add(loss.what());
          problems.add(file + " loses " + loss.what() + ": " + loss.count() + " " + explain(loss));
        }
      }
    } catch (SaveException e) {
      boolean isNamedAsSave = file.toString().toLowerCase(Locale.ROOT).endsWith(".sav");
      if (e instanceof NotASaveException && !isNamedAsSave) {
        return;
      }
      problems.add(file + " does not load: " + e.getMessage());
      refusals.add(e);
    }
    saves++;
  }

  private static String explain(Loss loss) {
    return switch (loss.kind()) {
      case REMOVED_DATA -> "dropped or replaced by a `removed` line";
      case UNKNOWN_DATA -> "unknown to the schema";
      case DROPPED_OBJECT -> "deleted, or held only by dropped data";
      case DROPPED_TARGET -> "referring to what is dropped";
      case MISSING_TARGET -> "referring to this target, which was not found";
    };
  }

  private AssertionError failure() {
    String message = String.join("\n", problems);
    if (!unlisted.isEmpty()) {
      message +=
          "\nKeep such data with a migration. If you mean to lose it, add to the arguments of"
              + " assertLoads:\n  "
              + unlisted.stream().map(SaveArchive::literal).collect(Collectors.joining(", "));
    }
    AssertionError failure = new AssertionError(message);
    refusals.forEach(failure::addSuppressed);
    return failure;
  }

  private static String literal(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
