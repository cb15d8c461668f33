package dev.savegraph.gdx;

import com.badlogic.gdx.math.RandomXS128;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;

/**
 * The state of a {@link RandomXS128}: its two seeds, and the bits of the Gaussian that {@link
 * Random} keeps waiting, if it does. Only the serialized form shows that. It ends with a flag, the
 * Gaussian, an unused seed, a closing byte and the two seeds.
 */
final class XorshiftState {
  private static final int TAIL = 1 + Double.BYTES + Long.BYTES + 1 + 2 * Long.BYTES;

  private XorshiftState() {}

  static long[] of(RandomXS128 random) {
    if (random.getClass() != RandomXS128.class) {
      throw new IllegalArgumentException(
          "a subclass of RandomXS128 needs an `@adapter` of its own");
    }
    ByteBuffer tail = tailOf(random);
    return tail.get() == 0
        ? new long[] {random.getState(0), random.getState(1)}
        : new long[] {random.getState(0), random.getState(1), tail.getLong()};
  }

  static RandomXS128 restore(long[] state) {
    RandomXS128 random = new RandomXS128(state[0], state[1]);
    if (state.length == 2) {
      return random;
    }
    // A file gives only these eight bytes, so it never chooses what is deserialized.
    byte[] form = tailOf(random).put((byte) 1).putLong(state[2]).array();
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(form))) {
      return (RandomXS128) in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  private static ByteBuffer tailOf(RandomXS128 random) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(random);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return ByteBuffer.wrap(bytes.toByteArray(), bytes.size() - TAIL, TAIL);
  }
}
