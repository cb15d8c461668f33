package dev.savegraph.integration.harness;

import dev.savegraph.binding.Contents;

/** Pairs of numbers that give a struct of two integers the hash 0. */
public final class CollidingPairs {
  private CollidingPairs() {}

  /** A number of its own for each index, whose hash ends in a byte of 0. */
  public static int first(int index) {
    int row = (index + 1) << 8;
    return row + (-Contents.mix(0, row) & 0xFF);
  }

  /** All but its lowest byte is added to the hash of the first, so it can make up for that. */
  public static int second(int index) {
    return -Contents.mix(0, first(index));
  }
}
