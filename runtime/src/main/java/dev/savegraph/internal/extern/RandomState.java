package dev.savegraph.internal.extern;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * The state of a {@link Random}, which the JDK shows only in its serialized form. That form ends
 * with the values of {@code haveNextNextGaussian}, {@code nextNextGaussian} and {@code seed}, and
 * one closing byte. Only those values are stored, so a file never chooses what is deserialized.
 */
final class RandomState {
  private static final int SIZE = 1 + Double.BYTES + Long.BYTES;

  private RandomState() {}

  static byte[] of(Random random) {
    if (random.getClass() != Random.class) {
      throw new IllegalArgumentException(
          "a " + random.getClass().getName() + " needs an adapter of your own");
    }
    byte[] form = serialize(random);
    return Arrays.copyOfRange(form, start(form), start(form) + SIZE);
  }

  static Random restore(byte[] state) {
    Random blank = new Random(0);
    if (state.length == 0) {
      return blank; // The save is from before the field was added.
    } else if (state.length != SIZE) {
      throw new IllegalArgumentException("its state has " + state.length + " bytes, not " + SIZE);
    }
    byte[] form = serialize(blank);
    System.arraycopy(state, 0, form, start(form), SIZE);
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(form))) {
      return (Random) in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  private static int start(byte[] form) {
    return form.length - 1 - SIZE;
  }

  private static byte[] serialize(Random random) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(random);
    } catch (IOException e) {
      throw new IllegalStateException(e);
    }
    return bytes.toByteArray();
  }

  /**
   * Gives a generator the seed of another. That is all of its state, unless a Gaussian is waiting.
   */
  static void reseed(Random target, Random source) {
    // The specification of setSeed says that it scrambles the seed with this number.
    target.setSeed(ByteBuffer.wrap(of(source)).getLong(SIZE - Long.BYTES) ^ 0x5DEECE66DL);
  }

  /** Whether two generators will give the same sequence. */
  static boolean agree(Random one, Random other) {
    byte[] first = of(one);
    byte[] second = of(other);
    for (byte[] state : List.of(first, second)) {
      Arrays.fill(state, 1, state[0] == 0 ? 1 + Double.BYTES : 1, (byte) 0);
    }
    return Arrays.equals(first, second);
  }
}
