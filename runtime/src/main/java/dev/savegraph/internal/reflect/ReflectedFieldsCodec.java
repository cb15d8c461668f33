package dev.savegraph.internal.reflect;

import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.codec.CodecFactory;
import dev.savegraph.internal.codec.DeferredWork;
import dev.savegraph.internal.codec.FieldsCodec;
import dev.savegraph.internal.codec.MaybeCodec;
import dev.savegraph.internal.load.Loader;
import dev.savegraph.internal.save.Capture;
import dev.savegraph.binding.Block;
import dev.savegraph.binding.Contents;
import dev.savegraph.binding.FieldsBinding;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.Composite;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The fields of an existing class or struct. They are saved as any others are. Loading differs, as
 * constructors have put collections in some, and records need their values first.
 */
final class ReflectedFieldsCodec extends FieldsCodec {
  /** Which fields to load: those that need no record, the others, or both. */
  enum Share {
    EARLY,
    LATE,
    ALL
  }

  private final List<RefillCheck> refillChecks = new ArrayList<>();
  private final FieldsBinding binding;
  private final JavaMembers members;
  private final boolean isConstructed;

  /** The fields that can be loaded before any record is made. */
  private final boolean[] isEarly;

  /** The fields of a record whose content may arrive after its constructor has seen them. */
  private final boolean[] isFilledLate;

  ReflectedFieldsCodec(
      Composite type,
      FieldsBinding binding,
      CodecFactory factory,
      Layout.Table layout,
      ReflectedSchema bound) {
    super(type, binding, factory, layout);
    this.binding = binding;
    members = ((ReflectedBinding) binding).members();
    isConstructed = type instanceof StructDef || members.isRecord();
    isEarly = new boolean[type.fields().size()];
    isFilledLate = new boolean[isEarly.length];
    for (int i = 0; i < isEarly.length; i++) {
      if (members.field(i).hasUnprovenPromise()) {
        refillChecks.add(new RefillCheck(members.field(i), i));
      }
      isEarly[i] = true;
      for (Type part : TypeParts.all(bound.schema(), type.fields().get(i).declaredType())) {
        boolean holdsObjects = TypeParts.holdsObjects(bound.schema(), part);
        isEarly[i] &=
            part != Type.Builtin.ANY
                && !(part instanceof Type.Reference to && bound.mayBeRecord(to.target()))
                && !(part instanceof Type.Struct && holdsObjects);
        isFilledLate[i] |=
            members.isRecord()
                && holdsObjects
                && (part instanceof Type.Extern
                    || part instanceof Type.Mapping
                    || TypeParts.is(part, Type.Sequence.Kind.SET));
      }
    }
  }

  @Override
  boolean constructs() {
    return isConstructed;
  }

  @Override
  boolean isLoadedInPlace(int field) {
    JavaValueType slot = members.field(field).slot();
    boolean isOptional = type.fields().get(field).declaredType() instanceof Type.Maybe;
    CollectionRule rule = (isOptional ? slot.parts().get(0) : slot).rule();
    return rule != null && rule.refill().mayHappen();
  }

  @Override
  void restore(Object[] objects, Block copy) {
    if (!isConstructed) {
      super.restore(objects, copy);
    }
  }

  @Override
  void write(@Nullable Object[] values, int count, int expected, TableColumn out, Capture capture) {
    super.write(values, count, expected, out, capture);
    for (RefillCheck check : refillChecks) {
      capture.requireOwnThread();
      check.run(values, count, out, capture.bindings);
    }
  }

  @Override
  void read(Column[] columns, int from, int count, @Nullable Object[] values, Loader loader) {
    boolean skipsEarly = !isConstructed && loader.late().hasEarlyFields;
    read(skipsEarly ? Share.LATE : Share.ALL, columns, from, count, values, loader);
  }

  @SuppressWarnings("NullAway") // A class's binding gets objects, and a struct's makes them.
  void read(
      Share share,
      Column[] columns,
      int from,
      int count,
      @Nullable Object[] values,
      Loader loader) {
    int waitingBefore = loader.waiting.size();
    Object[] arrays = new Object[columns.length];
    int borrowed = 0;
    for (int i = 0; i < columns.length; i++) {
      if (share != Share.ALL && isEarly[i] != (share == Share.EARLY)) {
        continue;
      }
      if (codec(i) == null) {
        arrays[i] = ((VectorColumn) columns[i]).array();
      } else {
        arrays[i] = readField(i, columns[i], from, count, values, loader);
        borrowed++;
      }
    }
    if (members.isRecord() && loader.waiting.size() > waitingBefore) {
      DeferredWork.fillIfPossible(loader.waiting.subList(waitingBefore, loader.waiting.size()));
    }
    try {
      binding.load(values, new Block(arrays, from, count));
    } catch (RowFailure failure) {
      throw failure.at(columns, from);
    }
    for (int i = 0; i < columns.length; i++) {
      if (isFilledLate[i]) {
        Object[] kept = new Object[count];
        members.field(i).get(values, count, kept, 0);
        Object[] given = Arrays.copyOf((Object[]) arrays[i], count);
        loader.late().add(DeferredWork.Stage.CHECKS, new CopyCheck(given, kept, columns[i], from));
      }
    }
    loader.scratch.release(borrowed);
  }

  /** What a field that is no scalar is to hold, in a borrowed block. */
  private @Nullable Object[] readField(
      int position, Column in, int from, int count, @Nullable Object[] objects, Loader loader) {
    JavaField field = members.field(position);
    Codec codec = Objects.requireNonNull(codec(position));
    @Nullable Object[] block = loader.scratch.borrow();
    Codec bare = codec instanceof CopiedCodec copied ? copied.value : codec;
    if (!isConstructed && bare instanceof ExistingCollectionCodec collection) {
      field.get(objects, count, block, 0);
      collection.reload(in, from, count, block, field, loader);
    } else if (!isConstructed
        && bare instanceof MaybeCodec maybe
        && maybe.value instanceof ExistingCollectionCodec collection) {
      field.get(objects, count, block, 0);
      reloadPresent(collection, (TableColumn) in, from, count, block, field, loader);
    } else {
      readValues(codec, in, from, count, block, loader);
    }
    return block;
  }

  private static void reloadPresent(
      ExistingCollectionCodec codec,
      TableColumn in,
      int from,
      int count,
      @Nullable Object[] owned,
      JavaField field,
      Loader loader) {
    int found = 0;
    for (int i = 0; i < count; i++) {
      if (isPresent(in, from + i)) {
        owned[found++] = owned[i];
      }
    }
    codec.reload(in.items(), in.start(from), found, owned, field, loader);
    for (int i = count - 1; i >= 0; i--) {
      owned[i] = isPresent(in, from + i) ? owned[--found] : null;
    }
  }

  private static boolean isPresent(TableColumn optional, int row) {
    return optional.start(row + 1) > optional.start(row);
  }

  /** A record's constructor may have copied a collection that was not complete yet. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record CopyCheck(Object[] given, Object[] kept, Column column, int from)
      implements DeferredWork.Step {
    @Override
    public void run() {
      for (int i = 0; i < given.length; i++) {
        if (given[i] != kept[i]
            && !(Contents.equals(given[i], kept[i]) && Contents.equals(kept[i], given[i]))) {
          throw new CellFault(
              column,
              from + i,
              "was copied by the record's constructor before its content was loaded; let the"
                  + " constructor keep what it is given, or make the record a class");
        }
      }
    }
  }
}
