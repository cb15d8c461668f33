package dev.savegraph.internal.save;

import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.codec.FormatCallbacks;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.prefetch.Prefetch;
import dev.savegraph.internal.registry.KeyTable;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.internal.walk.ClassBucket;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The weak references, cross references and links of a save whose targets it had not met at the
 * time. Only the end of the walk tells whether each is inside, outside or cleared. Until then its
 * cell holds the complement of its position here.
 */
final class PendingReferences {
  private final Capture capture;
  private final List<OutsideTarget> outside = new ArrayList<>();

  /** The outside objects by the name of a class and a key. */
  private final Map<String, KeyTable<Named>> links = new HashMap<>();

  private final Map<String, KeyTable<Named>> crossrefs = new HashMap<>();

  /** The targets of cross references, in the order in which they were met. */
  private final List<Named> leaving = new ArrayList<>();

  private Object[] targets = new Object[0];
  private Column[] columns = new Column[0];
  private int[] rows = new int[0];
  private int count;

  /** An outside object's index, and the first reference to it. */
  private record Named(int index, int reference) {}

  PendingReferences(Capture capture) {
    this.capture = capture;
  }

  /** Notes a reference, and returns what its cell holds for now. */
  int add(Object target, Column column, int row) {
    if (count == targets.length) {
      int length = Math.max(16, 2 * count);
      targets = Arrays.copyOf(targets, length);
      columns = Arrays.copyOf(columns, length);
      rows = Arrays.copyOf(rows, length);
    }
    targets[count] = target;
    columns[count] = column;
    rows[count] = row;
    return ~count++;
  }

  List<OutsideTarget> outside() {
    return outside;
  }

  /** For each reference: a provisional ID, 0 if cleared, or the complement of an outside index. */
  int[] settle() {
    int[] settled = new int[count];
    for (int from = 0, to; from < count; from = to) {
      to = from + 1;
      while (to < count && to - from < BlockPool.BLOCK && columns[to] == columns[from]) {
        to++;
      }
      settle(from, to, settled);
    }
    for (int i = 0; !crossrefs.isEmpty() && i < capture.buckets.size(); i++) {
      checkNoTwins(capture.buckets.get(i));
    }
    return settled;
  }

  /** Settles references of one column, in short loops that can wait for many objects at once. */
  private void settle(int from, int to, int[] settled) {
    capture.prefetched += Prefetch.objects(targets, from, to);
    Type.Reference type = (Type.Reference) columns[from].layout().type().withoutMaybe();
    if (type.kind() == Type.Reference.Kind.LINK) {
      ClassDef target = capture.bindings.schema().classDef(type.target());
      for (int i = from; i < to; i++) {
        settled[i] = ~link(i, target);
      }
      return;
    }
    for (int i = from; i < to; i++) {
      settled[i] = capture.ids.find(targets[i]);
    }
    for (int i = from; type.kind() == Type.Reference.Kind.CROSSREF && i < to; ) {
      int end = i + 1;
      while (settled[i] == 0
          && end < to
          && settled[end] == 0
          && hasClassOf(targets[end], targets[i])) {
        end++;
      }
      if (settled[i] == 0) {
        crossrefs(i, end, settled);
      }
      i = end;
    }
  }

  private boolean hasClassOf(Object target, Object other) {
    return target.getClass() == other.getClass()
        && capture.bindings.callbacks().typeNameOf(target) == null;
  }

  /**
   * Refuses a cross reference whose target no load would find: one that is in none of these saves,
   * and for which the format does not vouch either.
   */
  void requireTargets(List<Capture> saves) {
    ClassModels bindings = capture.bindings;
    for (int from = 0, to; from < leaving.size(); from = to) {
      ClassDef type = outside.get(leaving.get(from).index).type();
      to = from + 1;
      while (to < leaving.size()
          && to - from < BlockPool.BLOCK
          && outside.get(leaving.get(to).index).type().name().equals(type.name())) {
        to++;
      }
      Object[] objects = new Object[to - from];
      Object[] keys = new Object[objects.length];
      for (int i = 0; i < objects.length; i++) {
        objects[i] = targets[leaving.get(from + i).reference];
        keys[i] = outside.get(leaving.get(from + i).index).key();
      }
      boolean[] isVouchedFor =
          bindings
              .callbacks()
              .vouchesFor(objects, bindings.keyOwner(type).binding().javaType(), keys);
      for (int i = 0; i < objects.length; i++) {
        if (!isVouchedFor[i] && !isIn(saves, objects[i])) {
          Named named = leaving.get(from + i);
          throw fault(
              named.reference,
              "refers to "
                  + outside.get(named.index)
                  + ", which is not in the save, so the save could not be loaded. "
                  + bindings.callbacks().adviceOnOutsideTargets());
        }
      }
    }
  }

  static boolean isIn(List<Capture> saves, Object target) {
    for (Capture save : saves) {
      if (save.ids.find(target) > 0) {
        return true;
      }
    }
    return false;
  }

  private int link(int reference, ClassDef target) {
    Object key = capture.bindings.callbacks().standInKey(targets[reference]);
    if (key == null) {
      throw Codec.misfit(columns[reference], rows[reference], targets[reference]);
    }
    return name(tableOf(links, target, reference), target, hasStringKey(target), key, reference)
        .index;
  }

  /** Names outside targets that have one class. */
  private void crossrefs(int from, int to, int[] settled) {
    FormatCallbacks callbacks = capture.bindings.callbacks();
    Object first = targets[from];
    boolean standsIn = callbacks.standInKey(first) != null;
    // A file may state an abstract class for an outside object, which an untyped graph keeps.
    ClassModel stated = standsIn ? capture.bindings.modelOf(first) : null;
    ClassModel model = stated != null ? stated : capture.modelOf(first, columns[from], rows[from]);
    ClassDef owner = capture.bindings.schema().keyOwner(model.type);
    if (owner == null) {
      throw fault(from, "is a " + model.type.name() + " that is not in the save and has no key");
    }
    @Nullable Object[] keys = standsIn ? null : model.keysOf(Arrays.copyOfRange(targets, from, to));
    KeyTable<Named> byKey = tableOf(crossrefs, owner, from);
    boolean isString = hasStringKey(owner);
    for (int i = from; i < to; i++) {
      Object key = keys == null ? callbacks.standInKey(targets[i]) : keys[i - from];
      if (key == null) {
        throw fault(i, "is a " + model.type.name() + " whose key is null");
      }
      Named named = name(byKey, model.type, isString, key, i);
      if (named.reference == i) {
        leaving.add(named);
      } else if (standsIn
          ? !outside.get(named.index).type().name().equals(model.type.name())
          : targets[named.reference] != targets[i]) {
        throw fault(i, "has the key " + Quoting.value(key) + " of another outside object");
      }
      settled[i] = ~named.index;
    }
  }

  private boolean hasStringKey(ClassDef type) {
    Field field = capture.bindings.schema().key(type);
    return field != null && field.type() == Type.Builtin.STRING;
  }

  /** The first table has room for all references from this one on, as most saves need no other. */
  private KeyTable<Named> tableOf(
      Map<String, KeyTable<Named>> known, ClassDef scope, int reference) {
    KeyTable<Named> byKey = known.get(scope.name());
    if (byKey == null) {
      byKey = new KeyTable<>(known.isEmpty() ? count - reference : 0);
      known.put(scope.name(), byKey);
    }
    return byKey;
  }

  private Named name(
      KeyTable<Named> byKey, ClassDef type, boolean isString, Object key, int reference) {
    if (!(isString ? key instanceof String : key instanceof Long)) {
      throw fault(reference, "has the key " + Quoting.value(key) + ", unfit for " + type.name());
    }
    Named named = byKey.get(key);
    if (named == null) {
      named = new Named(outside.size(), reference);
      byKey.put(key, named);
      outside.add(new OutsideTarget(type, key));
    }
    return named;
  }

  /** An outside object with the key of an inside one would turn into that one on loading. */
  private void checkNoTwins(ClassBucket bucket) {
    for (int level = 0; level < bucket.levels.length; level++) {
      ClassDef owner = (ClassDef) bucket.model.levels[level].type;
      KeyTable<Named> byKey = crossrefs.get(owner.name());
      if (byKey == null) {
        continue;
      }
      VectorColumn keys = (VectorColumn) bucket.levels[level].children()[owner.keyIndex()];
      for (int row = 0; row < keys.rows(); row++) {
        Object key = keys.keyAt(row, capture.strings.unsized());
        Named twin = byKey.get(key);
        if (twin != null) {
          throw fault(
              twin.reference,
              "is not in the save, but has the key "
                  + Quoting.value(key)
                  + " of an object that is");
        }
      }
    }
  }

  private CellFault fault(int reference, String problem) {
    return new CellFault(columns[reference], rows[reference], problem);
  }
}
