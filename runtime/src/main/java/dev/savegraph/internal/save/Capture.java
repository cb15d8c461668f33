package dev.savegraph.internal.save;

import dev.savegraph.error.BindingException;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.codec.WriteContext;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.file.EarlyStrings;
import dev.savegraph.internal.keys.DistinctKeys;
import dev.savegraph.internal.loop.LoopColumns;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.path.PathFinder;
import dev.savegraph.internal.prefetch.Prefetch;
import dev.savegraph.internal.walk.ClassBucket;
import dev.savegraph.internal.walk.IdTable;
import dev.savegraph.internal.walk.WorkList;
import dev.savegraph.type.Composite;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The first half of a save: walks the objects with a work list and copies them into columns, class
 * by class, under provisional IDs. It changes no field of the application's.
 */
public final class Capture extends WriteContext {
  /** So many blocks of objects probably fit the processor's own cache. */
  private static final int CACHED_BLOCKS = 64;

  private static final int CACHED_STRINGS = 4096;

  /**
   * How many more blocks this JVM is to save before the JIT has probably compiled the loops. Until
   * then they wait for the processor and not for memory, so prefetching would only add to their
   * time. Threads may lose each other's counts, which does no harm.
   */
  private static int coldBlocks = 1024;

  final Workspace workspace;
  final StringPool strings;
  final IdTable ids;
  final PendingReferences pending = new PendingReferences(this);
  final List<ClassBucket> buckets;

  /** Whether the codecs have written rows that a generated loop refused. */
  boolean anyLoopFailed;

  @Nullable EarlyStrings early;

  private final Budget budget;
  private final WorkList work = new WorkList();
  private final List<DistinctKeys> keyChecks = new ArrayList<>();
  private final CaptureWriter writer;
  private final JointCapture joint;
  private final @Nullable RegionCheck regions;
  private int boxDepth;

  /** The size of the pool at which {@link #early} next hears of it. */
  private int nextOffer;

  /** {@code regions} is null if the format has no boundary. */
  Capture(JointCapture joint, Workspace workspace, @Nullable RegionCheck regions) {
    super(joint.bindings);
    this.joint = joint;
    this.workspace = workspace;
    this.regions = regions;
    budget = new Budget(joint.budget.room());
    nextOffer = joint.borrows ? EarlyStrings.WORTHWHILE : Integer.MAX_VALUE;
    buckets = workspace.buckets;
    strings = workspace.newStringPool();
    ids = new IdTable(joint.usesMarks);
    ids.byHash = workspace.objectIndex;
    writer = new CaptureWriter(this);
  }

  CapturedGraph run(Map<String, ?> rootValues) {
    this.rootValues = rootValues.values();
    writeRoots(rootValues);
    for (ClassBucket bucket = work.next(); bucket != null; bucket = work.next()) {
      captureBlock(bucket);
      joint.isAnyRead = true;
      if (strings.size() >= nextOffer) {
        offerStrings();
      }
    }
    settleColumns();
    int[] settled = pending.settle();
    bindings.codecs().finishSave(this);
    if (!keyChecks.isEmpty()) {
      checkKeys();
    }
    for (ClassBucket bucket : buckets) {
      bucket.forgetObjects();
    }
    workspace.objectIndex = ids.byHash;
    return new CapturedGraph(this, settled, hasForeignKeys);
  }

  private void offerStrings() {
    early = early == null ? new EarlyStrings() : early;
    early.offer(strings.unsized(), strings.size());
    nextOffer = strings.size() + BlockPool.BLOCK;
  }

  void show(ObjectListener listener) {
    for (ClassBucket bucket : buckets) {
      for (int row = 0; row < bucket.count; row += BlockPool.BLOCK) {
        int count = Math.min(BlockPool.BLOCK, bucket.count - row);
        listener.saved(bucket.model.type, ids.block(bucket.blockOfRow(row)), count);
      }
    }
  }

  private void writeRoots(Map<String, ?> rootValues) {
    TableColumn roots = workspace.roots;
    VectorColumn values = (VectorColumn) roots.values();
    roots.ends().add(rootValues.size());
    for (Map.Entry<String, ?> root : rootValues.entrySet()) {
      ((VectorColumn) roots.keys()).add(strings.add(root.getKey()));
      int row = values.grow(1);
      values.ints()[row] = root.getValue() == null ? 0 : internAny(root.getValue(), values, row);
    }
  }

  private void settleColumns() {
    for (int i = 0; i < buckets.size(); i++) {
      buckets.get(i).settle();
    }
  }

  private void captureBlock(ClassBucket bucket) {
    int row = bucket.captured;
    int position = row & IdTable.POSITION_MASK;
    int count = Math.min(bucket.count - row, BlockPool.BLOCK - position);
    ClassModel model = bucket.model;
    boxDepth = model.isBox ? bucket.depth(row) : 0;
    if (model.isBox) {
      count = bucket.boxesOfOneDepth(count);
    }
    Object[] objects = ids.block(bucket.blockOfRow(row));
    bucket.captured += count;
    if (model.hasSaveHook || (regions != null && !model.isBox)) {
      for (int i = 0; i < count; i++) {
        prepare(objects[position + i], model, bucket.idOfRow(row + i));
      }
    }
    if (coldBlocks > 0) {
      coldBlocks--;
    } else if (count > 1 && (ids.blockCount() > CACHED_BLOCKS || strings.size() > CACHED_STRINGS)) {
      prefetch(bucket, objects, position, position + count);
    }
    int expected = bucket.count - row;
    for (int level = 0; level < bucket.loops.length; level++) {
      LoopColumns loops = bucket.loops[level];
      if (loops == null || !writer.write(loops, objects, position, position + count, expected)) {
        writeByCodecs(bucket, level, objects, position, count, expected);
      }
    }
  }

  /** Whether it pays to prefetch the items of a list of this size. */
  static boolean prefetchesItems(int size) {
    return size > CACHED_BLOCKS * BlockPool.BLOCK / 4 && coldBlocks <= 0;
  }

  private void prefetch(ClassBucket bucket, Object[] objects, int from, int to) {
    prefetched += Prefetch.objects(objects, from, to);
    for (LoopColumns loops : bucket.loops) {
      if (loops != null) {
        loops.plan.binding.prefetch(objects, from, to, writer);
      }
    }
  }

  private void writeByCodecs(
      ClassBucket bucket, int level, Object[] objects, int from, int count, int expected) {
    LoopColumns failed = bucket.loops[level];
    if (failed != null) {
      failed.settle();
      bucket.loops[level] = null;
      anyLoopFailed = true;
    }
    Object[] block = from == 0 ? objects : Arrays.copyOfRange(objects, from, from + count);
    bucket.model.levels[level].write(block, count, expected, bucket.levels[level], this);
  }

  private void prepare(Object object, ClassModel model, int id) {
    String objection = regions == null ? null : regions.objection(object);
    if (objection != null) {
      throw refusal(id, objection);
    }
    try {
      if (model.hasSaveHook && joint.takeHook(object)) {
        bindings.callbacks().beforeSave(object);
      }
    } catch (RuntimeException e) {
      throw new BindingException("beforeSave of " + paths().describe(id) + " threw " + e, e);
    }
  }

  @Override
  public InvalidGraphException refusal(int id, String objection) {
    return new InvalidGraphException(paths().describe(id) + " " + objection);
  }

  @Override
  public int find(Object object) {
    return ids.find(object);
  }

  @Override
  protected int findMost(
      @Nullable Object[] objects, int count, int[] found, int first, boolean allowsNull) {
    return ids.findMost(objects, count, found, first, allowsNull, picks());
  }

  @Override
  protected int internMost(
      @Nullable Object[] objects, int count, VectorColumn out, int first, boolean allowsNull) {
    return NewObjects.areLikely(objects, count, ids)
        ? NewObjects.intern(this, objects, count, out, first, allowsNull, picks())
        : findMost(objects, count, out.ints(), first, allowsNull);
  }

  @Override
  protected void prefetchStrings(@Nullable Object[] values, int count) {
    int sum = Prefetch.objects(values, count);
    for (int i = 0; i < count; i++) {
      sum += values[i] instanceof String text ? strings.prefetch(text) : 0;
    }
    prefetched += sum;
  }

  @Override
  public int internString(String text) {
    return strings.add(text);
  }

  @Override
  protected int addPending(Object target, Column column, int row) {
    return pending.add(target, column, row);
  }

  @Override
  public List<Object> objects() {
    List<Object> objects = new ArrayList<>();
    for (ClassBucket bucket : buckets) {
      for (int row = 0; !bucket.model.isBox && row < bucket.count; row++) {
        objects.add(ids.block(bucket.blockOfRow(row))[row & IdTable.POSITION_MASK]);
      }
    }
    return objects;
  }

  @Override
  protected int intern(Object object, Column column, int row) {
    int id = ids.find(object);
    return id != 0 ? id : add(object, column, row);
  }

  /** Takes in an object that {@link #ids} has just not found. */
  int add(Object object, Column column, int row) {
    ClassBucket bucket = bucketFor(object, column, row);
    if (bucket.model.isBox) {
      throw Codec.misfit(column, row, object);
    }
    int id = bucket.isQuick() ? bucket.addQuickly(object) : enqueue(bucket, object);
    ids.put(object, id);
    return id;
  }

  @Override
  protected int internAny(Object value, Column column, int row) {
    ClassBucket bucket = bucketFor(value, column, row);
    if (!bucket.model.isBox) {
      return intern(value, column, row);
    }
    // Values are copied for each place that holds them, so a few lists can make very many boxes.
    budget.charge(Budget.OBJECT_BYTES, "the values of type any");
    bucket.noteDepth(boxDepth + 1);
    return enqueue(bucket, value);
  }

  @Override
  protected void checkLater(DistinctKeys check) {
    keyChecks.add(check);
  }

  private int enqueue(ClassBucket bucket, Object object) {
    if (bucket.count == 0) {
      buckets.add(bucket);
    }
    int id = bucket.add(object, ids);
    work.added(bucket);
    return id;
  }

  private ClassBucket bucketFor(Object value, Column column, int row) {
    ClassBucket bucket = workspace.find(value.getClass());
    if (bucket != null) {
      return bucket;
    }
    boolean classTells = bindings.callbacks().typeNameOf(value) == null;
    return workspace.bucketOf(modelOf(value, column, row), classTells ? value.getClass() : null);
  }

  /** The model of exactly this value's class. Saving it as a base would lose its other fields. */
  ClassModel modelOf(Object value, Column column, int row) {
    ClassModel model = bindings.modelOf(value);
    if (model == null && value.getClass().isSynthetic()) {
      throw new CellFault(column, row, "is a lambda, which cannot be saved; use a named class");
    } else if (model == null) {
      String stated = bindings.callbacks().typeNameOf(value);
      String name = stated != null ? stated : value.getClass().getTypeName();
      throw new CellFault(column, row, "is a " + name + whyUnsaveable(value));
    } else if (model.type.isAbstract()) {
      throw new CellFault(column, row, "is a " + model.type.name() + ", which is abstract");
    }
    return model;
  }

  private String whyUnsaveable(Object value) {
    if (bindings.codecs().isExtern(value)) {
      return ", which only a field of its extern type can hold; wrap it in a class";
    } else if (value instanceof Collection || value.getClass().isArray()) {
      return ", but a root or an `any` holds only lists and maps; copy it into a list";
    } else if (bindings.callbacks().standInKey(value) != null) {
      return ", which needs a `link` or `crossref` field; wrap it in a struct";
    }
    return ", which the schema does not name";
  }

  private void checkKeys() {
    boolean ownEquality = !pending.outside().isEmpty();
    for (ClassBucket bucket : buckets) {
      ownEquality |= bucket.model.hasOwnEquality();
    }
    for (int i = 0; ownEquality && i < keyChecks.size(); i++) {
      keyChecks.get(i).check();
    }
  }

  PathFinder paths() {
    settleColumns();
    int idLimit = ids.blockCount() << BlockPool.BLOCK_BITS;
    PathFinder paths =
        new PathFinder(
            workspace.roots, strings.toArray(), idLimit, id -> ids.bucketOf(id).model.type);
    for (ClassBucket bucket : buckets) {
      for (int level = 0; level < bucket.levels.length; level++) {
        Composite owner = bucket.model.levels[level].type;
        Column[] columns = bucket.levels[level].children();
        for (int i = 0; i < columns.length; i++) {
          paths.add(owner.fields().get(i).name(), columns[i], bucket::idOfRow);
        }
      }
    }
    return paths;
  }
}
