package dev.savegraph.internal.reflect;

import dev.savegraph.binding.Block;
import dev.savegraph.binding.Contents;
import dev.savegraph.binding.FieldsBinding;
import dev.savegraph.internal.access.BindingAccess;
import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.codec.CodecFactory;
import dev.savegraph.internal.codec.DeferredWork;
import dev.savegraph.internal.codec.FieldsCodec;
import dev.savegraph.internal.codec.MaybeCodec;
import dev.savegraph.internal.codec.ReadContext;
import dev.savegraph.internal.codec.WriteContext;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.TableColumn;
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

  private final List<RefillCheck> refillChecks = new ArrayList<>();
  private final FieldsBinding binding;
  private final JavaMembers members;
  private final boolean isConstructed;

  /** The fields that can be loaded before any record is made. */
  private final boolean[] isEarly;

  /** The fields that {@link #read} loads: the others, or null for all. */
  private final boolean @Nullable [] isLate;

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
    isLate = !isConstructed && bound.hasRecords() ? new boolean[isEarly.length] : null;
    for (int i = 0; isLate != null && i < isLate.length; i++) {
      isLate[i] = !isEarly[i];
    }
  }

  @Override
  public boolean constructs() {
    return isConstructed;
  }

  @Override
  public boolean isLoadedInPlace(int field) {
    JavaValueType slot = members.field(field).slot();
    boolean isOptional = type.fields().get(field).declaredType() instanceof Type.Maybe;
    CollectionRule rule = (isOptional ? slot.parts().get(0) : slot).rule();
    return rule != null && rule.refill().mayHappen();
  }

  @Override
  public void restore(Object[] objects, Block copy) {
    if (!isConstructed) {
      super.restore(objects, copy);
    }
  }

  @Override
  public void write(
      @Nullable Object[] values, int count, int expected, TableColumn out, WriteContext context) {
    super.write(values, count, expected, out, context);
    for (RefillCheck check : refillChecks) {
      check.run(values, count, out, context.bindings);
    }
  }

  @Override
  public void read(
      Column[] columns, int from, int count, @Nullable Object[] values, ReadContext context) {
    load(isLate, columns, from, count, values, context);
  }

  @Override
  public void readBeforeRecords(
      Column[] columns, int from, int count, @Nullable Object[] objects, ReadContext context) {
    load(isEarly, columns, from, count, objects, context);
  }

  @SuppressWarnings("NullAway") // A class's binding gets objects, and a struct's makes them.
  private void load(
      boolean @Nullable [] wanted,
      Column[] columns,
      int from,
      int count,
      @Nullable Object[] values,
      ReadContext context) {
    int waitingBefore = context.waiting.size();
    int lentBefore = context.scratch.lent();
    Object[] arrays = readFields(wanted, columns, from, count, values, context);
    if (members.isRecord() && context.waiting.size() > waitingBefore) {
      DeferredWork.fillIfPossible(context.waiting.subList(waitingBefore, context.waiting.size()));
    }
    try {
      binding.load(values, BindingAccess.get().newBlock(arrays, from, count));
    } catch (RowFailure failure) {
      throw failure.at(columns, from);
    }
    for (int i = 0; i < columns.length; i++) {
      if (isFilledLate[i]) {
        Object[] kept = new Object[count];
        members.field(i).get(values, count, kept, 0);
        Object[] given = Arrays.copyOf((Object[]) arrays[i], count);
        context
            .deferred()
            .add(DeferredWork.Stage.CHECKS, new CopyCheck(given, kept, columns[i], from));
      }
    }
    context.scratch.release(context.scratch.lent() - lentBefore);
  }

  @Override
  protected void readField(
      int position,
      Column in,
      int from,
      int count,
      @Nullable Object[] objects,
      @Nullable Object[] block,
      ReadContext context) {
    JavaField field = members.field(position);
    Codec codec = Objects.requireNonNull(codec(position));

    Codec bare = codec instanceof CopiedCodec copied ? copied.value : codec;
    if (!isConstructed && bare instanceof ExistingCollectionCodec collection) {
      field.get(objects, count, block, 0);
      collection.reload(in, from, count, block, field, context);
    } else if (!isConstructed
        && bare instanceof MaybeCodec maybe
        && maybe.value instanceof ExistingCollectionCodec collection) {
      field.get(objects, count, block, 0);
      reloadPresent(collection, (TableColumn) in, from, count, block, field, context);
    } else {
      readValues(codec, in, from, count, block, context);
    }
  }

  private static void reloadPresent(
      ExistingCollectionCodec codec,
      TableColumn in,
      int from,
      int count,
      @Nullable Object[] owned,
      JavaField field,
      ReadContext context) {
    int found = 0;
    for (int i = 0; i < count; i++) {
      if (isPresent(in, from + i)) {
        owned[found++] = owned[i];
      }
    }
    codec.reload(in.items(), in.start(from), found, owned, field, context);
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
      implements DeferredWork.Task {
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
