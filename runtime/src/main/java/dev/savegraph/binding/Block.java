package dev.savegraph.binding;

/**
 * A few hundred rows of the fields that one class or struct declares, each field named by its
 * position in the schema. The runtime's shared codecs work on blocks wherever no {@link
 * LoopBinding} does.
 *
 * <p>A field of a scalar type is a window on its column: the first row is at {@link #firstRow}. Any
 * other field is in {@link #values}, from index 0.
 */
public final class Block {
  final Object[] arrays;
  private final int firstRow;
  private final int count;

  Block(Object[] arrays, int firstRow, int count) {
    this.arrays = arrays;
    this.firstRow = firstRow;
    this.count = count;
  }

  public int count() {
    return count;
  }

  public int firstRow() {
    return firstRow;
  }

  public Object[] values(int field) {
    return (Object[]) arrays[field];
  }

  public boolean[] booleans(int field) {
    return (boolean[]) arrays[field];
  }

  public char[] chars(int field) {
    return (char[]) arrays[field];
  }

  public byte[] bytes(int field) {
    return (byte[]) arrays[field];
  }

  public short[] shorts(int field) {
    return (short[]) arrays[field];
  }

  public int[] ints(int field) {
    return (int[]) arrays[field];
  }

  public long[] longs(int field) {
    return (long[]) arrays[field];
  }

  public float[] floats(int field) {
    return (float[]) arrays[field];
  }

  public double[] doubles(int field) {
    return (double[]) arrays[field];
  }
}
