package dev.savegraph.store;

import dev.savegraph.SaveInfo;
import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.error.NotASaveException;
import dev.savegraph.internal.text.Quoting;
import org.jspecify.annotations.Nullable;

/** An entry in a list of slots or backups. It has either {@link #info} or a {@link #problem}. */
public final class Slot {
  private final String name;
  private final int backup;
  private final boolean kept;
  private final @Nullable SaveInfo info;
  private final @Nullable Exception problem;

  Slot(
      String name, int backup, boolean kept, @Nullable SaveInfo info, @Nullable Exception problem) {
    this.name = name;
    this.backup = backup;
    this.kept = kept;
    this.info = info;
    this.problem = problem;
  }

  public String name() {
    return name;
  }

  /** 0 for the slot itself, 1 for its newest backup, and so on. */
  public int backup() {
    return backup;
  }

  /** Whether this backup is a file that a write has set aside, as it could not read or load it. */
  public boolean isKept() {
    return kept;
  }

  /** The schema, version and summary, or null if there is a {@link #problem}. */
  public @Nullable SaveInfo info() {
    return info;
  }

  /** Why there is no {@link #info}: damage, a newer file format or an I/O error. */
  public @Nullable Exception problem() {
    return problem;
  }

  /** Whether the file shows damage of a kind that {@link SaveInfo} notices. */
  public boolean isDamaged() {
    return problem instanceof DamagedSaveException || problem instanceof NotASaveException;
  }

  @Override
  public String toString() {
    String state = problem == null ? String.valueOf(info) : problem.getMessage();
    return Quoting.value(name) + (backup == 0 ? "" : ", backup " + backup) + ": " + state;
  }
}
