package dev.savegraph.internal.file;

import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.column.VectorColumn;
import java.nio.ByteBuffer;

/** Copies a vector's elements to and from little-endian bytes, in bulk where the widths agree. */
@SuppressWarnings("ByteBufferBackingArray") // start() adds the offset.
final class VectorBytes {
  private VectorBytes() {}

  static void put(VectorColumn column, ByteBuffer out) {
    Object array = column.array();
    int rows = column.rows();
    switch (column.element()) {
      case INT8, OCTET -> out.put((byte[]) array, 0, rows);
      case CHAR, ENUM -> out.asCharBuffer().put((char[]) array, 0, rows);
      case INT16 -> out.asShortBuffer().put((short[]) array, 0, rows);
      case INT32, STRING, ID, END -> out.asIntBuffer().put((int[]) array, 0, rows);
      case INT64, UINT64 -> out.asLongBuffer().put((long[]) array, 0, rows);
      case FLOAT32 -> out.asFloatBuffer().put((float[]) array, 0, rows);
      case FLOAT64 -> out.asDoubleBuffer().put((double[]) array, 0, rows);
      case BOOL -> putBools((boolean[]) array, rows, out.array(), start(out));
      case UINT8 -> putUint8s((int[]) array, rows, out.array(), start(out));
      case UINT16 -> putUint16s((int[]) array, rows, out);
      case UINT32 -> putUint32s((long[]) array, rows, out);
    }
  }

  static VectorColumn get(Layout.Vector layout, int rows, ByteBuffer in) {
    Element element = layout.element();
    Object array = PrimitiveArrays.create(element.javaType(), rows);
    switch (element) {
      case INT8, OCTET -> in.get((byte[]) array);
      case CHAR, ENUM -> in.asCharBuffer().get((char[]) array);
      case INT16 -> in.asShortBuffer().get((short[]) array);
      case INT32, STRING, ID, END -> in.asIntBuffer().get((int[]) array);
      case INT64, UINT64 -> in.asLongBuffer().get((long[]) array);
      case FLOAT32 -> in.asFloatBuffer().get((float[]) array);
      case FLOAT64 -> in.asDoubleBuffer().get((double[]) array);
      case BOOL -> getBools((boolean[]) array, in.array(), start(in));
      case UINT8 -> getUint8s((int[]) array, in.array(), start(in));
      case UINT16 -> getUint16s((int[]) array, in);
      case UINT32 -> getUint32s((long[]) array, in);
    }
    return new VectorColumn(layout, array, rows);
  }

  private static int start(ByteBuffer buffer) {
    return buffer.arrayOffset() + buffer.position();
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
      throw Seal.damaged("a bool is neither 0 nor 1");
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
