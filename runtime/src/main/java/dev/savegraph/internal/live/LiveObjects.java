package dev.savegraph.internal.live;

import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.codec.FieldsCodec;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.registry.KeyGroup;
import dev.savegraph.internal.walk.ClassBucket;
import dev.savegraph.internal.walk.IdTable;
import dev.savegraph.internal.walk.WorkList;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Type;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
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
public final class LiveObjects {
  private final ClassModels bindings;
  private final IdTable ids;
  private final List<ClassBucket> buckets = new ArrayList<>();
  private final IdentityHashMap<Class<?>, ClassBucket> bucketByClass = new IdentityHashMap<>();
  private final WorkList work = new WorkList();
  private final List<KeyGroup> keys = new ArrayList<>();
  private final @Nullable FieldBackup backup;
  private final BitSet kept = new BitSet();

  /** Values that may hold themselves: what an {@code any} holds, and those of extern types. */
  private final ArrayDeque<Map.Entry<Type, Object>> values = new ArrayDeque<>();

  private final Set<Object> seenValues = Collections.newSetFromMap(new IdentityHashMap<>());

  /** The targets of references, gathered so that the processor can fetch many of them at once. */
  private final Object[] met = new Object[BlockPool.BLOCK];

  private final int[] metIds = new int[BlockPool.BLOCK];
  private final int[] unmet = new int[BlockPool.BLOCK];
  private int metCount;
  private boolean isWalking = true;

  private LiveObjects(
      ClassModels bindings, Map<String, ?> roots, @Nullable FieldBackup backup, boolean usesMarks) {
    ids = new IdTable(usesMarks);
    this.bindings = bindings;
    this.backup = backup;
    for (Object root : roots.values()) {
      visit(Type.Builtin.ANY, root);
    }
    drain();
    isWalking = false;
    for (ClassBucket bucket : buckets) {
      Object[] objects = lastObjects(bucket, bucket.count & IdTable.POSITION_MASK);
      for (FieldsCodec level : bucket.model.levels) {
        if (objects.length > 0 && ((ClassDef) level.type).keyIndex() >= 0) {
          noteKeys(level, objects, level.copy(objects));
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
        FieldsCodec level = bucket.model.levels[i];
        whole.add(level, objects, level.copy(objects));
      }
    }
    return whole;
  }

  public boolean isKept(Object object) {
    return kept.get(ids.find(object));
  }

  /** The objects that the roots hold and that are not kept, but for the given ones. */
  public List<Object> notKept(Set<Object> except) {
    List<Object> rest = new ArrayList<>();
    for (ClassBucket bucket : buckets) {
      for (int row = 0; row < bucket.count; row++) {
        Object object = ids.block(bucket.blockOfRow(row))[row & IdTable.POSITION_MASK];
        if (!kept.get(bucket.idOfRow(row)) && (except.isEmpty() || !except.contains(object))) {
          rest.add(object);
        }
      }
    }
    return rest;
  }

  private void drain() {
    while (true) {
      for (var value = values.poll(); value != null; value = values.poll()) {
        visit(value.getKey(), value.getValue());
      }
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
      Object[] arrays = level.copy(objects);
      if (isWalking) {
        visitFields(level, arrays);
      }
      if (endsBlock) {
        Object[] whole = position > 0 ? level.copy(block) : arrays;
        if (backup != null) {
          backup.add(level, block, whole);
        }
        if (isWalking) {
          noteKeys(level, block, whole);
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
  private void noteKeys(FieldsCodec level, Object[] objects, Object[] arrays) {
    ClassDef type = (ClassDef) level.type;
    int field = type.keyIndex();
    if (field >= 0) {
      Object[] found = new Object[objects.length];
      BitSet present = new BitSet(found.length);
      for (int i = 0; i < found.length; i++) {
        found[i] = level.key(arrays, field, i);
        present.set(i, found[i] != null);
      }
      Class<?> scope = bindings.model(type).binding().javaType();
      keys.add(new KeyGroup(scope, found, objects).select(present));
    }
  }

  private void visitFields(FieldsCodec level, Object[] arrays) {
    for (int field = 0; field < arrays.length; field++) {
      if (holdsObjects(level.layout.children().get(field).layout())) {
        Type type = level.type.fields().get(field).declaredType();
        for (Object value : (Object[]) arrays[field]) {
          visit(type, value);
        }
      }
    }
  }

  private static boolean holdsObjects(Layout layout) {
    if (layout instanceof Layout.Table table) {
      for (Layout.Child child : table.children()) {
        if (holdsObjects(child.layout())) {
          return true;
        }
      }
      return false;
    }
    return ReferenceRules.isStrong(layout.type());
  }

  private void visit(Type type, @Nullable Object value) {
    if (value == null) {
      return;
    } else if (type instanceof Type.Reference reference) {
      if (reference.kind() == Type.Reference.Kind.STRONG) {
        meet(value);
      }
    } else if (type instanceof Type.Maybe maybe) {
      visit(maybe.value(), value);
    } else if (type instanceof Type.Sequence sequence) {
      visitItems(sequence.item(), value instanceof Object[] items ? Arrays.asList(items) : value);
    } else if (type instanceof Type.Mapping mapping && value instanceof Map<?, ?> map) {
      visitItems(mapping.key(), map.keySet());
      visitItems(mapping.value(), map.values());
    } else if (type instanceof Type.Struct struct) {
      FieldsCodec fields = bindings.fields(bindings.schema().structDef(struct.name()));
      visitFields(fields, fields.copy(new Object[] {value}));
    } else if (type instanceof Type.Extern extern && seenValues.add(value)) {
      Object stored = bindings.codecs().toStored(extern, value);
      if (stored != null) {
        values.add(new AbstractMap.SimpleEntry<>(extern.storedAs(), stored));
      }
    } else if (type == Type.Builtin.ANY && bucketOf(value) != null) {
      meet(value);
    } else if (type == Type.Builtin.ANY) {
      ClassModel box = bindings.modelOf(value);
      if (box != null && holdsObjects(box.levels[0].layout) && seenValues.add(value)) {
        values.add(new AbstractMap.SimpleEntry<>(box.type.fields().get(0).declaredType(), value));
      } else if (box == null
          && (value instanceof Collection || value instanceof Object[])
          && seenValues.add(value)) {
        // In an existing class, an any also holds sets, queues and arrays.
        values.add(
            new AbstractMap.SimpleEntry<>(new Type.Sequence(Type.Sequence.Kind.LIST, type), value));
      }
    }
  }

  private void visitItems(Type item, Object items) {
    if (items instanceof Collection<?> collection && !collection.isEmpty()) {
      for (Object each : collection) {
        visit(item, each);
      }
    }
  }

  private void meet(Object object) {
    met[metCount++] = object;
    if (metCount == met.length) {
      addMet();
    }
  }

  private void addMet() {
    for (int k = 0, count = ids.findMost(met, metCount, metIds, 0, false, unmet); k < count; k++) {
      add(met[unmet[k]]);
    }
    metCount = 0;
  }

  /** The ID of an object, which is queued if it is new; 0 if the schema does not name its class. */
  private int add(Object object) {
    int id = ids.find(object);
    ClassBucket bucket = id > 0 ? null : bucketOf(object);
    if (bucket == null) {
      return id;
    }
    id = bucket.add(object, ids);
    ids.put(object, id);
    work.added(bucket);
    return id;
  }

  private @Nullable ClassBucket bucketOf(Object object) {
    ClassBucket bucket = bucketByClass.get(object.getClass());
    ClassModel model = bucket == null ? bindings.modelOf(object) : null;
    if (model != null && !model.isBox) {
      bucket = new ClassBucket(model);
      buckets.add(bucket);
      bucketByClass.put(object.getClass(), bucket);
    }
    return bucket;
  }
}
