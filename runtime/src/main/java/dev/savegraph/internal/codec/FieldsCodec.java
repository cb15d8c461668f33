package dev.savegraph.internal.codec;

import dev.savegraph.binding.Block;
import dev.savegraph.binding.FieldsBinding;
import dev.savegraph.binding.LoopBinding;
import dev.savegraph.internal.access.BindingAccess;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.prefetch.Prefetch;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The fields that one class or struct declares: joins its binding to the codecs of the fields. */
public class FieldsCodec {
  public final Composite type;
  public final Layout.Table layout;

  /** Null for a box, whose one field is the value itself. */
  private final @Nullable FieldsBinding binding;

  /** Null for a scalar field, which the binding moves by itself. */
  private final @Nullable Codec[] codecs;

  /** The codecs of the fields that are loaded into the object's own collection. */
  private final @Nullable CollectionCodec[] inPlace;

  /** Null unless the binding has generated loops. */
  public final @Nullable LoopPlan loops;

  private final CodecFactory factory;
  private int borrowed;
  private volatile boolean hasCodecs;

  protected FieldsCodec(
      Composite type, @Nullable FieldsBinding binding, CodecFactory factory, Layout.Table layout) {
    this.type = type;
    this.binding = binding;
    this.layout = layout;
    codecs = new Codec[type.fields().size()];
    inPlace = new CollectionCodec[codecs.length];
    this.factory = factory;
    loops = binding instanceof LoopBinding own ? new LoopPlan(own, layout, factory) : null;
    if (loops == null) {
      makeCodecs();
    }
  }

  /** For a subclass that leaves all fields to other codecs. */
  FieldsCodec(Composite type, CodecFactory factory, Layout.Table layout) {
    this.type = type;
    this.layout = layout;
    this.factory = factory;
    binding = null;
    loops = null;
    codecs = new Codec[0];
    inPlace = new CollectionCodec[0];
    hasCodecs = true;
  }

  /**
   * Makes the codecs of the fields. A class with loops seldom needs them, and loading their classes
   * would delay a first call. Only the caller's thread may do this, as it may initialise classes.
   */
  public final void requireCodecs() {
    if (!hasCodecs) {
      synchronized (factory) {
        if (!hasCodecs) {
          makeCodecs();
        }
      }
    }
  }

  private void makeCodecs() {
    int boxed = 0;
    for (int i = 0; i < codecs.length; i++) {
      Type declared = type.fields().get(i).declaredType();
      if (binding == null || !(declared instanceof Type.Scalar)) {
        codecs[i] = factory.field(declared, i, binding);
        boxed++;
      }
      if (type instanceof ClassDef && codecs[i] instanceof CollectionCodec collection) {
        inPlace[i] = collection;
      }
    }
    borrowed = boxed;
    hasCodecs = true;
  }

  /** Whether a load may change the content of the collection that this field holds. */
  public boolean isLoadedInPlace(int field) {
    requireCodecs();
    return inPlace[field] != null;
  }

  /** Whether objects of this class are made with their fields, as records are. */
  public boolean constructs() {
    return binding == null;
  }

  /** Adds a row for each value. {@code expected} rows, these included, are known to be coming. */
  @SuppressWarnings("NullAway") // The first count values are not null.
  public void write(
      @Nullable Object[] values, int count, int expected, TableColumn out, WriteContext context) {
    requireCodecs();
    Column[] columns = out.children();
    if (binding == null) {
      codecs[0].write(values, count, columns[0], context);
      return;
    }
    Object[] arrays = new Object[columns.length];
    int firstRow = 0;
    for (int i = 0; i < columns.length; i++) {
      if (expected > count) {
        columns[i].reserveRows(expected);
      }
      if (codecs[i] == null) {
        VectorColumn vector = (VectorColumn) columns[i];
        firstRow = vector.grow(count);
        arrays[i] = vector.array();
      } else {
        arrays[i] = context.scratch.borrow(count);
      }
    }
    binding.save(values, BindingAccess.get().newBlock(arrays, firstRow, count));
    for (int i = 0; i < columns.length; i++) {
      if (codecs[i] != null) {
        codecs[i].write((Object[]) arrays[i], count, columns[i], context);
      }
    }
    context.scratch.release(borrowed);
  }

  /** Gives objects the rows from {@code from}; for a struct or a box, makes the values. */
  @SuppressWarnings("NullAway") // A class's binding gets objects, and a struct's makes them.
  public void read(
      Column[] columns, int from, int count, @Nullable Object[] values, ReadContext context) {
    if (binding == null) {
      codecs[0].read(columns[0], from, count, values, context);
      return;
    }
    requireCodecs();
    Object[] arrays = readFields(null, columns, from, count, values, context);
    binding.load(values, BindingAccess.get().newBlock(arrays, from, count));
    for (int i = 0; i < columns.length; i++) {
      if (inPlace[i] != null) {
        inPlace[i].fill(columns[i], from, count, (Object[]) arrays[i], context);
      }
    }
    context.scratch.release(borrowed);
  }

  /** Of the values of a field that is loaded in place, those that a failed load must refill. */
  public @Nullable Object[] filledInPlace(int field, @Nullable Object[] values) {
    return values;
  }

  /** The codec of the fields that no add-on has added. */
  public FieldsCodec withoutAddOns() {
    return this;
  }

  /** The columns of those fields, among all. */
  public Column[] withoutAddOns(Column[] columns) {
    return columns;
  }

  /** As {@link #read}, for the other fields. */
  public void readAddOns(
      Column[] columns, int from, int count, @Nullable Object[] objects, ReadContext context) {}

  /**
   * The arrays for a {@link Block}: the column of each scalar field, and for each other field a
   * block that is borrowed from the context.
   *
   * @param wanted which fields get an array, or null for all
   */
  protected final Object[] readFields(
      boolean @Nullable [] wanted,
      Column[] columns,
      int from,
      int count,
      @Nullable Object[] owners,
      ReadContext context) {
    Object[] arrays = new Object[columns.length];
    for (int i = 0; i < columns.length; i++) {
      if (wanted != null && !wanted[i]) {
        continue;
      }
      if (codecs[i] == null) {
        arrays[i] = ((VectorColumn) columns[i]).array();
      } else {
        Object[] block = context.scratch.borrow(count);
        arrays[i] = block;
        readField(i, columns[i], from, count, owners, block, context);
      }
    }
    return arrays;
  }

  /** Puts into {@code block} the values that a field of {@code owners} is to be given. */
  protected void readField(
      int field,
      Column in,
      int from,
      int count,
      @Nullable Object[] owners,
      @Nullable Object[] block,
      ReadContext context) {
    if (inPlace[field] == null) {
      readValues(Objects.requireNonNull(codecs[field]), in, from, count, block, context);
    }
  }

  /** The binding's casts will look at each target of a reference, so those are prefetched. */
  protected static void readValues(
      Codec codec, Column in, int from, int count, @Nullable Object[] block, ReadContext context) {
    codec.read(in, from, count, block, context);
    if (codec instanceof ReferenceCodec) {
      context.prefetched += Prefetch.objects(block, count);
    }
  }

  /** Null for a scalar field of a class or struct. */
  public @Nullable Codec codec(int field) {
    requireCodecs();
    return codecs[field];
  }

  /** The fields of objects or structs as they are, in a new array for each field. */
  public Object[] copy(Object[] values) {
    requireCodecs();
    Object[] arrays = new Object[codecs.length];
    for (int i = 0; i < arrays.length; i++) {
      arrays[i] =
          codecs[i] == null
              ? PrimitiveArrays.create(element(i).javaType(), values.length)
              : new Object[values.length];
    }
    Objects.requireNonNull(binding)
        .save(values, BindingAccess.get().newBlock(arrays, 0, values.length));
    return arrays;
  }

  /** Puts back a {@link #copy}, but for the content of the collections that are loaded in place. */
  public void restore(Object[] objects, Block copy) {
    Objects.requireNonNull(binding).load(objects, copy);
  }

  /**
   * The key in a row of a {@link #copy}, as it is stored: a {@link Long}, a {@link String} or null.
   */
  public @Nullable Object key(Object[] arrays, int field, int row) {
    requireCodecs();
    Codec codec = codecs[field];
    if (codec == null) {
      return PrimitiveArrays.getLong(arrays[field], row);
    }
    Object value = ((Object[]) arrays[field])[row];
    Object stored = value == null ? null : codec.storedKey(value);
    return stored instanceof Number number ? (Object) number.longValue() : stored;
  }

  /** The key field of each of some objects, as {@link #key} gives it. */
  public @Nullable Object[] keys(Object[] objects, int field) {
    Object[] arrays = copy(objects);
    @Nullable Object[] keys = new Object[objects.length];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = key(arrays, field, i);
    }
    return keys;
  }

  private Element element(int field) {
    return ((Layout.Vector) layout.children().get(field).layout()).element();
  }
}
