package dev.savegraph.internal.flat;

import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.column.VectorColumn;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Copies the elements of vectors to and from the little-endian bytes of one file, in bulk where the
 * widths agree. It keeps a view of each type, since making one takes longer than most copies.
 */
public final class VectorBytes {
  private final byte[] bytes;
  private @Nullable CharBuffer chars;
  private @Nullable ShortBuffer shorts;
  private @Nullable IntBuffer ints;
  private @Nullable LongBuffer longs;
  private @Nullable FloatBuffer floats;
  private @Nullable DoubleBuffer doubles;

  public VectorBytes(byte[] bytes) {
    this.bytes = bytes;
  }

  public void put(VectorColumn column, int at) {
    Object array = column.array();
    int rows = column.rows();
    switch (column.element()) {
      case INT8, OCTET -> System.arraycopy((byte[]) array, 0, bytes, at, rows);
      case CHAR, ENUM -> chars(at).put((char[]) array, 0, rows);
      case INT16 -> shorts(at).put((short[]) array, 0, rows);
      case INT32, STRING, ID, END -> ints(at).put((int[]) array, 0, rows);
      case INT64, UINT64 -> longs(at).put((long[]) array, 0, rows);
      case FLOAT32 -> floats(at).put((float[]) array, 0, rows);
      case FLOAT64 -> doubles(at).put((double[]) array, 0, rows);
      case BOOL -> putBools((boolean[]) array, rows, bytes, at);
      case UINT8 -> putUint8s((int[]) array, rows, bytes, at);
      case UINT16 -> putUint16s((int[]) array, rows, from(at));
      case UINT32 -> putUint32s((long[]) array, rows, from(at));
    }
  }

  public void put(int[] values, int at) {
    ints(at).put(values);
  }

  public VectorColumn get(Layout.Vector layout, int rows, int at) {
    Element element = layout.element();
    Object array = PrimitiveArrays.create(element.javaType(), rows);
    switch (element) {
      case INT8, OCTET -> System.arraycopy(bytes, at, (byte[]) array, 0, rows);
      case CHAR, ENUM -> chars(at).get((char[]) array);
      case INT16 -> shorts(at).get((short[]) array);
      case INT32, STRING, ID, END -> ints(at).get((int[]) array);
      case INT64, UINT64 -> longs(at).get((long[]) array);
      case FLOAT32 -> floats(at).get((float[]) array);
      case FLOAT64 -> doubles(at).get((double[]) array);
      case BOOL -> getBools((boolean[]) array, bytes, at);
      case UINT8 -> getUint8s((int[]) array, bytes, at);
      case UINT16 -> getUint16s((int[]) array, from(at));
      case UINT32 -> getUint32s((long[]) array, from(at));
    }
    return new VectorColumn(layout, array, rows);
  }

  /** A buffer whose position is at this byte. */
  public ByteBuffer from(int at) {
    return ByteBuffer.wrap(bytes, at, bytes.length - at).order(ByteOrder.LITTLE_ENDIAN);
  }

  // Another writer may not have aligned a vector. Android has position(int) only on Buffer.

  private CharBuffer chars(int at) {
    if (at % 2 != 0) {
      return from(at).asCharBuffer();
    }
    chars = chars == null ? from(0).asCharBuffer() : chars;
    ((Buffer) chars).position(at / 2);
    return chars;
  }

  private ShortBuffer shorts(int at) {
    if (at % 2 != 0) {
      return from(at).asShortBuffer();
    }
    shorts = shorts == null ? from(0).asShortBuffer() : shorts;
    ((Buffer) shorts).position(at / 2);
    return shorts;
  }

  private IntBuffer ints(int at) {
    if (at % 4 != 0) {
      return from(at).asIntBuffer();
    }
    ints = ints == null ? from(0).asIntBuffer() : ints;
    ((Buffer) ints).position(at / 4);
    return ints;
  }

  private LongBuffer longs(int at) {
    if (at % 8 != 0) {
      return from(at).asLongBuffer();
    }
    longs = longs == null ? from(0).asLongBuffer() : longs;
    ((Buffer) longs).position(at / 8);
    return longs;
  }

  private FloatBuffer floats(int at) {
    if (at % 4 != 0) {
      return from(at).asFloatBuffer();
    }
    floats = floats == null ? from(0).asFloatBuffer() : floats;
    ((Buffer) floats).position(at / 4);
    return floats;
  }

  private DoubleBuffer doubles(int at) {
    if (at % 8 != 0) {
      return from(at).asDoubleBuffer();
    }
    doubles = doubles == null ? from(0).asDoubleBuffer() : doubles;
    ((Buffer) doubles).position(at / 8);
    return doubles;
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
