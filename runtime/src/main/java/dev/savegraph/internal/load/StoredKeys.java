package dev.savegraph.internal.load;

import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.registry.KeyGroup;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The keys of the stored objects of one class that declares a key, with the IDs of those objects.
 */
final class StoredKeys {
  /** Its objects are null until {@link #withObjects}. */
  final KeyGroup group;

  final int[] ids;

  private StoredKeys(Class<?> scope, ClassRange range, String[] strings, BitSet wanted) {
    int first = range.firstId();
    ids = new int[wanted.get(first, first + range.count()).cardinality()];
    Object[] keys = new Object[ids.length];
    VectorColumn column = (VectorColumn) range.columns()[range.type().keyIndex()];
    for (int i = 0, id = first - 1; i < ids.length; i++) {
      id = wanted.nextSetBit(id + 1);
      ids[i] = id;
      keys[i] = column.keyAt(id - first, strings);
    }
    group = new KeyGroup(scope, keys, new Object[ids.length]);
  }

  /** The keys of the objects with the wanted IDs. */
  static List<StoredKeys> of(LoadingSave save, BitSet wanted) {
    List<StoredKeys> all = new ArrayList<>();
    for (ClassRange range : save.graph.classes()) {
      if (range.type().keyIndex() >= 0) {
        Class<?> scope = save.loader.model(range).binding().javaType();
        all.add(new StoredKeys(scope, range, save.graph.strings(), wanted));
      }
    }
    return all;
  }

  @SuppressWarnings("NullAway") // Every object has been made by now.
  KeyGroup withObjects(Loader loader) {
    for (int i = 0; i < ids.length; i++) {
      group.objects()[i] = loader.object(ids[i]);
    }
    return group;
  }
}
