package dev.savegraph.internal.extern;

import java.lang.ref.WeakReference;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's values that can change and need no adapter. One that a constructor made is refilled.
 */
@SuppressWarnings({"JdkObsolete", "UnnecessaryStringBuilder"}) // The application chose them.
enum MutableAdapter implements ExternAdapter {
  BITS(BitSet.class, "bytes"),
  RANDOM(Random.class, "bytes"),
  ATOMIC_BOOLEAN(AtomicBoolean.class, "bool"),
  ATOMIC_INTEGER(AtomicInteger.class, "int32"),
  ATOMIC_LONG(AtomicLong.class, "int64"),
  ATOMIC_INTEGERS(AtomicIntegerArray.class, "array<int32>"),
  ATOMIC_LONGS(AtomicLongArray.class, "array<int64>"),
  ATOMIC_REFERENCE(AtomicReference.class, "list<T>"),
  WEAK_REFERENCE(WeakReference.class, "list<T>"),
  ENTRY(AbstractMap.SimpleEntry.class, "list<any?>"),
  IMMUTABLE_ENTRY(AbstractMap.SimpleImmutableEntry.class, "list<any?>"),
  LONG_ADDER(LongAdder.class, "int64"),
  DOUBLE_ADDER(DoubleAdder.class, "float64"),
  BUILDER(StringBuilder.class, "string"),
  BUFFER(StringBuffer.class, "string"),
  /** A plain object serves as a lock or a token, and has only its identity. */
  TOKEN(Object.class, "string"),
  /** A lock is stored as whether it is fair. It loads free, as no thread of the load holds it. */
  LOCK(ReentrantLock.class, "bool"),
  READ_WRITE_LOCK(ReentrantReadWriteLock.class, "bool");

  final Class<?> javaClass;
  final String storedAs;

  MutableAdapter(Class<?> javaClass, String storedAs) {
    this.javaClass = javaClass;
    this.storedAs = storedAs;
  }

  @Override
  public Object toStored(Object value) {
    if (value.getClass() != javaClass && this != IMMUTABLE_ENTRY) {
      throw new IllegalArgumentException(
          "a " + value.getClass().getName() + " needs an adapter of your own");
    }
    return switch (this) {
      case BITS -> ((BitSet) value).toByteArray();
      case RANDOM -> RandomState.of((Random) value);
      case ATOMIC_BOOLEAN -> ((AtomicBoolean) value).get();
      case ATOMIC_INTEGER -> ((AtomicInteger) value).get();
      case ATOMIC_LONG, LONG_ADDER -> ((Number) value).longValue();
      case DOUBLE_ADDER -> ((DoubleAdder) value).sum();
      case ATOMIC_INTEGERS -> toArray((AtomicIntegerArray) value);
      case ATOMIC_LONGS -> toArray((AtomicLongArray) value);
      case ATOMIC_REFERENCE -> StandardAdapter.listOf(((AtomicReference<?>) value).get());
      case WEAK_REFERENCE -> StandardAdapter.listOf(((WeakReference<?>) value).get());
      case BUILDER, BUFFER -> value.toString();
      case ENTRY, IMMUTABLE_ENTRY ->
          new ArrayList<>(
              Arrays.asList(
                  ((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue()));
      case TOKEN -> "";
      case LOCK -> ((ReentrantLock) value).isFair();
      case READ_WRITE_LOCK -> ((ReentrantReadWriteLock) value).isFair();
    };
  }

  @Override
  public Object fromStored(Object stored) {
    return switch (this) {
      case BITS -> BitSet.valueOf((byte[]) stored);
      case RANDOM -> RandomState.restore((byte[]) stored);
      case ATOMIC_BOOLEAN -> new AtomicBoolean((Boolean) stored);
      case ATOMIC_INTEGER -> new AtomicInteger((Integer) stored);
      case ATOMIC_LONG -> new AtomicLong((Long) stored);
      case ATOMIC_INTEGERS -> new AtomicIntegerArray((int[]) stored);
      case ATOMIC_LONGS -> new AtomicLongArray((long[]) stored);
      case ATOMIC_REFERENCE -> new AtomicReference<>(StandardAdapter.onlyItem(stored));
      case WEAK_REFERENCE -> new WeakReference<>(StandardAdapter.onlyItem(stored));
      case LONG_ADDER -> set(new LongAdder(), (Long) stored);
      case DOUBLE_ADDER -> set(new DoubleAdder(), (Double) stored);
      case BUILDER -> new StringBuilder((String) stored);
      case BUFFER -> new StringBuffer((String) stored);
      case ENTRY ->
          new AbstractMap.SimpleEntry<>(((List<?>) stored).get(0), ((List<?>) stored).get(1));
      case IMMUTABLE_ENTRY ->
          new AbstractMap.SimpleImmutableEntry<>(
              ((List<?>) stored).get(0), ((List<?>) stored).get(1));
      case TOKEN -> new Object();
      case LOCK -> new ReentrantLock((Boolean) stored);
      case READ_WRITE_LOCK -> new ReentrantReadWriteLock((Boolean) stored);
    };
  }

  @Override
  @SuppressWarnings("unchecked") // The schema says what the reference holds.
  public boolean copyInto(Object own, Object loaded) {
    if (own.getClass() != javaClass) {
      return false;
    }
    switch (this) {
      case BITS -> {
        ((BitSet) own).clear();
        ((BitSet) own).or((BitSet) loaded);
      }
      case RANDOM -> {
        RandomState.reseed((Random) own, (Random) loaded);
        return RandomState.agree((Random) own, (Random) loaded);
      }
      case ATOMIC_BOOLEAN -> ((AtomicBoolean) own).set(((AtomicBoolean) loaded).get());
      case ATOMIC_INTEGER -> ((AtomicInteger) own).set(((AtomicInteger) loaded).get());
      case ATOMIC_LONG -> ((AtomicLong) own).set(((AtomicLong) loaded).get());
      case ATOMIC_REFERENCE -> {
        ((AtomicReference<@Nullable Object>) own).set(((AtomicReference<?>) loaded).get());
        return true;
      }
      case ATOMIC_INTEGERS -> {
        AtomicIntegerArray from = (AtomicIntegerArray) loaded;
        for (int i = 0; i < Math.min(from.length(), ((AtomicIntegerArray) own).length()); i++) {
          ((AtomicIntegerArray) own).set(i, from.get(i));
        }
      }
      case ATOMIC_LONGS -> {
        AtomicLongArray from = (AtomicLongArray) loaded;
        for (int i = 0; i < Math.min(from.length(), ((AtomicLongArray) own).length()); i++) {
          ((AtomicLongArray) own).set(i, from.get(i));
        }
      }
      case LONG_ADDER -> set((LongAdder) own, ((LongAdder) loaded).sum());
      case DOUBLE_ADDER -> set((DoubleAdder) own, ((DoubleAdder) loaded).sum());
      case BUILDER -> ((StringBuilder) own).replace(0, Integer.MAX_VALUE, loaded.toString());
      case BUFFER -> ((StringBuffer) own).replace(0, Integer.MAX_VALUE, loaded.toString());
      case WEAK_REFERENCE -> {
        return ((WeakReference<?>) own).get() == ((WeakReference<?>) loaded).get();
      }
      case ENTRY, IMMUTABLE_ENTRY -> {
        return false;
      }
      case TOKEN, LOCK, READ_WRITE_LOCK -> {}
    }
    return Objects.deepEquals(toStored(own), toStored(loaded));
  }

  private static LongAdder set(LongAdder adder, long sum) {
    adder.reset();
    adder.add(sum);
    return adder;
  }

  private static DoubleAdder set(DoubleAdder adder, double sum) {
    adder.reset();
    adder.add(sum);
    return adder;
  }

  private static int[] toArray(AtomicIntegerArray atomic) {
    int[] items = new int[atomic.length()];
    for (int i = 0; i < items.length; i++) {
      items[i] = atomic.get(i);
    }
    return items;
  }

  private static long[] toArray(AtomicLongArray atomic) {
    long[] items = new long[atomic.length()];
    for (int i = 0; i < items.length; i++) {
      items[i] = atomic.get(i);
    }
    return items;
  }
}
