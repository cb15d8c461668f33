package dev.savegraph.internal.dormant;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.convert.AbsentFields;
import dev.savegraph.internal.convert.Converter;
import dev.savegraph.internal.convert.GrowingPool;
import dev.savegraph.internal.convert.LossTotals;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.path.PathFinder;
import dev.savegraph.internal.prune.Orphans;
import dev.savegraph.internal.prune.Pruning;
import dev.savegraph.internal.reach.ReferenceGraph;
import dev.savegraph.internal.save.KeptObjects;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.internal.validate.Validator;
import dev.savegraph.type.AddOnDef;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Makes one graph of the columns that a save has captured and the dormant data of their objects.
 * The dormant objects join their classes, each host gets its hidden parts back, and then all that
 * has lost its host or a target is pruned.
 */
final class DormantMerge {
  private static final String DORMANT_TWIN =
      ", and one of them is dormant. Give the live one a key that SaveData.dormantKeys lacks";

  private final ColumnGraph captured;
  private final @Nullable KeptObjects survivors;
  private final List<HostPositions> shares;
  private final LossTotals losses = new LossTotals();

  DormantMerge(ColumnGraph captured, @Nullable KeptObjects survivors, List<HostPositions> shares) {
    this.captured = captured;
    this.survivors = survivors;
    this.shares = new ArrayList<>(shares);
  }

  DormantSave.Joined run() {
    ColumnGraph live;
    try {
      Layouts wide = commonLayouts();
      shares.replaceAll(share -> share.under(wide, captured.layouts()));
      live = convertCopy(captured, wide);
    } catch (IllegalArgumentException | IncompatibleSaveException e) {
      throw new InvalidGraphException(
          "the objects have dormant data from several saves, which does not fit into one: "
              + e.getMessage(),
          e);
    }
    List<DormantIdMapper> translations = new ArrayList<>();
    GrowingPool strings = new GrowingPool(live.strings());
    ColumnGraph graph = stack(live, strings, translations);
    boolean mayHaveOrphans = shares.size() > 1 || survivors != null;
    for (DormantIdMapper translation : translations) {
      keepAbsentAsLoaded(graph, translation);
      mayHaveOrphans |= !new HiddenPartsMerge(graph, translation, losses).run();
      mayHaveOrphans |= translation.share.hosts.cardinality() < translation.share.data.hostCount;
      if (translation.share.hosts.get(DormantData.ROOTS)) {
        for (Loss loss : translation.share.data.untold) {
          losses.add(loss.kind(), loss.what(), loss.count());
        }
      }
    }
    DormantNotes.renumber(graph, translations);
    graph =
        new ColumnGraph(
            graph.layouts(), graph.classes(), strings.toArray(), graph.roots(), graph.outside());
    graph = pruned(mayHaveOrphans ? withoutOrphans(graph) : graph);
    try {
      Validator.validate(graph);
    } catch (CellFault fault) {
      throw fault.toException(
          PathFinder.explain(graph, fault) + (fault.otherRow < 0 ? "" : DORMANT_TWIN));
    }
    List<Loss> untold = new ArrayList<>();
    losses.appendTo(untold);
    return new DormantSave.Joined(graph, untold);
  }

  /**
   * A live object lists every unknown field as absent, which is right only for a new one. A host
   * gets its values back, so it lacks only those of them that it lacked in the load.
   */
  private static void keepAbsentAsLoaded(ColumnGraph graph, DormantIdMapper translation) {
    ColumnGraph loaded = translation.share.split.graph;
    AbsentFields lists = new AbsentFields(translation.strings, Budget.withinHeap());
    AbsentFields oldLists =
        new AbsentFields(new GrowingPool(loaded.strings()), Budget.withinHeap());
    for (ClassRange from : loaded.classes()) {
      ClassRange to = graph.range(from.type().name());
      AbsentFields.Cells old = AbsentFields.Cells.of(from);
      AbsentFields.Cells now = to == null ? null : AbsentFields.Cells.of(to);
      for (int row = 0; to != null && old != null && now != null && row < from.ownCount(); row++) {
        int id = from.firstId() + row;
        if (translation.share.hosts.get(id) && translation.ids[id] > 0) {
          int newRow = translation.ids[id] - to.firstId();
          List<String> names = new ArrayList<>(oldLists.at(old.get(row)));
          names.retainAll(lists.at(now.get(newRow)));
          now.set(newRow, lists.indexOf(names));
        }
      }
    }
  }

  private Layouts commonLayouts() {
    DormantPartition first = shares.get(0).split;
    if (shares.size() == 1 && first.known == captured.layouts()) {
      return first.graph.layouts();
    }
    Schema wide = captured.schema();
    for (HostPositions share : shares) {
      Schema next = share.split.graph.schema();
      wide = UnionSchema.of(wide, next, /* suspectsRenames= */ false);
      for (AddOnDef addOn : next.addOns()) {
        if (!wide.addOns().contains(addOn)) {
          throw new IllegalArgumentException(
              "they differ in the version or the steps of the add-on " + addOn.name());
        }
      }
    }
    return new Layouts(wide);
  }

  /** A graph under a wider schema. Each class keeps its objects, in their order. */
  static ColumnGraph convertCopy(ColumnGraph graph, Layouts wide) {
    BitSet none = new BitSet(0);
    List<ClassRange> ranges =
        ClassRange.number(
            graph.classes().stream().map(ClassRange::type).collect(Collectors.toList()),
            graph.classes().stream().mapToInt(ClassRange::ownCount).toArray());
    for (int r = 0; r < ranges.size(); r++) {
      Column[] columns = graph.classes().get(r).columns();
      Arrays.setAll(ranges.get(r).columns(), i -> columns[i].without(none));
    }
    TableColumn roots = (TableColumn) graph.roots().without(none);
    ColumnGraph copy =
        new ColumnGraph(graph.layouts(), ranges, graph.strings(), roots, graph.outside());
    return Converter.convert(copy, wide, false, new ArrayList<>(), Budget.withinHeap());
  }

  /**
   * A graph in which each class has its live objects, and then the dormant ones of each share. Its
   * cells index {@code strings}, of which its own pool has only the live part.
   */
  private ColumnGraph stack(
      ColumnGraph live, GrowingPool strings, List<DormantIdMapper> translations) {
    List<ClassRange> ranges = numberClasses(live);
    int objects = ranges.stream().mapToInt(ClassRange::ownCount).sum();
    List<OutsideTarget> outside = new ArrayList<>(live.outside());
    for (HostPositions share : shares) {
      translations.add(new DormantIdMapper(share, strings, outside, objects + 1));
    }
    ColumnGraph graph =
        new ColumnGraph(live.layouts(), ranges, live.strings(), live.roots(), outside);
    renumberLive(live, graph);
    for (ClassRange range : ranges) {
      int next = range.firstId() + ownCount(live, range.type());
      for (DormantIdMapper translation : translations) {
        next = numberShare(translation, range, next);
      }
    }
    if (shares.size() > 1) {
      unifyOverwritten(translations);
    }
    for (ClassRange range : ranges) {
      for (int i = 0; i < range.columns().length; i++) {
        range.columns()[i] =
            Column.empty(live.layouts().of(range.type()).children().get(i).layout());
        range.columns()[i].reserveRows(range.count());
      }
      appendRows(range, live, null);
      for (DormantIdMapper translation : translations) {
        appendRows(range, translation.share.split.graph, translation);
      }
    }
    return graph;
  }

  private List<ClassRange> numberClasses(ColumnGraph live) {
    Map<String, Integer> counts = new HashMap<>();
    List<ClassDef> used = new ArrayList<>();
    for (ClassRange range : live.classes()) {
      counts.put(range.type().name(), range.ownCount());
      used.add(range.type());
    }
    for (HostPositions share : shares) {
      for (ClassRange range : share.split.graph.classes()) {
        int count = share.split.dormantRows(range, range.ownCount()).cardinality();
        if (count > 0) {
          counts.merge(range.type().name(), count, Integer::sum);
          used.add(range.type());
        }
      }
    }
    List<ClassDef> classes = ClassRange.inIdOrder(live.schema(), used);
    return ClassRange.number(
        classes, classes.stream().mapToInt(type -> counts.getOrDefault(type.name(), 0)).toArray());
  }

  private static int ownCount(ColumnGraph graph, ClassDef type) {
    ClassRange range = graph.range(type.name());
    return range == null ? 0 : range.ownCount();
  }

  /** Gives the references in the live columns the IDs of the stacked graph. */
  private static void renumberLive(ColumnGraph live, ColumnGraph stacked) {
    int[] newIds = new int[1 + live.objectCount() + live.outside().size()];
    for (ClassRange from : live.classes()) {
      int first = Objects.requireNonNull(stacked.range(from.type().name())).firstId();
      for (int row = 0; row < from.ownCount(); row++) {
        newIds[from.firstId() + row] = first + row;
      }
    }
    for (int id = live.objectCount() + 1; id < newIds.length; id++) {
      newIds[id] = id - live.objectCount() + stacked.objectCount();
    }
    live.renumber(newIds);
  }

  /** Gives new IDs to a share's objects of exactly one class, and returns the next free one. */
  private int numberShare(DormantIdMapper translation, ClassRange range, int firstFree) {
    HostPositions share = translation.share;
    ClassRange from = share.split.graph.range(range.type().name());
    int next = firstFree;
    int[] rows = survivors == null ? null : survivors.newRows(range.type());
    for (int row = 0; from != null && row < from.ownCount(); row++) {
      int id = from.firstId() + row;
      if (share.split.dormant.get(id)) {
        translation.ids[id] = next++;
      } else if (share.holds(id)) {
        int now = rows == null ? share.rowOf(id) : rows[share.rowOf(id)];
        translation.ids[id] = now < 0 ? Pruning.LOST : range.firstId() + now;
      }
    }
    return next;
  }

  /**
   * {@code loadInto} keeps the identity of objects with keys. So a dormant one that it has brought
   * takes the place of the one with that key from an earlier load.
   */
  private static void unifyOverwritten(List<DormantIdMapper> translations) {
    List<DormantIdMapper> latestFirst = new ArrayList<>(translations);
    latestFirst.sort(Comparator.comparing(it -> -it.share.data.sequence));
    Map<String, Map<Object, Integer>> byClass = new HashMap<>();
    for (DormantIdMapper translation : latestFirst) {
      DormantPartition split = translation.share.split;
      for (int id : split.dormant.get(0, split.graph.objectCount() + 1).stream().toArray()) {
        Object key = DormantData.keyOf(split.graph, id);
        if (key != null) {
          Map<Object, Integer> byKey =
              byClass.computeIfAbsent(split.graph.rangeOf(id).type().name(), n -> new HashMap<>());
          translation.ids[id] = byKey.getOrDefault(key, translation.ids[id]);
          if (translation.share.data.overwrites) {
            byKey.put(key, translation.ids[id]);
          }
        }
      }
    }
  }

  /** Adds the objects of exactly one class: all that are live, or the dormant ones of a share. */
  private static void appendRows(
      ClassRange range, ColumnGraph source, @Nullable DormantIdMapper translation) {
    ClassRange own = source.range(range.type().name());
    if (own == null) {
      return;
    }
    BitSet rows = new BitSet();
    if (translation == null) {
      rows.set(0, own.ownCount());
    } else {
      rows = translation.share.split.dormantRows(own, own.ownCount());
    }
    for (ClassRange to = range, from = own;
        to != null && from != null && !rows.isEmpty();
        to = to.base(), from = from.base()) {
      int offset = own.firstId() - from.firstId();
      for (int i = 0; i < to.columns().length; i++) {
        Column column = to.columns()[i];
        int first = column.rows();
        for (int row = rows.nextSetBit(0), end; row >= 0; row = rows.nextSetBit(end)) {
          end = rows.nextClearBit(row);
          column.appendRows(from.columns()[i], offset + row, offset + end);
        }
        if (translation != null) {
          translation.translate(column, first);
        }
      }
    }
  }

  /** Leaves out what no host holds any more, and marks the loose references to it as lost. */
  private static ColumnGraph withoutOrphans(ColumnGraph graph) {
    BitSet held = new ReferenceGraph(graph).reachedFrom(0);
    int objects = graph.objectCount();
    if (held.nextClearBit(0) > objects) {
      return graph;
    }
    for (VectorColumn vector : graph.vectors(Element.ID)) {
      int[] ids = vector.ints();
      for (int row = 0, rows = vector.rows(); row < rows; row++) {
        if (ids[row] > 0 && ids[row] <= objects && !held.get(ids[row])) {
          ids[row] = Pruning.LOST;
        }
      }
    }
    return Orphans.keepOnly(graph, held);
  }

  /** Leaves out what needs a target that is gone, and the strings that no cell names. */
  private ColumnGraph pruned(ColumnGraph graph) {
    boolean anyLost = countLost(graph.roots(), "roots");
    for (ClassRange range : graph.classes()) {
      for (int i = 0; i < range.columns().length; i++) {
        String field = Boxes.nameOf(range.type(), range.type().fields().get(i));
        anyLost |= countLost(range.columns()[i], field);
      }
    }
    if (!anyLost) {
      return Orphans.withUsedTables(graph);
    }
    List<Loss> followed = new ArrayList<>();
    ColumnGraph rest = Pruning.prune(graph, followed, null);
    followed.forEach(loss -> losses.add(loss.kind(), loss.what(), loss.count()));
    return rest;
  }

  /** Tells whether a column has lost cells, and counts those that are not weak references. */
  private boolean countLost(Column column, String field) {
    List<VectorColumn> vectors = new ArrayList<>();
    column.collect(Element.ID, vectors);
    boolean any = false;
    for (VectorColumn vector : vectors) {
      int count = 0;
      int[] ids = vector.ints();
      for (int row = 0, rows = vector.rows(); row < rows; row++) {
        count += ids[row] >>> 31;
      }
      any |= count > 0;
      if (!TypeParts.isWeak(vector.layout().type())) {
        losses.add(Loss.Kind.DROPPED_TARGET, field, count);
      }
    }
    return any;
  }
}
