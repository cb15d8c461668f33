package dev.savegraph;

import static java.util.Objects.requireNonNull;

import dev.savegraph.internal.extern.ExternAdapter;
import dev.savegraph.internal.extern.LibraryHashTables;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns the values of an {@code extern} type into the type on its right, and back. It never sees or
 * returns null, and what it throws is reported with the path to the value.
 *
 * @param <T> the existing Java type
 * @param <S> the Java type of what is stored, boxed if it is a scalar
 * @see SaveFormat#withAdapter
 */
public final class Adapter<T, S> {
  private final Function<? super T, ? extends S> toStored;
  private final @Nullable Function<? super S, ? extends T> fromStored;
  private final @Nullable Supplier<? extends T> create;
  private final @Nullable BiConsumer<? super T, ? super S> fill;

  private final boolean isBuilt;

  private Adapter(
      boolean isBuilt,
      Function<? super T, ? extends S> toStored,
      @Nullable Function<? super S, ? extends T> fromStored,
      @Nullable Supplier<? extends T> create,
      @Nullable BiConsumer<? super T, ? super S> fill) {
    this.isBuilt = isBuilt;
    this.toStored = requireNonNull(toStored);
    this.fromStored = fromStored;
    this.create = create;
    this.fill = fill;
  }

  /**
   * For values and assets. Objects in the stored value may not have their fields yet when {@code
   * fromStored} gets it.
   */
  public static <T, S> Adapter<T, S> of(Function<T, S> toStored, Function<S, T> fromStored) {
    return new Adapter<>(false, toStored, requireNonNull(fromStored), null, null);
  }

  /**
   * For immutable values that hold objects, such as a set that hashes them. A load calls {@code
   * build} when the objects in the stored value have their fields.
   */
  public static <T, S> Adapter<T, S> built(Function<T, S> toStored, Function<S, T> build) {
    return new Adapter<>(true, toStored, requireNonNull(build), null, null);
  }

  /**
   * For containers, and for objects that are stored as a class. A load creates the value empty, so
   * that others can refer to it, and fills it once the objects in the stored value are loaded.
   */
  public static <T, S> Adapter<T, S> filled(
      Function<T, S> toStored, Supplier<T> create, BiConsumer<T, S> fill) {
    return new Adapter<>(false, toStored, null, requireNonNull(create), requireNonNull(fill));
  }

  /**
   * For a container that is stored as a list or, if it hashes or compares its items, as a set. It
   * is {@link #filled} item by item.
   */
  public static <E, T extends Iterable<E>> Adapter<T, Collection<E>> ofItems(
      Supplier<T> create, BiConsumer<T, E> add) {
    requireNonNull(add);
    return filled(Adapter::toList, create, (all, items) -> items.forEach(e -> add.accept(all, e)));
  }

  private static <E> Collection<E> toList(Iterable<E> container) {
    List<E> items = new ArrayList<>();
    for (E item : container) {
      items.add(item);
    }
    return items;
  }

  @SuppressWarnings("unchecked") // A wrong type fails inside the adapter, and gets a path.
  ExternAdapter erased() {
    return new ExternAdapter() {
      @Override
      public @Nullable Object toStored(Object value) {
        return toStored.apply((T) value);
      }

      @Override
      public @Nullable Object fromStored(Object stored) {
        return requireNonNull(fromStored).apply((S) stored);
      }

      @Override
      public boolean isBuilt() {
        return isBuilt;
      }

      @Override
      public boolean isFilled() {
        return fill != null;
      }

      @Override
      public @Nullable Object create() {
        return requireNonNull(create).get();
      }

      @Override
      public void fill(Object value, Object stored) {
        requireNonNull(fill).accept((T) value, (S) stored);
      }

      @Override
      public @Nullable LibraryHashTables hashTables() {
        return create instanceof LibraryHashTables tables ? tables : null;
      }
    };
  }
}
