package dev.savegraph.internal.column;

import java.util.Arrays;

/** Arrays of any primitive type. {@code reflect.Array} does the same through slow native calls. */
public final class PrimitiveArrays {
  private PrimitiveArrays() {}

  public static Object create(Class<?> component, int length) {
    if (component == int.class) {
      return new int[length];
    } else if (component == float.class) {
      return new float[length];
    } else if (component == byte.class) {
      return new byte[length];
    } else if (component == long.class) {
      return new long[length];
    } else if (component == double.class) {
      return new double[length];
    } else if (component == boolean.class) {
      return new boolean[length];
    }
    return component == char.class ? new char[length] : new short[length];
  }

  /** A new array with a part of another. The JIT does not clear such a copy first. */
  public static Object copyOfRange(Object array, int from, int to) {
    if (array instanceof int[] values) {
      return Arrays.copyOfRange(values, from, to);
    } else if (array instanceof float[] values) {
      return Arrays.copyOfRange(values, from, to);
    } else if (array instanceof byte[] values) {
      return Arrays.copyOfRange(values, from, to);
    }
    Object copy = create(array.getClass().getComponentType(), to - from);
    System.arraycopy(array, from, copy, 0, to - from);
    return copy;
  }

  /** The zero of a primitive type, boxed. */
  public static Object zero(Class<?> component) {
    return get(create(component, 1), 0);
  }

  public static Object get(Object array, int index) {
    if (array instanceof int[] values) {
      return values[index];
    } else if (array instanceof long[] values) {
      return values[index];
    } else if (array instanceof float[] values) {
      return values[index];
    } else if (array instanceof double[] values) {
      return values[index];
    } else if (array instanceof boolean[] values) {
      return values[index];
    } else if (array instanceof byte[] values) {
      return values[index];
    } else if (array instanceof short[] values) {
      return values[index];
    }
    return ((char[]) array)[index];
  }

  /** Stores a boxed value, which must be of exactly the array's type. */
  public static void set(Object array, int index, Object value) {
    if (array instanceof int[] values) {
      values[index] = (Integer) value;
    } else if (array instanceof long[] values) {
      values[index] = (Long) value;
    } else if (array instanceof float[] values) {
      values[index] = (Float) value;
    } else if (array instanceof double[] values) {
      values[index] = (Double) value;
    } else if (array instanceof boolean[] values) {
      values[index] = (Boolean) value;
    } else if (array instanceof byte[] values) {
      values[index] = (Byte) value;
    } else if (array instanceof short[] values) {
      values[index] = (Short) value;
    } else {
      ((char[]) array)[index] = (Character) value;
    }
  }

  /** An item of an array of integers, widened. */
  public static long getLong(Object array, int index) {
    if (array instanceof int[] values) {
      return values[index];
    } else if (array instanceof long[] values) {
      return values[index];
    }
    return array instanceof short[] values ? values[index] : ((byte[]) array)[index];
  }
}
