package dev.savegraph.internal.compare;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One level of an object's serialized form, which shows the state of the JDK's objects without
 * opening a package. All that the object refers to is written as null, so nothing recurses.
 */
final class SerialForm extends ObjectOutputStream {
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
    return Arrays.equals(bytes.toByteArray(), other.bytes.toByteArray());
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
