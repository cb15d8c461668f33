package dev.savegraph.binding;

/**
 * The columns of the fields that one class declares. They are numbered from 0 in the order of the
 * fields. A struct has the columns of its own fields in turn. A collection has one for the ends of
 * its rows, followed by those of its items, or of its keys and its values.
 */
public abstract class Columns {
  Columns() {}

  /** The array of a column, which may be longer than its rows. */
  protected abstract Object array(int column);

  public final boolean[] booleans(int column) {
    return (boolean[]) array(column);
  }

  public final char[] chars(int column) {
    return (char[]) array(column);
  }

  public final byte[] bytes(int column) {
    return (byte[]) array(column);
  }

  public final short[] shorts(int column) {
    return (short[]) array(column);
  }

  public final int[] ints(int column) {
    return (int[]) array(column);
  }

  public final long[] longs(int column) {
    return (long[]) array(column);
  }

  public final float[] floats(int column) {
    return (float[]) array(column);
  }

  public final double[] doubles(int column) {
    return (double[]) array(column);
  }
}
