package dev.savegraph.tools.internal.salvage;

import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.NestedColumn;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.convert.FieldDefaults;
import dev.savegraph.internal.damage.DamagedGraph;
import dev.savegraph.internal.prune.Pruning;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Literal;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each value that is unreadable or impossible. A reference becomes {@link Pruning#LOST},
 * an item or an entry leaves its collection, and anything else takes its default.
 */
final class CellRepair {
  /** The objects that cannot stay, because their class or their key is lost. */
  final BitSet dropped = new BitSet();

  private final DamagedGraph source;
  private final ColumnGraph graph;
  private final SalvageLog log;
  private final List<String> strings;
  private final FieldDefaults defaults;
  private final BitSet heldBoxes = new BitSet();

  // The field that is being repaired.
  private final IdentityHashMap<Column, NestedColumn> sites = new IdentityHashMap<>();
  private int firstId;

  CellRepair(DamagedGraph source, SalvageLog log) {
    this.source = source;
    this.log = log;
    graph = source.columns;
    strings = new ArrayList<>(Arrays.asList(graph.strings()));
    defaults = new FieldDefaults(graph.schema(), this::addString);
  }

  private int addString(String text) {
    strings.add(text);
    return strings.size() - 1;
  }

  /** Changes the columns in place, and returns them with the strings that they now need. */
  ColumnGraph run() {
    for (ClassRange range : graph.classes()) {
      if (range.type().name().equals(DamagedGraph.LOST_CLASS)) {
        dropped.set(range.firstId(), range.firstId() + range.count());
      } else if (range.type().keyIndex() >= 0) {
        dropWithoutKey(range, (VectorColumn) range.columns()[range.type().keyIndex()]);
      }
    }
    enter(graph.roots(), 0);
    nameRoots();
    var unused = repair(graph.roots(), "roots", null);
    for (ClassRange range : graph.classes()) {
      for (int i = 0; i < range.columns().length; i++) {
        Field field = range.type().fields().get(i);
        if (!field.isKey()) {
          enter(range.columns()[i], range.firstId());
          unused =
              repair(range.columns()[i], Boxes.nameOf(range.type(), field), field.defaultValue());
        }
      }
    }
    // No cell names a lost string any more, but the pool must have a text in its place.
    strings.replaceAll(text -> Objects.requireNonNullElse(text, ""));
    return new ColumnGraph(
        graph.layouts(),
        graph.classes(),
        strings.toArray(new String[0]),
        graph.roots(),
        graph.outside());
  }

  private void enter(Column field, int first) {
    firstId = first;
    sites.clear();
    NestedColumn.within(field).forEach(site -> sites.put(site.column, site));
  }

  private void note(String change, Column column, BitSet rows) {
    log.note(change, Objects.requireNonNull(sites.get(column)), firstId, rows);
  }

  /** No default can stand for a key: it would give the object the identity of another. */
  private void dropWithoutKey(ClassRange range, VectorColumn keys) {
    BitSet lost = misfits(keys, false);
    Set<Object> seen = new HashSet<>();
    for (int row = 0; row < keys.rows(); row++) {
      if (lost.get(row) || !seen.add(keys.keyAt(row, graph.strings()))) {
        lost.set(row);
        dropped.set(range.firstId() + row);
        if (keys.element() == Element.STRING) {
          keys.ints()[row] = 0;
        }
      }
    }
    enter(keys, range.firstId());
    note(
        "dropped objects of " + range.type().name() + " whose key is lost or repeated", keys, lost);
  }

  /** A root is worth keeping without its name, which for an only root is nearly always main. */
  private void nameRoots() {
    VectorColumn names = (VectorColumn) graph.roots().keys();
    BitSet lost = misfits(names, false);
    lost.stream()
        .forEach(
            row -> names.ints()[row] = addString(names.rows() == 1 ? "main" : "root " + (row + 1)));
    note("guessed the lost names of roots", names, lost);
    source.unreadable(names).clear();
  }

  /** Repairs a column, and returns the rows in which anything was changed. */
  private BitSet repair(Column column, String name, @Nullable Literal standard) {
    if (column instanceof VectorColumn vector) {
      return repairCells(vector, name, standard, false);
    }
    TableColumn table = (TableColumn) column;
    if (!(table.layout().type() instanceof Type.Struct struct)) {
      return repairCollection(table, name);
    }
    BitSet changed = new BitSet();
    List<Field> fields = graph.schema().structDef(struct.name()).fields();
    for (int i = 0; i < fields.size(); i++) {
      Literal part =
          standard instanceof Literal.Items all && all.items().size() == fields.size()
              ? all.items().get(i)
              : fields.get(i).defaultValue();
      changed.or(repair(table.children()[i], name + "." + fields.get(i).name(), part));
    }
    return changed;
  }

  private BitSet repairCollection(TableColumn table, String name) {
    Type type = table.layout().type();
    boolean losesEntries = ReferenceRules.losesEntries(type);
    BitSet changed = (BitSet) source.unreadable(table).clone();
    note("emptied values of " + name, table, changed);
    BitSet emptied = new BitSet();
    changed.stream().forEach(row -> emptied.set(table.start(row), table.start(row + 1)));
    BitSet leaving = new BitSet();
    for (int i = 1; i < table.children().length; i++) {
      Column part = table.children()[i];
      boolean isNumberOrText =
          part instanceof VectorColumn vector && vector.element() != Element.ID;
      BitSet items;
      if (isNumberOrText && i == 1 && (losesEntries || type instanceof Type.Maybe)) {
        items = misfits((VectorColumn) part, losesEntries);
        leaving.or(items);
      } else if (part instanceof VectorColumn vector) {
        items = repairCells(vector, name + "[]", null, losesEntries);
      } else {
        items = repair(part, name + "[]", null);
        if (i == 1 && ReferenceRules.hasKeys(type)) {
          leaving.or(items);
        }
      }
      items.stream().forEach(item -> changed.set(table.rowOf(item)));
    }
    leaving.andNot(emptied);
    note("dropped items of " + name, table.items(), leaving);
    leaving.or(emptied);
    table.dropItems(leaving);
    return changed;
  }

  private BitSet repairCells(
      VectorColumn vector, String name, @Nullable Literal standard, boolean isEntry) {
    BitSet rows = misfits(vector, isEntry);
    if (vector.element() == Element.ID) {
      rows.stream().forEach(row -> vector.ints()[row] = Pruning.LOST);
      note("cleared references in " + name, vector, rows);
    } else if (!rows.isEmpty()) {
      Object value = defaultCell(vector.layout(), standard).array();
      rows.stream().forEach(row -> System.arraycopy(value, 0, vector.array(), row, 1));
      note("replaced with the default in " + name, vector, rows);
    }
    return rows;
  }

  private VectorColumn defaultCell(Layout.Vector layout, @Nullable Literal standard) {
    VectorColumn cell = new VectorColumn(layout);
    Literal plain = Objects.requireNonNull(FieldDefaults.of(layout.type(), graph.schema()));
    try {
      defaults.append(cell, standard == null ? plain : standard);
      return cell;
    } catch (IllegalArgumentException e) {
      // The damage may lie in the stated default.
      return defaultCell(layout, null);
    }
  }

  private BitSet misfits(VectorColumn vector, boolean isEntry) {
    BitSet rows = (BitSet) source.unreadable(vector).clone();
    Type type = vector.layout().type();
    boolean nullable = type instanceof Type.Maybe || (type.isNullable() && !isEntry);
    for (int row = 0; row < vector.rows(); row++) {
      if (!rows.get(row) && !fits(vector, row, nullable)) {
        rows.set(row);
      }
    }
    return rows;
  }

  private boolean fits(VectorColumn vector, int row, boolean nullable) {
    Type type = vector.layout().type().withoutMaybe();
    if (type instanceof Type.Enumeration enumeration) {
      return graph.layouts().numbersOf(enumeration.name()).get(((char[]) vector.array())[row]);
    } else if (vector.element() != Element.STRING && vector.element() != Element.ID) {
      return true;
    }
    int cell = vector.ints()[row];
    if (cell <= 0) {
      return cell == 0 && nullable;
    } else if (vector.element() == Element.STRING) {
      return cell < graph.strings().length
          ? graph.strings()[cell] != null
          : isNewName(vector, cell);
    }
    return !dropped.get(cell)
        && (type instanceof Type.Reference reference ? isTarget(cell, reference) : takeValue(cell));
  }

  private boolean isNewName(VectorColumn vector, int index) {
    return vector == graph.roots().keys() && index < strings.size();
  }

  private boolean isTarget(int id, Type.Reference reference) {
    boolean isLink = reference.kind() == Type.Reference.Kind.LINK;
    int outside = id - graph.objectCount() - 1;
    if (outside < 0) {
      return !isLink && graph.schema().isA(graph.rangeOf(id).type(), reference.target());
    } else if (outside >= graph.outside().size()
        || Objects.isNull(graph.outside().get(outside).key())) {
      return false;
    }
    ClassDef type = graph.outside().get(outside).type();
    return isLink
        ? type.answersTo(reference.target())
        : reference.kind() == Type.Reference.Kind.CROSSREF
            && graph.schema().isA(type, reference.target());
  }

  /** Whether an {@code any} may hold this ID. A box goes to the first cell that names it. */
  private boolean takeValue(int id) {
    if (id > graph.objectCount() || heldBoxes.get(id)) {
      return false;
    } else if (Boxes.isBox(graph.rangeOf(id).type())) {
      heldBoxes.set(id);
    }
    return true;
  }
}
