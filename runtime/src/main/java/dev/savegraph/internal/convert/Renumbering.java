package dev.savegraph.internal.convert;

import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Named;
import dev.savegraph.type.Removed;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which stored objects live on, in which class, and under which IDs. */
final class Renumbering {
  private final ColumnGraph stored;
  private final List<ClassRange> ranges;
  private final Map<String, List<ClassRange>> sources = new HashMap<>();

  /** By the name of a stored enum's box, the rows that are dropped as their constant is unknown. */
  private final Map<String, BitSet> droppedRows = new HashMap<>();

  private final int objectCount;
  private final int @Nullable [] newIds;

  Renumbering(ColumnGraph stored, NameResolver names, ConversionReport findings) {
    this.stored = stored;
    List<ClassDef> used = new ArrayList<>();
    for (ClassRange range : stored.classes()) {
      ClassDef now = range.ownCount() == 0 ? null : successor(range, names, findings);
      if (now != null && survivorsOf(range) > 0) {
        if (!sources.containsKey(now.name())) {
          sources.put(now.name(), new ArrayList<>());
          used.add(now);
        }
        sourcesOf(now).add(range);
      }
      if (now == null && range.ownCount() > 0) {
        findings.noteDropped(range);
      }
    }
    List<ClassDef> ordered = ClassRange.inIdOrder(names.schema(), used);
    int[] counts = new int[ordered.size()];
    int next = 1;
    boolean keepsIds = true;
    for (int i = 0; i < counts.length; i++) {
      for (ClassRange source : sourcesOf(ordered.get(i))) {
        keepsIds &= source.firstId() == next;
        counts[i] += survivorsOf(source);
        next += survivorsOf(source);
      }
    }
    ranges = ClassRange.number(ordered, counts);
    objectCount = next - 1;
    newIds = keepsIds && objectCount == stored.objectCount() ? null : listNewIds();
  }

  /** The current classes, whose columns are yet to be filled. */
  List<ClassRange> ranges() {
    return ranges;
  }

  /** The stored classes whose own objects become, in this order, those of a current class. */
  List<ClassRange> sourcesOf(ClassDef type) {
    return sources.getOrDefault(type.name(), List.of());
  }

  /** How many own objects of a stored class live on, given that the class does. */
  int survivorsOf(ClassRange source) {
    BitSet dropped = droppedRows.get(source.type().name());
    return source.ownCount() - (dropped == null ? 0 : dropped.cardinality());
  }

  /** Whether the boxes of two stored types become one type's, so that unequal ones may be equal. */
  boolean mergesBoxes() {
    for (ClassRange range : ranges) {
      if (Boxes.isBox(range.type()) && sourcesOf(range.type()).size() > 1) {
        return true;
      }
    }
    return false;
  }

  int objectCount() {
    return objectCount;
  }

  /** For each stored ID the new one, or 0 if its object is dropped. Null if no ID changes. */
  int @Nullable [] newIds() {
    return newIds;
  }

  private int[] listNewIds() {
    int[] ids = new int[stored.objectCount() + 1];
    int next = 1;
    for (ClassRange range : ranges) {
      for (ClassRange source : sourcesOf(range.type())) {
        BitSet dropped = droppedRows.get(source.type().name());
        for (int row = 0; row < source.ownCount(); row++) {
          if (dropped == null || !dropped.get(row)) {
            ids[source.firstId() + row] = next++;
          }
        }
      }
    }
    return ids;
  }

  private @Nullable ClassDef successor(
      ClassRange range, NameResolver names, ConversionReport findings) {
    Declaration old = stored.schema().find(range.type().number());
    if (old == null) {
      return range.type(); // The box of a built-in type.
    }
    Named found = names.type(old.name());
    if (found == null) {
      findings.unknown(old.name(), range.ownCount());
    } else if (found instanceof ClassDef type && old instanceof ClassDef && type.isAbstract()) {
      findings.refuse(old.name() + " has objects in the save, but is now abstract");
    } else if (found instanceof Declaration type && type.getClass() == old.getClass()) {
      if (old instanceof EnumDef from && type instanceof EnumDef to) {
        dropUnknownConstants(range, new ConstantMap(from, to, names), findings);
      }
      return Boxes.classFor(type);
    } else if (found instanceof Removed) {
      findings.removed(old.name(), range.ownCount());
    } else {
      findings.refuse(old.name() + " is now another kind of type");
    }
    return null;
  }

  /**
   * Takes those boxes out of their column, so that each {@code any} that held one loses its target.
   */
  private void dropUnknownConstants(
      ClassRange boxes, ConstantMap constants, ConversionReport findings) {
    BitSet unknown = constants.unknownRows((VectorColumn) boxes.columns()[0], findings);
    if (!unknown.isEmpty()) {
      droppedRows.put(boxes.type().name(), unknown);
      boxes.columns()[0] = boxes.columns()[0].without(unknown);
    }
  }
}
