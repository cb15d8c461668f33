package dev.savegraph.internal.compare;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * One level of an object's serialized form, which shows the state of the JDK's objects without
 * opening a package. All that the object refers to is written as null, so nothing recurses.
 */
final class SerialForm extends ObjectOutputStream {
  /**
   * The name of the last field of {@link Random}, and the marks for no annotations and no base. Its
   * values follow: whether a Gaussian is waiting, that Gaussian, and the seed.
   */
  private static final String END_OF_RANDOMS_CLASS = "seedxp";

  private final ByteArrayOutputStream bytes;

  /** The object or its stand-in, and then each object that it refers to. */
  private final List<Object> met = new ArrayList<>();

  private SerialForm(ByteArrayOutputStream bytes) throws IOException {
    super(bytes);
    this.bytes = bytes;
    enableReplaceObject(true);
  }

  /** Null if the object has no serialized form. */
  static @Nullable SerialForm of(Object value) {
    try (SerialForm form = new SerialForm(new ByteArrayOutputStream())) {
      form.writeObject(value);
      return form;
    } catch (IOException e) {
      return null;
    }
  }

  boolean hasPrimitivesOf(SerialForm other) {
    return Arrays.equals(primitives(), other.primitives());
  }

  /** A {@link Random} keeps its second Gaussian after it has given it out, to no effect. */
  private byte[] primitives() {
    byte[] form = bytes.toByteArray();
    int end =
        !met.isEmpty() && met.get(0) instanceof Random
            ? new String(form, StandardCharsets.ISO_8859_1).indexOf(END_OF_RANDOMS_CLASS)
            : -1;
    int isWaiting = end + END_OF_RANDOMS_CLASS.length();
    if (end >= 0 && form[isWaiting] == 0) {
      Arrays.fill(form, isWaiting + 1, isWaiting + 1 + Double.BYTES, (byte) 0);
    }
    return form;
  }

  List<Object> referents() {
    return met.subList(Math.min(1, met.size()), met.size());
  }

  @Override
  protected @Nullable Object replaceObject(Object value) {
    met.add(value);
    return met.size() == 1 ? value : null;
  }
}
