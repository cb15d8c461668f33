package dev.savegraph.internal.save;

import dev.savegraph.error.BindingException;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.error.SaveException;
import dev.savegraph.internal.codec.Bindings;
import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.codec.DistinctKeys;
import dev.savegraph.internal.codec.IndexCodec;
import dev.savegraph.internal.codec.WriteContext;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.memory.Prefetch;
import dev.savegraph.internal.path.PathFinder;
import dev.savegraph.internal.walk.ClassBucket;
import dev.savegraph.internal.walk.IdTable;
import dev.savegraph.internal.walk.WorkList;
import dev.savegraph.type.Composite;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The first half of a save: walks the objects with a work list and copies them into columns, class
 * by class, under provisional IDs. It writes nothing into the objects.
 */
public final class Capture extends WriteContext {
  final StringPool strings = new StringPool();
  final IdTable ids;
  final PendingReferences pending = new PendingReferences(this);
  final List<ClassBucket> buckets = new ArrayList<>();

  /** On a {@link ReadAhead}'s thread, the block that it is reading. */
  @Nullable ReadAheadBlock draft;

  private final Budget budget;
  private final TableColumn roots;
  private final WorkList work = new WorkList();
  private final List<DistinctKeys> keyChecks = new ArrayList<>();

  /** By {@link ClassModel}, and also by the Java class where that tells the model. */
  private final IdentityHashMap<Object, ClassBucket> bucketByType = new IdentityHashMap<>();

  /** Most of the same, by the class's hash alone: sparse, so that a look takes no branch. */
  private @Nullable ClassBucket[] likelyBuckets = new ClassBucket[32];

  private @Nullable RegionCheck regions;

  private @Nullable ReadAhead readAhead;
  private int boxDepth;
  private boolean mayReadAhead;

  private Capture(Bindings bindings, Budget budget) {
    super(bindings);
    this.budget = budget;
    ids = new IdTable();
    mayReadAhead = bindings.codecs().allowsReadAhead();
    roots = (TableColumn) Column.empty(bindings.layouts().of(Layouts.ROOTS));
  }

  /** For the thread of a {@link ReadAhead}. */
  Capture(Capture walk) {
    super(walk.bindings);
    budget = walk.budget;
    ids = walk.ids;
    roots = walk.roots;
  }

  /** Copies all that the named roots reach. */
  public static CapturedGraph of(Bindings bindings, Map<String, ?> roots, Budget budget) {
    return together(bindings, Collections.singletonList(roots), budget, List.of()).get(0);
  }

  /** Does so for several saves, whose cross references may lead into each other. */
  public static List<CapturedGraph> together(
      Bindings bindings,
      List<? extends Map<String, ?>> saves,
      Budget budget,
      List<RegionCheck.Rule<?>> regionRules) {
    List<Capture> walks = new ArrayList<>(saves.size());
    List<CapturedGraph> results = new ArrayList<>(saves.size());
    int at = 0;
    try {
      for (; at < saves.size(); at++) {
        Capture walk = new Capture(bindings, new Budget(budget.room()));
        walk.regions = regionRules.isEmpty() ? null : new RegionCheck(regionRules);
        walks.add(walk);
        results.add(walk.run(saves.get(at)));
      }
      for (at = 0; at < walks.size(); at++) {
        walks.get(at).pending.requireTargets(walks);
      }
      return results;
    } catch (CellFault fault) {
      throw located(fault.toException(walks.get(at).paths().explain(fault)), at, saves.size());
    } catch (SaveException e) {
      throw located(e, at, saves.size());
    }
  }

  private static SaveException located(SaveException failure, int save, int saves) {
    return saves == 1 ? failure : failure.within("save " + (save + 1) + " of " + saves);
  }

  private CapturedGraph run(Map<String, ?> rootValues) {
    try {
      bindings.rootsCodec().write(new Object[] {rootValues}, 1, roots, this);
      for (ClassBucket bucket = work.next(); bucket != null; bucket = work.next()) {
        captureBlock(bucket);
      }
    } finally {
      dismissReadAhead();
    }
    int[] settled = pending.settle();
    bindings.codecs().checkSave(this, rootValues.values());
    if (!keyChecks.isEmpty()) {
      checkKeys();
    }
    for (ClassBucket bucket : buckets) {
      bucket.forgetObjects();
    }
    return new CapturedGraph(
        bindings.layouts(),
        buckets,
        roots,
        strings,
        ids.blockCount(),
        settled,
        pending.outside(),
        hasForeignKeys);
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
    if (position > 0) {
      Object[] rest = scratch.borrow();
      System.arraycopy(objects, position, rest, 0, count);
      objects = rest;
    }
    bucket.captured += count;
    if (model.hasSaveHook && readAhead != null) {
      dismissReadAhead(); // A hook may change any object.
    }
    if (model.hasSaveHook || (regions != null && !model.isBox)) {
      for (int i = 0; i < count; i++) {
        prepare(objects[i], model, bucket.idOfRow(row + i));
      }
    }
    if (readAhead == null || !readAhead.adopt(bucket, row)) {
      prefetched += Prefetch.objects(objects, count);
      model.write(objects, count, bucket.count - row, bucket.levels, this);
    }
    scratch.release(position > 0 ? 1 : 0);
  }

  private void prepare(Object object, ClassModel model, int id) {
    String objection = regions == null ? null : regions.objection(object);
    if (objection != null) {
      throw refusal(id, objection);
    }
    try {
      if (model.hasSaveHook) {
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
    return ids.findMost(objects, count, found, first, allowsNull, picks);
  }

  @Override
  protected int internString(String text) {
    return strings.add(text);
  }

  @Override
  protected int addPending(Object target, Column column, int row) {
    return pending.add(target, column, row);
  }

  @Override
  public List<ClassModel> models() {
    List<ClassModel> models = new ArrayList<>(buckets.size());
    for (ClassBucket bucket : buckets) {
      models.add(bucket.model);
    }
    return models;
  }

  @Override
  public ClassModel modelOfId(int id) {
    return ids.bucketOf(id).model;
  }

  @Override
  protected int intern(Object object, Column column, int row) {
    int id = ids.find(object);
    if (id == 0) {
      ClassBucket bucket = bucketFor(object, column, row);
      if (bucket.model.isBox) {
        throw Codec.misfit(column, row, object);
      }
      id = enqueue(bucket, object);
      ids.put(object, id);
    }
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
    int id = bucket.add(object, ids);
    work.added(bucket);
    if ((id & IdTable.POSITION_MASK) == IdTable.POSITION_MASK && mayReadAhead) {
      offer(bucket, id);
    }
    return id;
  }

  /** Offers the block that the object with this ID has filled, if the walk is far from it. */
  private void offer(ClassBucket bucket, int id) {
    ClassModel model = bucket.model;
    if (!model.isBox && !model.hasSaveHook && bucket.count - bucket.captured >= ReadAhead.LEAD) {
      readAhead = readAhead == null ? new ReadAhead(this) : readAhead;
      readAhead.offer(new ReadAheadBlock(bucket, ids.block(id >>> BlockPool.BLOCK_BITS)));
    }
  }

  private void dismissReadAhead() {
    if (readAhead != null) {
      readAhead.dismiss();
      readAhead = null;
      mayReadAhead = false;
    }
  }

  @Override
  protected void store(
      IndexCodec codec, @Nullable Object[] values, int count, VectorColumn out, int firstRow) {
    if (draft == null) {
      codec.store(values, picks, count, out, firstRow, this);
    } else if (count > 0) {
      draft.leave(codec, values, picks, count, out, firstRow);
    }
  }

  @Override
  public void requireOwnThread() {
    if (draft != null) {
      draft.bucket.needsOwnThread = true;
      throw new IllegalStateException();
    }
  }

  private ClassBucket bucketFor(Object value, Column column, int row) {
    Class<?> javaClass = value.getClass();
    int hash = System.identityHashCode(javaClass);
    ClassBucket bucket = likelyBuckets[hash & (likelyBuckets.length - 1)];
    if (bucket != null && bucket.javaClass == javaClass) {
      return bucket;
    }
    bucket = bucketByType.get(javaClass);
    if (bucket == null) {
      return findBucket(value, column, row);
    }
    if (likelyBuckets.length < 8 * buckets.size()) {
      likelyBuckets = new ClassBucket[4 * likelyBuckets.length];
    }
    bucket.javaClass = javaClass;
    likelyBuckets[hash & (likelyBuckets.length - 1)] = bucket;
    return bucket;
  }

  private ClassBucket findBucket(Object value, Column column, int row) {
    ClassModel model = modelOf(value, column, row);
    ClassBucket bucket = bucketByType.get(model);
    if (bucket == null) {
      bucket = new ClassBucket(model);
      buckets.add(bucket);
      bucketByType.put(model, bucket);
    }
    if (bindings.callbacks().typeNameOf(value) == null) {
      bucketByType.put(value.getClass(), bucket);
    }
    return bucket;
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

  private PathFinder paths() {
    int idLimit = ids.blockCount() << BlockPool.BLOCK_BITS;
    PathFinder paths =
        new PathFinder(roots, strings.toArray(), idLimit, id -> ids.bucketOf(id).model.type);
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
