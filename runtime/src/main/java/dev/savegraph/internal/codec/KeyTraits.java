package dev.savegraph.internal.codec;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.keys.DistinctKeys;
import dev.savegraph.internal.keys.HashCollisions;
import dev.savegraph.internal.keys.Unhashed;
import dev.savegraph.type.Type;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import org.jspecify.annotations.Nullable;

/**
 * Decides from the type of a set's items or a map's keys which checks a save must make on the
 * collection, and whether a load can fill it at once.
 */
public final class KeyTraits {
  /** Objects may define equality, and then it may read fields that are not loaded yet. */
  private boolean holdsObjects;

  /** A key can change, to equal another, while it is in the collection. */
  private boolean canChange;

  /**
   * Whether many keys with one hash are harmless here. A hash table orders strings and numbers, and
   * objects are checked later if any class has a {@code hashCode} of its own.
   */
  private boolean isCollisionProof;

  /** The keys have equality of the application's making, which may read the objects in them. */
  private boolean isForeign;

  private @Nullable Codec extern;

  KeyTraits(Layout key) {
    inspect(key);
    isCollisionProof = key instanceof Layout.Vector && !canChange;
  }

  /** Takes in what only the Java types tell. {@code extern} is the codec of a key that is one. */
  public void adjust(boolean isForeign, @Nullable Codec extern) {
    this.isForeign = isForeign;
    this.extern = extern;

    canChange |= isForeign;
    isCollisionProof &= !isForeign;
  }

  /** Whether saving this collection needs {@link #checkSaved}. */
  public boolean needsCheck(Object collection, int size) {
    return size > 1 && (holdsObjects || canChange || !isPlain(collection) || mayCollide(size));
  }

  /**
   * Refuses a collection that would not load, because its keys are not distinct in a new hash table
   * or share one hash.
   */
  public void checkSaved(
      Object collection, Collection<?> keys, Column out, int row, WriteContext context) {
    context.hasForeignKeys |= isForeign || (canChange && collection instanceof Unhashed);

    if (extern != null) {
      extern.checkDistinct(keys, out, row);
    }
    DistinctKeys distinct = new DistinctKeys(keys, out, row, context.collisions);
    if (collection instanceof Unhashed) {
      distinct.checkHashes();
    } else if (canChange || !isPlain(collection) || (holdsObjects && mayCollide(keys.size()))) {
      distinct.check();
    } else if (holdsObjects) {
      context.checkLater(distinct);
    } else {
      // These keys cannot change, so the table that holds them has kept them distinct.
      distinct.checkHashes();
    }
  }

  /** Whether the keys can go in one by one, as they are read. */
  boolean fillsDirectly(Object collection, int size, ReadContext context) {
    return !mustWait(collection, context) && !mayCollide(size);
  }

  /** The same for all rows of a column, each of which goes into one of the JDK's hash tables. */
  public boolean fillsAllDirectly(TableColumn column, ReadContext context) {
    int[] ends = column.ends().ints();
    int largest = 0;
    for (int row = 0, start = 0; !isCollisionProof && row < column.rows(); start = ends[row++]) {
      largest = Math.max(largest, ends[row] - start);
    }
    return !mayCollide(largest) && !(holdsObjects && context.hasOwnEquality());
  }

  /** Whether the keys can go in only when all objects have their fields. */
  boolean mustWait(Object collection, ReadContext context) {
    return holdsObjects && (isForeign || !isPlain(collection) || context.hasOwnEquality());
  }

  private boolean mayCollide(int size) {
    return !isCollisionProof && size > HashCollisions.FREE;
  }

  /**
   * Whether this is one of the JDK's collections that go by {@code hashCode} and {@code equals}.
   */
  private static boolean isPlain(Object collection) {
    Class<?> type = collection.getClass();
    return type == LinkedHashMap.class
        || type == LinkedHashSet.class
        || type == HashMap.class
        || type == HashSet.class;
  }

  private void inspect(Layout layout) {
    if (layout instanceof Layout.Table table) {
      canChange |= table.hasEnds() && !(table.type() instanceof Type.Maybe);
      for (Layout.Child child : table.children()) {
        inspect(child.layout());
      }
    } else if (((Layout.Vector) layout).element() == Element.ID) {
      Type type = layout.type().withoutMaybe();
      holdsObjects = true;
      canChange |= type == Type.Builtin.ANY;
    }
  }
}
