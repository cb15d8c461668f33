package dev.savegraph.internal.save;

import dev.savegraph.internal.codec.Bindings;
import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.memory.Prefetch;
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

/**
 * The weak references, cross references and links of a save whose targets it had not met at the
 * time. Only the end of the walk tells whether each is inside, outside or cleared. Until then its
 * cell holds the complement of its position here.
 */
final class PendingReferences {
  private final Capture capture;
  private final List<OutsideTarget> outside = new ArrayList<>();

  /** The outside objects by the name of a class and a key. */
  private final Map<String, Map<Object, Named>> links = new HashMap<>();

  private final Map<String, Map<Object, Named>> crossrefs = new HashMap<>();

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
    for (int i = 0; i < count; i++) {
      if (i % BlockPool.BLOCK == 0) {
        capture.prefetched += Prefetch.objects(targets, i, Math.min(count, i + BlockPool.BLOCK));
      }
      Type type = columns[i].layout().type();
      Type.Reference reference = (Type.Reference) type.withoutMaybe();
      if (reference.kind() == Type.Reference.Kind.LINK) {
        settled[i] = ~link(i, capture.bindings.schema().classDef(reference.target()));
        continue;
      }
      settled[i] = capture.ids.find(targets[i]);
      if (settled[i] == 0 && reference.kind() == Type.Reference.Kind.CROSSREF) {
        settled[i] = ~crossref(i);
      }
    }
    for (int i = 0; !crossrefs.isEmpty() && i < capture.buckets.size(); i++) {
      checkNoTwins(capture.buckets.get(i));
    }
    return settled;
  }

  /**
   * Refuses a cross reference whose target no load would find: one that is in none of these saves,
   * and for which the format does not vouch either.
   */
  void requireTargets(List<Capture> saves) {
    Bindings bindings = capture.bindings;
    for (Named named : leaving) {
      Object target = targets[named.reference];
      OutsideTarget stored = outside.get(named.index);
      Class<?> scope = bindings.keyOwner(stored.type()).binding().javaType();
      if (!bindings.callbacks().vouchesFor(target, scope, stored.key()) && !isIn(saves, target)) {
        throw fault(
            named.reference,
            "refers to "
                + stored
                + ", which is not in the save, so the save could not be loaded. "
                + bindings.callbacks().adviceOnOutsideTargets());
      }
    }
  }

  private static boolean isIn(List<Capture> saves, Object target) {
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
    return name(links, target, target, key, reference).index;
  }

  private int crossref(int reference) {
    Object target = targets[reference];
    Object standInKey = capture.bindings.callbacks().standInKey(target);
    // A file may state an abstract class for an outside object, which an untyped graph keeps.
    ClassModel stated = standInKey != null ? capture.bindings.modelOf(target) : null;
    ClassModel model =
        stated != null ? stated : capture.modelOf(target, columns[reference], rows[reference]);
    ClassDef owner = capture.bindings.schema().keyOwner(model.type);
    if (owner == null) {
      throw fault(
          reference, "is a " + model.type.name() + " that is not in the save and has no key");
    }
    Object key = standInKey != null ? standInKey : model.keyOf(target);
    if (key == null) {
      throw fault(reference, "is a " + model.type.name() + " whose key is null");
    }
    Named named = name(crossrefs, owner, model.type, key, reference);
    if (named.reference == reference) {
      leaving.add(named);
    }
    boolean same =
        standInKey != null
            ? outside.get(named.index).type().name().equals(model.type.name())
            : targets[named.reference] == target;
    if (!same) {
      throw fault(reference, "has the key " + Quoting.value(key) + " of another outside object");
    }
    return named.index;
  }

  private Named name(
      Map<String, Map<Object, Named>> known,
      ClassDef scope,
      ClassDef type,
      Object key,
      int reference) {
    Map<Object, Named> byKey = known.get(scope.name());
    if (byKey == null) {
      byKey = new HashMap<>();
      known.put(scope.name(), byKey);
    }
    Named named = byKey.get(key);
    if (named == null) {
      Field field = capture.bindings.schema().key(type);
      boolean isString = field != null && field.type() == Type.Builtin.STRING;
      if (!(isString ? key instanceof String : key instanceof Long)) {
        throw fault(reference, "has the key " + Quoting.value(key) + ", unfit for " + type.name());
      }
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
      Map<Object, Named> byKey = crossrefs.get(owner.name());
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
