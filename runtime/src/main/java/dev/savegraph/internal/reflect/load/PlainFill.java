package dev.savegraph.internal.reflect.load;

import dev.savegraph.internal.codec.ReadContext;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.concurrent.SharedJobs;
import dev.savegraph.internal.reflect.field.JavaField;
import dev.savegraph.internal.reflect.field.ReflectedFieldsCodec;
import dev.savegraph.internal.reflect.field.ValueType;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Fills the objects that need nothing but their plain values, which in a large save are most. That
 * runs none of the application's code, so a second thread can share it.
 */
final class PlainFill extends SharedJobs {
  /** Few objects may hold most of the values, so a class is cut into at least so many jobs. */
  private static final int FEWEST_JOBS = 8;

  private record Job(LoadedClass owners, int firstId, int count) {}

  private final ReflectiveLoad load;
  private final List<Job> jobs = new ArrayList<>();
  private @Nullable ReadContext secondContext;
  private final long values;
  private final boolean isShared;
  private long objectCount;

  PlainFill(ReflectiveLoad load) {
    this.load = load;
    values = load.graph.valueCount() / 8;
    isShared = pays(values);
  }

  /** Takes on a block of objects if they are such, and tells whether they are. */
  boolean add(LoadedClass owners, int firstId, int count, LateReferences late) {
    boolean isPlain = owners.type != null && !owners.model.isConstructed && owners.hasOnlyFields();
    for (LoadedClass.Level level : owners.levels) {
      ReflectedFieldsCodec own = level.existing();
      isPlain &= own != null;
      for (int i = 0; isPlain && own != null && i < own.members.size(); i++) {
        JavaField field = own.members.field(i);
        isPlain =
            field.valueType.type instanceof Type.Scalar
                || (isInert(field.valueType, false)
                    && !late.mayWait(level, i)
                    && (field.valueType.kind == ValueType.Kind.LEAF
                        || level.isPlain(field, firstId - level.firstId, count)));
      }
    }
    int step = isShared ? 1 + (owners.endId - owners.firstId) / FEWEST_JOBS : count;
    for (int id = firstId; isPlain && id < firstId + count; id += step) {
      jobs.add(new Job(owners, id, Math.min(step, firstId + count - id)));
    }
    objectCount += isPlain ? count : 0;
    return isPlain;
  }

  /**
   * Whether loading a value calls no constructor, adapter or {@code hashCode} of the application.
   */
  private static boolean isInert(ValueType valueType, boolean isKey) {
    Type type = valueType.type;
    if (valueType.kind == ValueType.Kind.LEAF) {
      return type instanceof Type.Reference to
          ? !isKey && to.kind() != Type.Reference.Kind.LINK
          : !(type instanceof Type.Struct);
    }
    boolean isInert = valueType.kind == ValueType.Kind.ARRAY || valueType.isContainer();
    for (int i = 0; i < valueType.parts.size(); i++) {
      // Many optional keys may have one hash, which only the first thread may count.
      boolean isHashed = i == 0 && ReferenceRules.hasKeys(type);
      isInert &=
          isInert(valueType.part(i), isHashed) && !(isHashed && valueType.part(i).isOptional);
    }
    return isInert;
  }

  void fill() {
    runAll(jobs.size(), values * objectCount / (1 + load.graph.objectCount()));
  }

  @Override
  protected void run(int number, boolean onSecondThread) {
    if (onSecondThread && secondContext == null) {
      secondContext = new SecondContext(load.context);
    }
    ReadContext context = onSecondThread ? Objects.requireNonNull(secondContext) : load.context;
    Job job = jobs.get(number);
    @Nullable Object[] block = context.scratch.borrow(job.count);
    context.objects.read(job.firstId, job.count, block);
    for (LoadedClass.Level level : job.owners.levels) {
      FieldsReader.readPlain(
          Objects.requireNonNull(level.existing()),
          level.columns,
          job.firstId - level.firstId,
          job.count,
          block,
          context);
    }
    context.scratch.release(1);
  }

  /** Nothing that these jobs load is a link, or has objects as keys. */
  private static final class SecondContext extends ReadContext {
    SecondContext(ReadContext first) {
      super(first.objects, first.strings);
    }

    @Override
    public Object link(int id) {
      throw new IllegalStateException();
    }

    @Override
    protected boolean hasOwnEquality() {
      throw new IllegalStateException();
    }
  }
}
