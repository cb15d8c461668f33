package dev.savegraph.internal.reflect.load;

import dev.savegraph.internal.extern.ExternAdapter;
import dev.savegraph.internal.extern.JdkValues;
import dev.savegraph.internal.reflect.bind.ExistingClass;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.jdk.CollectionKind;
import dev.savegraph.internal.reflect.jdk.Items;
import dev.savegraph.internal.reflect.jdk.RandomSubclass;
import dev.savegraph.internal.reflect.jdk.SuperCalls;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * What the constants of a load held before it gave them their saved state. The program goes on
 * using them after a load that fails, so {@link #run} then puts that back.
 */
final class ConstantBackup implements Runnable {
  private final List<Runnable> fields = new ArrayList<>();
  private final List<Runnable> contents = new ArrayList<>();

  /** Keeps the fields of an object, and what lies in the unsaved ones, which its own code fills. */
  void keepObject(Object object, ExistingClass type) {
    for (Field field : Reflection.instanceFields(object.getClass(), null)) {
      if (!Reflection.isFromJdk(field.getDeclaringClass()) && Reflection.open(field)) {
        Object value = Reflection.valueOf(field, object);
        fields.add(
            () -> {
              if (!Items.isSame(value, Reflection.valueOf(field, object))) {
                Reflection.assign(field, object, value);
              }
            });
        if (value != null
            && (value.getClass().isArray() || CollectionKind.of(value) != null)
            && type.unsaved.contains(field)
            && type.serialization(type.javaClass) != null) {
          keepContent(value);
        }
      }
    }
    if (type.items != null) {
      keepContent(object);
    } else if (object instanceof Random random && type.serialization(type.javaClass) != null) {
      try {
        long seed = RandomSubclass.seedOf(random);
        fields.add(0, () -> RandomSubclass.reseed(random, seed));
      } catch (IllegalArgumentException e) {
        // It has a waiting Gaussian, which no call can put back.
      }
    }
  }

  /** Keeps the items of an array or collection, or the state of one of the JDK's values. */
  void keepContent(Object value) {
    JdkValues.Entry standard = JdkValues.ofValue(value.getClass());
    if (value.getClass().isArray()) {
      int length = Array.getLength(value);
      Object copy = Array.newInstance(value.getClass().getComponentType(), length);
      System.arraycopy(value, 0, copy, 0, length);
      fields.add(() -> System.arraycopy(copy, 0, value, 0, length));
    } else if (Items.isContainer(value)) {
      @Nullable Object[] parts = Items.parts(value);
      contents.add(() -> refill(value, parts));
    } else if (standard != null && !standard.adapter().isImmutable()) {
      ExternAdapter adapter = standard.adapter();
      Object copy =
          Objects.requireNonNull(
              adapter.fromStored(Objects.requireNonNull(adapter.toStored(value))));
      fields.add(() -> adapter.copyInto(value, copy));
    }
  }

  private static void refill(Object container, @Nullable Object[] parts) {
    if (!Items.areSame(parts, Items.parts(container))) {
      Object sink = SuperCalls.of(container);
      Items.keys(sink).clear();
      for (int i = 0, stride = container instanceof Map ? 2 : 1; i < parts.length; i += stride) {
        Items.add(sink, parts[i], parts[i + stride - 1]);
      }
    }
  }

  /** Collections come last, as the hashes of their keys may read any field. */
  @Override
  public void run() {
    runAll(fields);
    runAll(contents);
  }

  private static void runAll(List<Runnable> steps) {
    for (Runnable step : steps) {
      try {
        step.run();
      } catch (RuntimeException e) {
        // This follows a failure, which it must not hide, so it does what it can.
      }
    }
  }
}
