package dev.savegraph.internal.reflect.jdk;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.util.Random;

/** The state that a subclass of {@link Random} inherits, which is its seed. */
public final class RandomSubclass {
  /** The specification of {@code setSeed} says that it scrambles the seed with this number. */
  private static final long MULTIPLIER = 0x5DEECE66DL;

  private RandomSubclass() {}

  /** What {@link #reseed} needs to bring a generator to where this one is. */
  public static long seedOf(Random random) {
    // The serialized form starts with haveNextNextGaussian, nextNextGaussian and seed.
    ByteBuffer fields = new SerialProbe().fieldsOf(random);
    if (fields.get() != 0) {
      throw new IllegalArgumentException(
          "a subclass of Random cannot get a waiting Gaussian back; hold a Random in a field of it, and call that");
    }
    return fields.getLong(fields.position() + Double.BYTES) ^ MULTIPLIER;
  }

  /**
   * Sets the seed without telling an override of {@code setSeed}, where the platform allows that.
   */
  public static void reseed(Random random, long seed) {
    MethodHandle method =
        SuperCalls.inherited(
            random, Random.class, "setSeed", MethodType.methodType(void.class, long.class));
    if (method == null) {
      random.setSeed(seed);
    } else {
      SuperCalls.call(method, seed);
    }
  }
}
