package dev.savegraph.internal.dormant;

import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.path.PathFinder;
import dev.savegraph.internal.prune.HeldClasses;
import dev.savegraph.internal.prune.Pruning;
import dev.savegraph.internal.reach.ReferenceGraph;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.internal.validate.DuplicateKeyCheck;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A graph divided into the part that a narrower schema can show and the dormant rest. An object is
 * dormant if its class is unknown, if it requires a dormant one, or if only hidden data holds it.
 * The graph itself never changes, and any thread may read a finished split.
 */
final class DormantPartition {
  /** The part that the program sees, and for each of its objects the ID in the whole graph. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Shown(ColumnGraph graph, int[] wholeIds) {}

  final ColumnGraph graph;
  final Layouts known;

  /** By ID, which may be that of a box or of an outside object. */
  final BitSet dormant;

  private final Map<String, HiddenParts[]> masks = new HashMap<>();
  private final BitSet foreignRoots = new BitSet(0);
  private @Nullable HiddenParts rootMask;

  /**
   * Finds the objects that their classes make dormant. Then {@link #settle} or {@link #mask} must
   * follow.
   *
   * @param known the schema of the graph, less some add-ons, types, fields and constants
   */
  DormantPartition(ColumnGraph graph, Layouts known) {
    this.graph = graph;
    this.known = known;
    dormant = new BitSet(graph.objectCount() + 1);
    for (ClassRange range : graph.classes()) {
      if (knownClass(range.type()) == null) {
        dormant.set(range.firstId(), range.firstId() + range.count());
      }
    }
    for (int i = 0; i < graph.outside().size(); i++) {
      dormant.set(graph.objectCount() + 1 + i, knownClass(graph.outside().get(i).type()) == null);
    }
    Set<String> missing = new HashSet<>();
    UnionSchema.missingAddOns(known.schema(), graph.schema()).forEach(it -> missing.add(it.name()));
    VectorColumn names = (VectorColumn) graph.roots().keys();
    for (int row = 0; row < names.rows(); row++) {
      String name = graph.strings()[names.ints()[row]];
      int colon = name.indexOf(':');
      foreignRoots.set(row, colon > 0 && missing.contains(name.substring(0, colon)));
    }
  }

  /** A class or box as the program knows it, if it does. */
  @Nullable ClassDef knownClass(ClassDef wide) {
    if (wide.number() < SchemaLimits.FIRST_NUMBER) {
      return wide;
    }
    Declaration type = known.schema().find(wide.number());
    return type == null ? null : Boxes.classFor(type);
  }

  /** The masks of a class's own columns; null if it is unknown, or the graph has none of it. */
  HiddenParts @Nullable [] masksOf(ClassDef type) {
    return masks.get(type.name());
  }

  HiddenParts rootMask() {
    return Objects.requireNonNull(rootMask);
  }

  /** Finds all the objects that are dormant, and returns what is left. */
  Shown settle() {
    markUnknownBoxes();
    BitSet held = null;
    for (int round = 0; round < Pruning.MAX_ROUNDS; round++) {
      Pruning.addDependents(graph, dormant);
      mask();
      Shown shown = show();
      if (HeldClasses.proveAllHeld(shown.graph)) {
        refuseEqualKeys(shown.graph);
        return shown;
      }
      int count = shown.graph.objectCount();
      ReferenceGraph references = new ReferenceGraph(shown.graph);
      BitSet reached = references.reachedFrom(0);
      if (reached.nextClearBit(0) <= count) {
        // An object that nothing has ever held loads as it would without dormant data.
        held = held != null ? held : new ReferenceGraph(graph).reachedFrom(0);
        BitSet starts = new BitSet();
        for (int id = 0; id <= count; id++) {
          starts.set(id, id == 0 || !held.get(shown.wholeIds[id]));
        }
        reached = starts.length() == 1 ? reached : references.reachedFrom(starts);
      }
      if (reached.nextClearBit(0) > count) {
        refuseEqualKeys(shown.graph);
        return shown;
      }
      for (int id = reached.nextClearBit(0); id <= count; id = reached.nextClearBit(id + 1)) {
        dormant.set(shown.wholeIds[id]);
      }
    }
    throw Pruning.tooManyRounds();
  }

  /** Refuses a graph whose main root is dormant, since the program would have nothing to load. */
  void requireMainRoot() {
    VectorColumn names = (VectorColumn) graph.roots().keys();
    for (int row = 0; row < names.rows(); row++) {
      if (graph.strings()[names.ints()[row]].equals("main") && rootMask().leaving.get(row)) {
        ClassDef type = graph.rangeOf(((VectorColumn) graph.roots().values()).ints()[row]).type();
        throw new IllegalArgumentException(
            "the main root is a "
                + Boxes.nameOf(type)
                + (knownClass(type) == null ? "" : " that requires such data"));
      }
    }
  }

  private void markUnknownBoxes() {
    for (ClassRange range : graph.classes()) {
      if (Boxes.isBox(range.type())
          && known.schema().find(range.type().number()) instanceof EnumDef type) {
        BitSet numbers = known.numbersOf(type.name());
        char[] cells = (char[]) ((VectorColumn) range.columns()[0]).array();
        for (int row = 0; row < range.count(); row++) {
          dormant.set(range.firstId() + row, !numbers.get(cells[row]));
        }
      }
    }
  }

  /** Makes the masks for the objects that are {@link #dormant} by now. */
  void mask() {
    BitSet touchedBoxes = new BitSet(0);
    HiddenParts.Scope scope = new HiddenParts.Scope(graph.schema(), known, dormant, touchedBoxes);
    // A box has no identity, so its hidden parts count as those of the cell that holds it. Each
    // pass goes one box further out.
    for (int before = -1; before < touchedBoxes.cardinality(); ) {
      before = touchedBoxes.cardinality();
      for (ClassRange range : graph.classes()) {
        if (Boxes.isBox(range.type())) {
          for (HiddenParts mask : maskClass(range, scope)) {
            mask.touched.stream().forEach(row -> touchedBoxes.set(range.firstId() + row));
          }
        }
      }
    }
    for (ClassRange range : graph.classes()) {
      if (!Boxes.isBox(range.type())) {
        var unused = maskClass(range, scope);
      }
    }
    rootMask = HiddenParts.ofRoots(graph.roots(), foreignRoots, scope);
  }

  private HiddenParts[] maskClass(ClassRange range, HiddenParts.Scope scope) {
    ClassDef type = knownClass(range.type());
    if (type == null) {
      return new HiddenParts[0];
    }
    HiddenParts[] own = HiddenParts.ofFields(range.type(), range.columns(), type, false, scope);
    masks.put(range.type().name(), own);
    return own;
  }

  /** The dormant ones among the first rows of a class. */
  BitSet dormantRows(ClassRange range, int rows) {
    return dormant.get(range.firstId(), range.firstId() + rows);
  }

  private Shown show() {
    List<ClassRange> sources = new ArrayList<>();
    List<ClassDef> classes = new ArrayList<>();
    int[] counts = new int[graph.classes().size()];
    for (ClassRange range : graph.classes()) {
      if (dormantRows(range, range.count()).cardinality() < range.count()) {
        counts[sources.size()] =
            range.ownCount() - dormantRows(range, range.ownCount()).cardinality();
        sources.add(range);
        classes.add(Objects.requireNonNull(knownClass(range.type())));
      }
    }
    List<ClassRange> ranges = ClassRange.number(classes, Arrays.copyOf(counts, sources.size()));
    for (int r = 0; r < ranges.size(); r++) {
      ClassRange source = sources.get(r);
      BitSet hidden = dormantRows(source, source.count());
      Column[] columns =
          HiddenParts.applyAll(Objects.requireNonNull(masksOf(source.type())), source.columns());
      for (int i = 0; i < columns.length; i++) {
        ranges.get(r).columns()[i] = columns[i].without(hidden);
      }
    }
    int[] shownIds = new int[graph.objectCount() + graph.outside().size() + 1];
    int[] wholeIds = new int[shownIds.length - dormant.cardinality()];
    List<OutsideTarget> outside = new ArrayList<>();
    for (int id = 0, next = 0; id < shownIds.length; id = dormant.nextClearBit(id + 1)) {
      shownIds[id] = next;
      wholeIds[next++] = id;
      if (id > graph.objectCount()) {
        OutsideTarget target = graph.outside().get(id - graph.objectCount() - 1);
        outside.add(new OutsideTarget(known.schema().classDef(target.type().name()), target.key()));
      }
    }
    TableColumn roots = (TableColumn) rootMask().apply(graph.roots()).without(new BitSet(0));
    ColumnGraph shown = new ColumnGraph(known, ranges, graph.strings(), roots, outside);
    shown.renumber(shownIds);
    return new Shown(shown, wholeIds);
  }

  private void refuseEqualKeys(ColumnGraph shown) {
    boolean mayRepeat = false;
    for (ClassRange range : graph.classes()) {
      for (HiddenParts mask : masks.getOrDefault(range.type().name(), new HiddenParts[0])) {
        // Any box may be a key, or lie in one.
        mayRepeat |= mask.blursKeys || (Boxes.isBox(range.type()) && !mask.touched.isEmpty());
      }
    }
    try {
      if (mayRepeat) {
        DuplicateKeyCheck.refuse(shown, "differs only in unknown data from");
      }
    } catch (CellFault fault) {
      throw new IllegalArgumentException(PathFinder.explain(shown, fault), fault);
    }
  }
}
