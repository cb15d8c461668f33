package dev.savegraph.internal.live;

import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.codec.FieldsCodec;
import dev.savegraph.internal.registry.KeyGroup;
import dev.savegraph.internal.walk.ClassBucket;
import dev.savegraph.internal.walk.IdTable;
import dev.savegraph.internal.walk.WorkList;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The objects that live roots hold by plain references. Unlike a save, this walk runs no hook and
 * passes over whatever is invalid: a broken graph must still be evicted or loaded into.
 */
public final class LiveObjects extends ReferenceFinder {
  private final IdTable ids;
  private final List<ClassBucket> buckets = new ArrayList<>();
  private final IdentityHashMap<Class<?>, ClassBucket> bucketByClass = new IdentityHashMap<>();
  private final WorkList work = new WorkList();
  private final List<KeyGroup> keys = new ArrayList<>();
  private final @Nullable FieldBackup backup;
  private final BitSet kept = new BitSet();

  /** The targets of references, gathered so that the processor can fetch many of them at once. */
  private final @Nullable Object[] met = new Object[BlockPool.BLOCK];

  private final int[] metIds = new int[BlockPool.BLOCK];
  private final int[] unmet = new int[BlockPool.BLOCK];
  private int metCount;
  private @Nullable ClassBucket lastBucket;
  private boolean isWalking = true;

  private LiveObjects(
      ClassModels bindings, Map<String, ?> roots, @Nullable FieldBackup backup, boolean usesMarks) {
    super(bindings);
    ids = new IdTable(usesMarks);
    this.backup = backup;
    visit(Type.Builtin.ANY, roots.values().toArray(), roots.size());
    drain();
    isWalking = false;
    for (ClassBucket bucket : buckets) {
      Object[] objects = lastObjects(bucket, bucket.count & IdTable.POSITION_MASK);
      for (FieldsCodec level : bucket.model.levels) {
        if (objects.length > 0 && ((ClassDef) level.type).keyIndex() >= 0) {
          noteKeys(new FieldCopy(level, objects));
        }
      }
    }
  }

  /** The keyed objects that the roots hold. */
  public static List<KeyGroup> keysOf(ClassModels bindings, Map<String, ?> roots) {
    boolean usesMarks = IdTable.takeMarks();
    try {
      return new LiveObjects(bindings, roots, null, usesMarks).keys;
    } finally {
      if (usesMarks) {
        IdTable.releaseMarks();
      }
    }
  }

  /** For {@link #holds} alone. It leaves the marks on objects to a walk that may be under way. */
  static LiveObjects of(ClassModels bindings, Map<String, ?> roots) {
    return new LiveObjects(bindings, roots, null, /* usesMarks= */ false);
  }

  /** Also copies the saved fields of each object, for {@link #finishBackup}. */
  public static LiveObjects withBackup(
      ClassModels bindings, Map<String, ?> roots, boolean usesMarks) {
    return new LiveObjects(bindings, roots, new FieldBackup(), usesMarks);
  }

  public List<KeyGroup> keys() {
    return keys;
  }

  /** Whether the roots hold an object, or it is kept. */
  public boolean holds(Object object) {
    return ids.find(object) > 0;
  }

  /**
   * Marks an object as one that takes stored state, and tells whether it was not marked yet. One
   * that the roots do not hold joins the backup at {@link #finishBackup}.
   */
  public boolean keep(Object object) {
    return keep(add(object));
  }

  /** The same for an object that has an ID from {@link #idsOf}. */
  public boolean keep(int id) {
    boolean isNew = !kept.get(id);
    kept.set(id);
    return isNew;
  }

  /** For each object that the roots hold, its ID here; 0 for the others and for null. */
  public int[] idsOf(@Nullable Object[] objects) {
    int[] found = new int[objects.length];
    int[] missing = new int[objects.length];
    for (int k = 0, count = ids.findMost(objects, found.length, found, 0, true, missing);
        k < count;
        k++) {
      Object object = objects[missing[k]];
      found[missing[k]] = object == null ? 0 : ids.find(object);
    }
    return found;
  }

  /** The backup of all objects that the roots hold or that are kept. Call it once. */
  public FieldBackup finishBackup() {
    FieldBackup whole = Objects.requireNonNull(backup);
    drain();
    for (ClassBucket bucket : buckets) {
      Object[] objects = lastObjects(bucket, bucket.count & IdTable.POSITION_MASK);
      for (int i = 0; objects.length > 0 && i < bucket.model.levels.length; i++) {
        whole.add(new FieldCopy(bucket.model.levels[i], objects));
      }
    }
    return whole;
  }

  /** The model of the object with an ID from {@link #idsOf}. */
  public ClassModel modelOf(int id) {
    return ids.bucketOf(id).model;
  }

  public boolean isKept(Object object) {
    return kept.get(ids.find(object));
  }

  /** The objects that the roots hold and that are not kept, but for the given ones. */
  public List<Object> notKept(Set<Object> except) {
    int count = 0;
    for (ClassBucket bucket : buckets) {
      count += bucket.count;
    }
    List<Object> rest = new ArrayList<>(count);
    for (ClassBucket bucket : buckets) {
      for (int row = 0; row < bucket.count; row += BlockPool.BLOCK) {
        Object[] block = ids.block(bucket.blockOfRow(row));
        int firstId = bucket.idOfRow(row);
        for (int i = 0, end = Math.min(BlockPool.BLOCK, bucket.count - row); i < end; i++) {
          if (!kept.get(firstId + i) && (except.isEmpty() || !except.contains(block[i]))) {
            rest.add(block[i]);
          }
        }
      }
    }
    return rest;
  }

  private void drain() {
    while (true) {
      visitPostponed();
      addMet();
      ClassBucket bucket = work.next();
      if (bucket == null) {
        return;
      }
      readBlock(bucket);
    }
  }

  /**
   * A chain is read one object at a time, and a copy that is kept for each would take many times
   * the memory. So keys and the backup are taken of whole blocks, and at the end of what is left.
   */
  private void readBlock(ClassBucket bucket) {
    int position = bucket.captured & IdTable.POSITION_MASK;
    int count = Math.min(bucket.count - bucket.captured, BlockPool.BLOCK - position);
    bucket.captured += count;
    Object[] objects = lastObjects(bucket, count);
    boolean endsBlock = position + count == BlockPool.BLOCK;
    Object[] block = endsBlock && position > 0 ? lastObjects(bucket, BlockPool.BLOCK) : objects;
    for (FieldsCodec level : bucket.model.levels) {
      FieldCopy copy = new FieldCopy(level, objects);
      if (isWalking) {
        visitFields(copy);
      }
      if (endsBlock) {
        FieldCopy whole = position > 0 ? new FieldCopy(level, block) : copy;
        if (backup != null) {
          backup.add(whole);
        }
        if (isWalking) {
          noteKeys(whole);
        }
      }
    }
  }

  /** So many of the objects that were read last, which must lie in one block. */
  private Object[] lastObjects(ClassBucket bucket, int count) {
    int end = ((bucket.captured - 1) & IdTable.POSITION_MASK) + 1;
    Object[] block = ids.block(bucket.blockOfRow(bucket.captured - 1));
    return Arrays.copyOfRange(block, end - count, end);
  }

  @SuppressWarnings("NullAway") // The null keys are left out.
  private void noteKeys(FieldCopy copy) {
    ClassDef type = (ClassDef) copy.level.type;
    int field = type.keyIndex();
    if (field >= 0) {
      Object[] found = new Object[copy.objects.length];
      BitSet present = new BitSet(found.length);
      present.set(0, found.length);
      for (int i = 0; i < found.length; i++) {
        found[i] = copy.level.key(copy.arrays, field, i);
        if (found[i] == null) {
          present.clear(i);
        }
      }
      Class<?> scope = bindings.model(type).binding().javaType();
      keys.add(new KeyGroup(scope, found, copy.objects).select(present));
    }
  }

  @Override
  void meet(@Nullable Object[] targets, int from, int to) {
    for (int next = from, count; next < to; next += count) {
      count = Math.min(to - next, met.length - metCount);
      System.arraycopy(targets, next, met, metCount, count);
      metCount += count;
      if (metCount == met.length) {
        addMet();
      }
    }
  }

  private void addMet() {
    for (int k = 0, count = ids.findMost(met, metCount, metIds, 0, true, unmet); k < count; k++) {
      add(Objects.requireNonNull(met[unmet[k]]));
    }
    metCount = 0;
  }

  /** The ID of an object, which is queued if it is new; 0 if the schema does not name its class. */
  private int add(Object object) {
    int id = ids.find(object);
    ClassBucket bucket = id > 0 ? null : bucketOf(object);
    if (bucket == null) {
      return id;
    } else if (bucket.isQuick()) {
      id = bucket.addQuickly(object);
    } else {
      id = bucket.add(object, ids);
      work.added(bucket);
    }
    ids.put(object, id);
    return id;
  }

  private @Nullable ClassBucket bucketOf(Object object) {
    if (lastBucket != null && lastBucket.javaClass == object.getClass()) {
      return lastBucket;
    }
    ClassBucket bucket = bucketByClass.get(object.getClass());
    ClassModel model = bucket == null ? bindings.modelOf(object) : null;
    if (model != null && !model.isBox) {
      bucket = new ClassBucket(model);
      bucket.javaClass = object.getClass();
      buckets.add(bucket);
      bucketByClass.put(object.getClass(), bucket);
    }
    lastBucket = bucket;
    return bucket;
  }
}
