package dev.savegraph.tools.internal.salvage;

import dev.savegraph.error.Loss;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.NestedColumn;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.damage.DamagedGraph;
import dev.savegraph.internal.prune.Pruning;
import dev.savegraph.internal.reach.ReferenceGraph;
import dev.savegraph.internal.validate.BoxDepths;
import dev.savegraph.internal.validate.DuplicateKeyCheck;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Makes a valid graph of a damaged one, and keeps every object that can stay. */
public final class GraphRepair {
  private GraphRepair() {}

  /** Takes over the columns. {@code changes} gains a line for each kind of change. */
  public static ColumnGraph repair(DamagedGraph source, List<String> changes) {
    int before = changes.size();
    source.lostTables.forEach(table -> changes.add("lost " + table));
    SalvageLog log = new SalvageLog();
    CellRepair cells = new CellRepair(source, log);
    ColumnGraph graph = cells.run();
    log.moveTo(changes, graph, cells.dropped);
    if (changes.size() > before || !cells.dropped.isEmpty() || !hasSoundBoxes(graph)) {
      graph = prune(graph, cells.dropped, changes);
    }
    dropRepeats(graph, log);
    log.moveTo(changes, graph, new BitSet());
    return changes.size() == before ? graph : withUnheldRooted(graph, changes);
  }

  /** A box that holds itself has no other holder, so pruning takes it out. */
  private static boolean hasSoundBoxes(ColumnGraph graph) {
    try {
      var unused = BoxDepths.of(graph);
      return true;
    } catch (CellFault e) {
      return false;
    }
  }

  private static ColumnGraph prune(ColumnGraph graph, BitSet dropped, List<String> changes) {
    BitSet staying = objectsOf(graph);
    staying.andNot(dropped);
    int roots = graph.roots().keys().rows();
    List<Loss> losses = new ArrayList<>();
    long unknown =
        graph.classes().stream()
            .filter(range -> range.type().name().equals(DamagedGraph.LOST_CLASS))
            .mapToLong(ClassRange::count)
            .sum();
    if (unknown > 0) {
      changes.add("dropped objects whose class is lost: " + unknown);
    }
    ColumnGraph rest = pruneHolding(graph, staying, losses);
    int lostRoots = roots - rest.roots().keys().rows();
    for (Loss loss : losses) {
      if (loss.kind() == Loss.Kind.DROPPED_OBJECT) {
        changes.add(
            "dropped objects of " + loss.what() + " that need a lost target: " + loss.count());
      } else if (!loss.what().equals("roots")) {
        changes.add(
            "cleared references to dropped objects in " + loss.what() + ": " + loss.count());
      }
    }
    if (lostRoots > 0) {
      changes.add("dropped roots: " + lostRoots);
    }
    return rest;
  }

  /** These objects are roots meanwhile, so that none goes only because its holder does. */
  private static ColumnGraph pruneHolding(ColumnGraph graph, BitSet held, List<Loss> losses) {
    // No real root has the null string for a name.
    held.stream().forEach(id -> addRoot(graph, 0, id));
    ColumnGraph rest = Pruning.prune(graph, losses, null);
    int[] names = ((VectorColumn) rest.roots().keys()).ints();
    BitSet added = new BitSet();
    IntStream.range(0, rest.roots().keys().rows())
        .filter(row -> names[row] == 0)
        .forEach(added::set);
    rest.roots().dropItems(added);
    return rest;
  }

  private static BitSet objectsOf(ColumnGraph graph) {
    BitSet objects = new BitSet();
    for (ClassRange range : graph.classes()) {
      if (!Boxes.isBox(range.type())) {
        objects.set(range.firstId(), range.firstId() + range.ownCount());
      }
    }
    return objects;
  }

  private static void addRoot(ColumnGraph graph, int name, int id) {
    ((VectorColumn) graph.roots().keys()).add(name);
    ((VectorColumn) graph.roots().values()).add(id);
    graph.roots().ends().ints()[0]++;
  }

  private static void dropRepeats(ColumnGraph graph, SalvageLog log) {
    DuplicateKeyCheck keys = DuplicateKeyCheck.of(graph);
    dropRepeats(keys, graph.roots(), "roots", 0, log);
    for (ClassRange range : graph.classes()) {
      for (int i = 0; i < range.columns().length; i++) {
        String name = Boxes.nameOf(range.type(), range.type().fields().get(i));
        dropRepeats(keys, range.columns()[i], name, range.firstId(), log);
      }
    }
  }

  private static void dropRepeats(
      DuplicateKeyCheck keys, Column field, String name, int firstId, SalvageLog log) {
    // The inner ones go first, since they may be the keys of the outer ones.
    List<NestedColumn> sites = NestedColumn.within(field);
    for (int i = sites.size() - 1; i >= 0; i--) {
      if (sites.get(i).column instanceof TableColumn table
          && ReferenceRules.hasKeys(table.layout().type())) {
        BitSet repeats = keys.repeats(table);
        if (!repeats.isEmpty()) {
          BitSet rows = new BitSet();
          repeats.stream().forEach(item -> rows.set(table.rowOf(item)));
          log.note("dropped repeated keys from values of " + name, sites.get(i), firstId, rows);
          table.dropItems(repeats);
        }
      }
    }
  }

  /** Gives roots to the objects that have lost their holders, as the next save would drop them. */
  private static ColumnGraph withUnheldRooted(ColumnGraph graph, List<String> changes) {
    // This takes out the boxes of dropped entries, which must not become roots.
    ColumnGraph rest = pruneHolding(graph, objectsOf(graph), new ArrayList<>());
    BitSet tops = new ReferenceGraph(rest).unheldTops();
    List<String> strings = new ArrayList<>(Arrays.asList(rest.strings()));
    Set<String> taken = new HashSet<>(strings);
    int number = 0;
    for (int id = tops.nextSetBit(0); id >= 0; id = tops.nextSetBit(id + 1)) {
      do {
        number++;
      } while (taken.contains("salvaged " + number));
      addRoot(rest, strings.size(), id);
      strings.add("salvaged " + number);
    }
    if (!tops.isEmpty()) {
      changes.add(
          "added roots named \"salvaged N\" for objects that nothing holds now: "
              + tops.cardinality());
    }
    return new ColumnGraph(
        rest.layouts(),
        rest.classes(),
        strings.toArray(new String[0]),
        rest.roots(),
        rest.outside());
  }
}
