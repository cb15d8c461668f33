package dev.savegraph.store;

import dev.savegraph.SaveData;
import dev.savegraph.error.DamagedSaveException;
import org.jspecify.annotations.Nullable;

/** The newest state of a slot that is whole, and where it came from. */
public final class Recovery {
  private final SaveData data;
  private final int backup;
  private final @Nullable DamagedSaveException damage;

  Recovery(SaveData data, int backup, @Nullable DamagedSaveException damage) {
    this.data = data;
    this.backup = backup;
    this.damage = damage;
  }

  public SaveData data() {
    return data;
  }

  /** Whether the slot is damaged, so that {@link #data} is an older state. Tell the player. */
  public boolean isBackup() {
    return backup > 0;
  }

  /** 0 for the slot itself, 1 for its newest backup, and so on. */
  public int backup() {
    return backup;
  }

  /** What is wrong with the slot, or null if it is whole. */
  public @Nullable DamagedSaveException damage() {
    return damage;
  }

  @Override
  public String toString() {
    return damage == null
        ? "the slot itself"
        : "backup " + backup + ", since " + damage.getMessage();
  }
}
