package dev.savegraph.internal.reflect;

import dev.savegraph.internal.codec.Bindings;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.TableColumn;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Checks during a save that a {@code @refilled} field holds the same kind of collection as the
 * constructor puts there, since a load will fill that one. It makes one sample object of each
 * class, unless the class has a factory, which cannot run without a file.
 */
final class RefillCheck {
  private static final String FIX =
      ", so a load would change how it behaves. Give the field the constructor's kind of"
          + " collection, or declare an extern with an adapter";

  private final JavaField field;
  private final int position;

  /** The one value that the constructor leaves in the field; none if a factory takes its place. */
  private final Map<Class<?>, @Nullable Object[]> samples = new ConcurrentHashMap<>();

  RefillCheck(JavaField field, int position) {
    this.field = field;
    this.position = position;
  }

  /** Checks the objects whose rows were the last to be written. */
  void run(@Nullable Object[] owners, int count, TableColumn out, Bindings bindings) {
    Column column = out.children()[position];
    int first = column.rows() - count;
    @Nullable Object[] values = new Object[count];
    field.get(owners, count, values, 0);
    // A block holds objects of one class.
    @Nullable Object[] sample = sample(Objects.requireNonNull(owners[0]), column, first, bindings);
    for (int i = 0; sample.length > 0 && i < count; i++) {
      Object value = values[i];
      String difference = value == null ? null : difference(value, sample[0]);
      if (difference != null) {
        throw new CellFault(column, first + i, "is `@refilled`, but " + difference + FIX);
      }
    }
  }

  private @Nullable String difference(Object value, @Nullable Object own) {
    if (own == null || !CollectionRule.canRefill(own, true) || field.isStatic(own)) {
      return "the constructor leaves it null, unmodifiable or shared";
    } else if (own.getClass() != value.getClass()) {
      String found = value.getClass().getName();
      return "holds a " + found + " where the constructor puts a " + own.getClass().getName();
    }
    return CollectionSettings.agree(value, own)
        ? null
        : "has another comparator or capacity than the constructor gives it";
  }

  private @Nullable Object[] sample(Object owner, Column column, int row, Bindings bindings) {
    @Nullable Object[] sample = samples.get(owner.getClass());
    if (sample == null) {
      sample = new Object[bindings.callbacks().hasFactory(owner.getClass()) ? 0 : 1];
      try {
        if (sample.length > 0) {
          Object blank = Objects.requireNonNull(bindings.modelOf(owner)).binding().create();
          field.get(new Object[] {blank}, 1, sample, 0);
        }
      } catch (RuntimeException e) {
        throw new CellFault(column, row, "could not be refilled, as the constructor threw " + e, e);
      }
      samples.put(owner.getClass(), sample);
    }
    return sample;
  }
}
