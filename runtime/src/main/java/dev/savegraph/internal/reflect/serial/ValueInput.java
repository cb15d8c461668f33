package dev.savegraph.internal.reflect.serial;

import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectInputValidation;
import java.io.ObjectStreamClass;
import java.io.StreamCorruptedException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The stream that {@code readObject} and {@code readExternal} get. It hands out what a {@link
 * ValueOutput} has listed. The object's saved fields are already loaded.
 */
public final class ValueInput extends ObjectInputStream {
  private final List<?> values;
  private final Map<?, ?> named;
  private final List<ObjectInputValidation> validations;
  private int next;

  /** How much has been read of the array of bytes that is next. */
  private int offset;

  /**
   * @param named what {@code readFields} gives
   * @param validations gains those that the object registers
   */
  public ValueInput(List<?> values, Map<?, ?> named, List<ObjectInputValidation> validations)
      throws IOException {
    this.values = values;
    this.named = named;
    this.validations = validations;
  }

  public void feed(Method readObject, Object target) throws IOException {
    SerialMethods.call(readObject, target, this);
  }

  private <T> T take(Class<T> type) throws IOException {
    Object value = readObjectOverride();
    if (!type.isInstance(value)) {
      throw new StreamCorruptedException(
          "it reads a " + type.getSimpleName() + " that it did not write");
    }
    return type.cast(value);
  }

  @Override
  protected @Nullable Object readObjectOverride() throws IOException {
    if (next == values.size()) {
      throw new EOFException("it reads more than it wrote");
    }
    offset = 0;
    return values.get(next++);
  }

  @Override
  public @Nullable Object readUnshared() throws IOException {
    return readObjectOverride();
  }

  @Override
  public void defaultReadObject() {}

  @Override
  public void registerValidation(ObjectInputValidation validation, int priority) {
    validations.add(validation);
  }

  @Override
  public int read() throws IOException {
    while (next < values.size() && values.get(next) instanceof byte[] bytes) {
      if (offset < bytes.length) {
        int value = bytes[offset++] & 0xFF;
        if (offset == bytes.length) {
          readObjectOverride();
        }
        return value;
      }
      readObjectOverride();
    }
    return next == values.size() ? -1 : take(Byte.class) & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int from, int length) throws IOException {
    int count = 0;
    for (int value; count < length && (value = read()) >= 0; count++) {
      bytes[from + count] = (byte) value;
    }
    return count == 0 && length > 0 ? -1 : count;
  }

  @Override
  public void readFully(byte[] bytes) throws IOException {
    readFully(bytes, 0, bytes.length);
  }

  @Override
  public void readFully(byte[] bytes, int from, int length) throws IOException {
    if (length == 0
        && next < values.size()
        && values.get(next) instanceof byte[] it
        && it.length == 0) {
      next++;
    }
    for (int i = 0; i < length; i++) {
      bytes[from + i] = readByte();
    }
  }

  @Override
  public int skipBytes(int count) throws IOException {
    int skipped = 0;
    while (skipped < count && read() >= 0) {
      skipped++;
    }
    return skipped;
  }

  @Override
  public int available() {
    return values.size() - next;
  }

  @Override
  public void close() {}

  @Override
  public byte readByte() throws IOException {
    return (byte) readUnsignedByte();
  }

  @Override
  public int readUnsignedByte() throws IOException {
    int value = read();
    return value < 0 ? take(Byte.class) : value;
  }

  @Override
  public boolean readBoolean() throws IOException {
    return take(Boolean.class);
  }

  @Override
  public short readShort() throws IOException {
    return take(Short.class);
  }

  @Override
  public int readUnsignedShort() throws IOException {
    return readShort() & 0xFFFF;
  }

  @Override
  public char readChar() throws IOException {
    return take(Character.class);
  }

  @Override
  public int readInt() throws IOException {
    return take(Integer.class);
  }

  @Override
  public long readLong() throws IOException {
    return take(Long.class);
  }

  @Override
  public float readFloat() throws IOException {
    return take(Float.class);
  }

  @Override
  public double readDouble() throws IOException {
    return take(Double.class);
  }

  @Override
  public String readUTF() throws IOException {
    return take(String.class);
  }

  @Override
  public GetField readFields() {
    return new GetField() {
      @Override
      public ObjectStreamClass getObjectStreamClass() {
        throw new UnsupportedOperationException("a save describes no Java class");
      }

      @Override
      public boolean defaulted(String name) {
        return !named.containsKey(name);
      }

      @Override
      public boolean get(String name, boolean absent) {
        return (Boolean) or(name, absent);
      }

      @Override
      public byte get(String name, byte absent) {
        return (Byte) or(name, absent);
      }

      @Override
      public char get(String name, char absent) {
        return (Character) or(name, absent);
      }

      @Override
      public short get(String name, short absent) {
        return (Short) or(name, absent);
      }

      @Override
      public int get(String name, int absent) {
        return (Integer) or(name, absent);
      }

      @Override
      public long get(String name, long absent) {
        return (Long) or(name, absent);
      }

      @Override
      public float get(String name, float absent) {
        return (Float) or(name, absent);
      }

      @Override
      public double get(String name, double absent) {
        return (Double) or(name, absent);
      }

      @Override
      public @Nullable Object get(String name, @Nullable Object absent) {
        return defaulted(name) ? absent : named.get(name);
      }

      private Object or(String name, Object absent) {
        Object value = named.get(name);
        return value == null ? absent : value;
      }
    };
  }
}
