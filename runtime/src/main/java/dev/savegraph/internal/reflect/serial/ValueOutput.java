package dev.savegraph.internal.reflect.serial;

import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stream that {@code writeObject} and {@code writeExternal} get. It lists what they write. */
public final class ValueOutput extends ObjectOutputStream {
  private final List<@Nullable Object> values = new ArrayList<>();
  private final Map<String, @Nullable Object> named = new LinkedHashMap<>();
  private final Runnable writesFields;

  private ValueOutput(Runnable writesFields) throws IOException {
    this.writesFields = writesFields;
  }

  /**
   * What one level of an object writes.
   *
   * @param writesFields runs in place of {@code defaultWriteObject}
   * @param named gains what it writes through {@code putFields}
   */
  public static List<@Nullable Object> written(
      Method writeObject, Object value, Runnable writesFields, Map<String, @Nullable Object> named)
      throws IOException {
    ValueOutput out = new ValueOutput(writesFields);
    SerialMethods.call(writeObject, value, out);
    named.putAll(out.named);
    return out.values;
  }

  public static List<@Nullable Object> written(Externalizable value, Runnable writesFields)
      throws IOException {
    ValueOutput out = new ValueOutput(writesFields);
    value.writeExternal(out);
    return out.values;
  }

  @Override
  public void defaultWriteObject() {
    writesFields.run();
  }

  @Override
  protected void writeObjectOverride(@Nullable Object value) {
    values.add(value);
  }

  @Override
  public void writeUnshared(@Nullable Object value) {
    values.add(value);
  }

  @Override
  public void write(int value) {
    values.add((byte) value);
  }

  @Override
  public void write(byte[] bytes) {
    values.add(bytes.clone());
  }

  @Override
  public void write(byte[] bytes, int from, int length) {
    values.add(Arrays.copyOfRange(bytes, from, from + length));
  }

  @Override
  public void writeBoolean(boolean value) {
    values.add(value);
  }

  @Override
  public void writeByte(int value) {
    values.add((byte) value);
  }

  @Override
  public void writeShort(int value) {
    values.add((short) value);
  }

  @Override
  public void writeChar(int value) {
    values.add((char) value);
  }

  @Override
  public void writeInt(int value) {
    values.add(value);
  }

  @Override
  public void writeLong(long value) {
    values.add(value);
  }

  @Override
  public void writeFloat(float value) {
    values.add(value);
  }

  @Override
  public void writeDouble(double value) {
    values.add(value);
  }

  @Override
  public void writeUTF(String text) {
    values.add(text);
  }

  @Override
  public void writeBytes(String text) {
    for (int i = 0; i < text.length(); i++) {
      writeByte(text.charAt(i));
    }
  }

  @Override
  public void writeChars(String text) {
    for (int i = 0; i < text.length(); i++) {
      writeChar(text.charAt(i));
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}

  @Override
  public void writeFields() {}

  @Override
  public PutField putFields() {
    return new PutField() {
      @Override
      public void put(String name, boolean value) {
        named.put(name, value);
      }

      @Override
      public void put(String name, byte value) {
        named.put(name, value);
      }

      @Override
      public void put(String name, char value) {
        named.put(name, value);
      }

      @Override
      public void put(String name, short value) {
        named.put(name, value);
      }

      @Override
      public void put(String name, int value) {
        named.put(name, value);
      }

      @Override
      public void put(String name, long value) {
        named.put(name, value);
      }

      @Override
      public void put(String name, float value) {
        named.put(name, value);
      }

      @Override
      public void put(String name, double value) {
        named.put(name, value);
      }

      @Override
      public void put(String name, @Nullable Object value) {
        named.put(name, value);
      }

      @Override
      @SuppressWarnings("deprecation") // It is abstract.
      public void write(ObjectOutput out) {}
    };
  }
}
