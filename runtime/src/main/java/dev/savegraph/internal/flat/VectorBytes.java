package dev.savegraph.internal.flat;

import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.column.VectorColumn;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Copies the elements of vectors to and from the little-endian bytes of one file, in bulk where the
 * widths agree. It keeps views of the two commonest types, since making one takes longer than most
 * copies.
 */
public final class VectorBytes {
  private final byte[] bytes;
  private @Nullable IntBuffer ints;
  private @Nullable FloatBuffer floats;

  public VectorBytes(byte[] bytes) {
    this.bytes = bytes;
  }

  public void put(VectorColumn column, int at) {
    Object array = column.array();
    int rows = column.rows();
    int width = column.element().width();
    if (array instanceof int[] values && width == 4) {
      put(values, rows, at);
    } else if (array instanceof float[] values) {
      floats(at).put(values, 0, rows);
    } else if (array instanceof byte[] values) {
      System.arraycopy(values, 0, bytes, at, rows);
    } else if (array instanceof boolean[] values) {
      putBools(values, rows, bytes, at);
    } else {
      putOthers(array, width, rows, at);
    }
  }

  private void putOthers(Object array, int width, int rows, int at) {
    ByteBuffer out = from(at);
    if (array instanceof long[] values) {
      if (width == 8) {
        out.asLongBuffer().put(values, 0, rows);
      } else {
        putUint32s(values, rows, out);
      }
    } else if (array instanceof double[] values) {
      out.asDoubleBuffer().put(values, 0, rows);
    } else if (array instanceof char[] values) {
      out.asCharBuffer().put(values, 0, rows);
    } else if (array instanceof short[] values) {
      out.asShortBuffer().put(values, 0, rows);
    } else if (width == 2) {
      putUint16s((int[]) array, rows, out);
    } else {
      putUint8s((int[]) array, rows, bytes, at);
    }
  }

  public void put(int[] values, int rows, int at) {
    ints(at).put(values, 0, rows);
  }

  /** A new array of the element's Java type. */
  public Object get(Element element, int rows, int at) {
    Class<?> type = element.javaType();
    if (type == int.class && element.width() == 4) {
      int[] values = new int[rows];
      ints(at).get(values);
      return values;
    } else if (type == float.class) {
      float[] values = new float[rows];
      floats(at).get(values);
      return values;
    } else if (type == byte.class) {
      return Arrays.copyOfRange(bytes, at, at + rows);
    }
    Object array = PrimitiveArrays.create(type, rows);
    getOthers(array, element.width(), at);
    return array;
  }

  private void getOthers(Object array, int width, int at) {
    ByteBuffer in = from(at);
    if (array instanceof boolean[] values) {
      getBools(values, bytes, at);
    } else if (array instanceof long[] values) {
      if (width == 8) {
        in.asLongBuffer().get(values);
      } else {
        getUint32s(values, in);
      }
    } else if (array instanceof double[] values) {
      in.asDoubleBuffer().get(values);
    } else if (array instanceof char[] values) {
      in.asCharBuffer().get(values);
    } else if (array instanceof short[] values) {
      in.asShortBuffer().get(values);
    } else if (width == 2) {
      getUint16s((int[]) array, in);
    } else {
      getUint8s((int[]) array, bytes, at);
    }
  }

  public static void putInt(byte[] bytes, int at, int value) {
    bytes[at] = (byte) value;
    bytes[at + 1] = (byte) (value >> 8);
    bytes[at + 2] = (byte) (value >> 16);
    bytes[at + 3] = (byte) (value >> 24);
  }

  static int getChar(byte[] bytes, int at) {
    return (bytes[at] & 0xFF) | (bytes[at + 1] & 0xFF) << 8;
  }

  static int getInt(byte[] bytes, int at) {
    return (bytes[at] & 0xFF)
        | (bytes[at + 1] & 0xFF) << 8
        | (bytes[at + 2] & 0xFF) << 16
        | bytes[at + 3] << 24;
  }

  /** A buffer whose position is at this byte. */
  public ByteBuffer from(int at) {
    return ByteBuffer.wrap(bytes, at, bytes.length - at).order(ByteOrder.LITTLE_ENDIAN);
  }

  // Another writer may not have aligned a vector. Android has position(int) only on Buffer.

  private IntBuffer ints(int at) {
    if (at % 4 != 0) {
      return from(at).asIntBuffer();
    }
    ints = ints == null ? from(0).asIntBuffer() : ints;
    ((Buffer) ints).position(at / 4);
    return ints;
  }

  private FloatBuffer floats(int at) {
    if (at % 4 != 0) {
      return from(at).asFloatBuffer();
    }
    floats = floats == null ? from(0).asFloatBuffer() : floats;
    ((Buffer) floats).position(at / 4);
    return floats;
  }

  private static void putBools(boolean[] values, int rows, byte[] out, int at) {
    for (int i = 0; i < rows; i++) {
      out[at + i] = (byte) (values[i] ? 1 : 0);
    }
  }

  private static void putUint8s(int[] values, int rows, byte[] out, int at) {
    for (int i = 0; i < rows; i++) {
      out[at + i] = (byte) values[i];
    }
  }

  private static void putUint16s(int[] values, int rows, ByteBuffer out) {
    for (int i = 0, at = out.position(); i < rows; i++) {
      out.putChar(at + 2 * i, (char) values[i]);
    }
  }

  private static void putUint32s(long[] values, int rows, ByteBuffer out) {
    for (int i = 0, at = out.position(); i < rows; i++) {
      out.putInt(at + 4 * i, (int) values[i]);
    }
  }

  private static void getBools(boolean[] values, byte[] in, int at) {
    int bits = 0;
    for (int i = 0; i < values.length; i++) {
      bits |= in[at + i];
      values[i] = (in[at + i] & 1) != 0;
    }
    if ((bits & ~1) != 0) {
      throw FlatReader.damaged("a bool is neither 0 nor 1");
    }
  }

  private static void getUint8s(int[] values, byte[] in, int at) {
    for (int i = 0; i < values.length; i++) {
      values[i] = in[at + i] & 0xFF;
    }
  }

  private static void getUint16s(int[] values, ByteBuffer in) {
    for (int i = 0, at = in.position(); i < values.length; i++) {
      values[i] = in.getChar(at + 2 * i);
    }
  }

  private static void getUint32s(long[] values, ByteBuffer in) {
    for (int i = 0, at = in.position(); i < values.length; i++) {
      values[i] = in.getInt(at + 4 * i) & 0xFFFFFFFFL;
    }
  }
}
