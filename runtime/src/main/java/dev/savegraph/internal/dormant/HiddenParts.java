package dev.savegraph.internal.dormant;

import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.convert.ConversionRule;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.Composite;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Literal;
import dev.savegraph.type.Named;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which parts of a column the program does not see. A mask has the shape of its column. It is the
 * one place that decides this, both for the load that hides those parts and for the save that puts
 * them back.
 */
final class HiddenParts {
  /** What the masks of one graph have in common. */
  record Scope(Schema wide, Layouts known, BitSet dormant, BitSet touchedBoxes) {}

  /** The layout that the program sees, or null if it does not know the field. */
  final @Nullable Layout known;

  final HiddenParts[] children;

  /** The rows that have a hidden part, at any depth. */
  final BitSet touched = new BitSet(0);

  /** In a vector, the cells in whose place the program sees null or {@link #standIn}. */
  final BitSet replaced = new BitSet(0);

  /** In a collection, the entries that are hidden whole. */
  final BitSet leaving = new BitSet(0);

  /** The rows that cannot be shown at all, and so hide the entry or the object that has them. */
  final BitSet lost = new BitSet(0);

  /** The number of the constant that stands in for an unknown one. */
  char standIn;

  /** Whether keys that differ may look equal to the program. */
  boolean blursKeys;

  private HiddenParts(@Nullable Layout known, int childCount) {
    this.known = known;
    children = new HiddenParts[childCount];
  }

  /** The masks of the columns of a class or struct, of which {@code known} has fewer fields. */
  static HiddenParts[] ofFields(
      Composite wide, Column[] columns, Composite known, boolean isInKey, Scope scope) {
    HiddenParts[] masks = new HiddenParts[columns.length];
    List<Layout.Child> layouts = scope.known.of(known).children();
    // The known fields are in the same order in both.
    for (int i = 0, next = 0; i < masks.length; i++) {
      Field field = wide.fields().get(i);
      if (next < layouts.size() && layouts.get(next).name().equals(field.name())) {
        Field present = known.fields().get(next);
        masks[i] = of(columns[i], layouts.get(next++).layout(), null, present, isInKey, scope);
      } else if (isInKey && holdsIds(columns[i])) {
        // If its target went, the key would take an entry of the program's own along.
        throw new IllegalArgumentException(
            Boxes.nameOf(wide, field) + " refers to objects from a key of a set or map");
      } else {
        masks[i] = new HiddenParts(null, 0);
        masks[i].touched.set(0, columns[i].rows());
        masks[i].blursKeys = isInKey;
      }
    }
    return masks;
  }

  /** The mask of the roots, of which those leave that are {@code foreign} or dormant. */
  static HiddenParts ofRoots(TableColumn roots, BitSet foreign, Scope scope) {
    HiddenParts mask = of(roots, scope.known.of(Layouts.ROOTS), null, null, false, scope);
    mask.leaving.or(foreign);
    mask.leaving.or(mask.children[2].replaced);
    mask.touched.set(0, mask.touched.get(0) || !mask.leaving.isEmpty());
    return mask;
  }

  private static boolean holdsIds(Column column) {
    List<VectorColumn> found = new ArrayList<>();
    column.collect(Element.ID, found);
    return column.rows() > 0 && !found.isEmpty();
  }

  /**
   * The mask of a column whose type the program knows.
   *
   * @param holder the collection or optional that directly holds the values, if any
   * @param field the field whose whole column this is, if any
   */
  private static HiddenParts of(
      Column column,
      Layout known,
      @Nullable Type holder,
      @Nullable Field field,
      boolean isInKey,
      Scope scope) {
    if (column instanceof VectorColumn vector) {
      HiddenParts mask = new HiddenParts(known, 0);
      if (vector.element() == Element.ID) {
        mask.markTargets(
            vector, !isInKey && ConversionRule.admitsNull(known.type(), holder), scope);
      } else if (vector.element() == Element.ENUM) {
        boolean isArray = holder != null && TypeParts.is(holder, Type.Sequence.Kind.ARRAY);
        mask.markConstants(vector, field, !isInKey && (holder == null || isArray), scope.known);
      }
      return mask;
    }
    TableColumn table = (TableColumn) column;
    HiddenParts mask = new HiddenParts(known, table.children().length);
    if (known.type() instanceof Type.Struct struct) {
      mask.markStruct(table, scope.known.schema().structDef(struct.name()), isInKey, scope);
    } else {
      mask.markEntries(table, (Layout.Table) known, isInKey, scope);
    }
    for (HiddenParts child : mask.children) {
      mask.blursKeys |= child.blursKeys;
    }
    return mask;
  }

  private void markTargets(VectorColumn vector, boolean becomesNull, Scope scope) {
    int[] ids = vector.ints();
    BitSet hidden = becomesNull ? replaced : lost;
    for (int row = 0, rows = vector.rows(); row < rows; row++) {
      if (scope.dormant.get(ids[row])) {
        hidden.set(row);
      } else if (scope.touchedBoxes.get(ids[row])) {
        touched.set(row);
      }
    }
    touched.or(hidden);
  }

  private void markConstants(
      VectorColumn vector, @Nullable Field field, boolean keepsItsPlace, Layouts layouts) {
    EnumDef type = layouts.schema().enumDef(((Type.Enumeration) vector.layout().type()).name());
    BitSet numbers = layouts.numbersOf(type.name());
    char[] cells = (char[]) vector.array();
    for (int row = 0, rows = vector.rows(); row < rows; row++) {
      if (!numbers.get(cells[row])) {
        touched.set(row);
      }
    }
    (keepsItsPlace ? replaced : lost).or(touched);
    EnumDef.Constant stated =
        field != null && field.defaultValue() instanceof Literal.Atom atom
            ? Named.find(type.constants(), atom.text())
            : null;
    standIn = (char) (stated != null ? stated : type.constants().get(0)).number();
  }

  private void markStruct(TableColumn table, StructDef type, boolean isInKey, Scope scope) {
    HiddenParts[] fields =
        ofFields(scope.wide.structDef(type.name()), table.children(), type, isInKey, scope);
    for (int i = 0; i < fields.length; i++) {
      children[i] = fields[i];
      touched.or(fields[i].touched);
      lost.or(fields[i].lost);
    }
  }

  private void markEntries(TableColumn table, Layout.Table layout, boolean isInKey, Scope scope) {
    BitSet entries = new BitSet(0);
    children[0] = new HiddenParts(layout.children().get(0).layout(), 0);
    for (int i = 1; i < children.length; i++) {
      boolean isKey = isInKey || (i == 1 && ReferenceRules.hasKeys(layout.type()));
      Layout part = layout.children().get(i).layout();
      children[i] = of(table.children()[i], part, layout.type(), null, isKey, scope);
      leaving.or(children[i].lost);
      entries.or(children[i].touched);
    }
    markRows(table, entries, touched);
    if (isInKey) {
      // A key is hidden whole, since with a part left out it could equal another.
      markRows(table, leaving, lost);
    }
  }

  private static void markRows(TableColumn collection, BitSet entries, BitSet rows) {
    int[] ends = collection.ends().ints();
    int row = 0;
    for (int entry = entries.nextSetBit(0); entry >= 0; entry = entries.nextSetBit(ends[row])) {
      while (ends[row] <= entry) {
        row++;
      }
      rows.set(row);
    }
  }

  /** The column as the program sees it, still with the IDs of the whole graph. It shares arrays. */
  Column apply(Column column) {
    if (column instanceof VectorColumn vector) {
      Object array = vector.array();
      if (array instanceof char[] numbers && !replaced.isEmpty()) {
        char[] shown = numbers.clone();
        replaced.stream().forEach(row -> shown[row] = standIn);
        array = shown;
      }
      return new VectorColumn((Layout.Vector) Objects.requireNonNull(known), array, vector.rows());
    }
    Column[] parts = applyAll(children, ((TableColumn) column).children());
    TableColumn table = new TableColumn((Layout.Table) Objects.requireNonNull(known), parts);
    if (!leaving.isEmpty()) {
      parts[0] = parts[0].without(new BitSet(0));
      table.dropItems(leaving);
    }
    return table;
  }

  /** The same for the columns of several fields, of which the unknown ones are left out. */
  static Column[] applyAll(HiddenParts[] masks, Column[] columns) {
    List<Column> shown = new ArrayList<>();
    for (int i = 0; i < masks.length; i++) {
      if (masks[i].known != null) {
        shown.add(masks[i].apply(columns[i]));
      }
    }
    return shown.toArray(new Column[0]);
  }
}
