package dev.savegraph.internal.convert;

import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Literal;
import dev.savegraph.type.Named;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Converts one column at a time by its {@link ConversionRule}, in place wherever the array's type
 * stays.
 */
final class ColumnConverter {
  private final Schema stored;
  private final NameResolver names;
  private final ReferenceConverter targets;
  private final FieldDefaults defaults;
  private final ConversionReport findings;
  private final Budget budget;
  private final Map<String, ConstantMap> constantMaps = new HashMap<>();
  private int merges;
  private boolean mayRepeatKeys;

  /** A field with its whole types, which say more than the part of them that does not fit. */
  private record Place(String name, Type stored, Type now) {}

  ColumnConverter(
      Schema stored,
      NameResolver names,
      ReferenceConverter targets,
      FieldDefaults defaults,
      ConversionReport findings,
      Budget budget) {
    this.stored = stored;
    this.names = names;
    this.targets = targets;
    this.defaults = defaults;
    this.findings = findings;
    this.budget = budget;
  }

  /** Whether values that differed may now be equal in a set's items or a map's keys. */
  boolean mayRepeatKeys() {
    return mayRepeatKeys;
  }

  /** The stored column of a field, as one of the current field. It takes over the arrays. */
  Column convert(Column from, Composite owner, Field field, Layout to) {
    Place place = new Place(Boxes.nameOf(owner, field), from.layout().type(), to.type());
    int mergesBefore = merges;
    BitSet lost = new BitSet(0);
    Column column = convert(from, null, to, null, place, lost);
    if (!lost.isEmpty()) {
      settle(column, lost, FieldDefaults.of(field, names.schema()), place);
    }
    // Any box may be a key, or lie in one.
    mayRepeatKeys |= merges > mergesBefore && owner instanceof ClassDef type && Boxes.isBox(type);
    return column;
  }

  TableColumn convertRoots(TableColumn roots, Layout to) {
    Place place = new Place("roots", roots.layout().type(), to.type());
    return (TableColumn) convert(roots, null, to, null, place, new BitSet(0));
  }

  /** The column of a field that the stored rows do not have. */
  Column fill(Composite owner, Field field, Layout to, int rows) {
    Literal value = FieldDefaults.of(field, names.schema());
    if (value != null && !field.isKey()) {
      return defaults.repeat(to, value, rows, budget);
    } else if (rows > 0) {
      String need = field.isKey() ? "is a key" : "needs a target";
      findings.refuse(Boxes.nameOf(owner, field) + " " + need + ", and the save has none for it");
    }
    return blank(to, rows);
  }

  /** Notes that a stored field has no place in the current type. */
  void leaveOut(
      @Nullable Named found, Composite storedOwner, Field field, Column values, int rows) {
    if (found == null) {
      findings.unknown(Boxes.nameOf(storedOwner, field), rows);
    } else if (!NameSyntax.isSide(field.name())) {
      findings.removed(Boxes.nameOf(storedOwner, field), rows);
    }
    findings.noteDropped(values);
  }

  /** Notes that two stored fields are one field now. */
  void refuseBoth(Composite storedOwner, Field second, Field now) {
    findings.refuse(
        Boxes.nameOf(storedOwner, second) + " and another field are both " + now.name());
  }

  /**
   * Rows whose target or constant is dropped are noted in {@code lost}: what becomes of them is up
   * to their holder.
   */
  private Column convert(
      Column from,
      @Nullable Type fromHolder,
      Layout to,
      @Nullable Type toHolder,
      Place place,
      BitSet lost) {
    if (from.rows() == 0) {
      return Column.empty(to);
    }
    Type type = from.layout().type();
    ConversionRule rule =
        ConversionRule.between(type, fromHolder, to.type(), toHolder, names.schema());
    return switch (rule) {
      case KEEP, WIDEN, CONSTANTS, TARGETS ->
          vector(rule, (VectorColumn) from, (Layout.Vector) to, place, lost);
      case FIELDS -> struct((TableColumn) from, (Layout.Table) to);
      case ITEMS -> {
        TableColumn table = (TableColumn) from;
        yield items(table.ends().ints(), from.rows(), table.children(), type, to, place);
      }
      case WRAP -> items(oneEach(from.rows()), from.rows(), new Column[] {from}, null, to, place);
      case REFUSE -> {
        if (!holdsNothing(from, to.type(), toHolder)) {
          findings.refuse(
              place.name + " holds " + place.stored + " in the save, and " + place.now + " now");
        }
        yield blank(to, from.rows());
      }
    };
  }

  /**
   * Whether each row is null or an empty collection, and can stay so. A migration finds no value to
   * convert in such a column, so it keeps its stored type.
   */
  private static boolean holdsNothing(Column from, Type to, @Nullable Type toHolder) {
    Type type = from.layout().type();
    boolean staysEmpty = isCollection(type) && isCollection(to);
    if (!staysEmpty && !(type.isNullable() && ConversionRule.admitsNull(to, toHolder))) {
      return false;
    } else if (from instanceof TableColumn table) {
      return table.items().rows() == 0;
    }
    int[] cells = ((VectorColumn) from).ints();
    for (int row = 0; row < from.rows(); row++) {
      if (cells[row] != 0) {
        return false;
      }
    }
    return true;
  }

  private static boolean isCollection(Type type) {
    return type instanceof Type.Sequence || type instanceof Type.Mapping;
  }

  private Column vector(
      ConversionRule rule, VectorColumn from, Layout.Vector to, Place place, BitSet lost) {
    if (rule == ConversionRule.TARGETS) {
      targets.convert(from, to.type(), place.name, lost);
      findings.droppedTargets(place.name, lost.cardinality());
    } else if (rule == ConversionRule.CONSTANTS
        && constantMap(from, to).apply(from, lost, findings)) {
      merges++;
    }
    Object array =
        rule == ConversionRule.WIDEN ? NumberWidening.widen(from, to.element()) : from.array();
    return new VectorColumn(to, array, from.rows());
  }

  private ConstantMap constantMap(VectorColumn from, Layout.Vector to) {
    EnumDef old = stored.enumDef(((Type.Enumeration) from.layout().type()).name());
    ConstantMap map = constantMaps.get(old.name());
    if (map == null) {
      EnumDef now = names.schema().enumDef(((Type.Enumeration) to.type()).name());
      map = new ConstantMap(old, now, names);
      constantMaps.put(old.name(), map);
    }
    return map;
  }

  private Column struct(TableColumn from, Layout.Table to) {
    StructDef old = stored.structDef(((Type.Struct) from.layout().type()).name());
    StructDef now = names.schema().structDef(((Type.Struct) to.type()).name());
    Map<String, Column> sources = new HashMap<>();
    for (int i = 0; i < old.fields().size(); i++) {
      Field field = old.fields().get(i);
      Named found = names.member(now, field.name());
      if (!(found instanceof Field target)) {
        leaveOut(found, old, field, from.children()[i], from.rows());
        merges++;
      } else if (sources.put(target.name(), from.children()[i]) != null) {
        refuseBoth(old, field, target);
      }
    }
    Column[] children = new Column[now.fields().size()];
    for (int i = 0; i < children.length; i++) {
      Field field = now.fields().get(i);
      Layout layout = to.children().get(i).layout();
      Column source = sources.get(field.name());
      children[i] =
          source == null
              ? fill(now, field, layout, from.rows())
              : convert(source, now, field, layout);
    }
    return new TableColumn(to, children);
  }

  /** The last of {@code parts} are the stored items, or keys and values. */
  private Column items(
      int[] ends, int rows, Column[] parts, @Nullable Type fromHolder, Layout to, Place place) {
    List<Layout.Child> layouts = ((Layout.Table) to).children();
    Column[] children = new Column[layouts.size()];
    children[0] = new VectorColumn((Layout.Vector) layouts.get(0).layout(), ends, rows);
    BitSet leaving = new BitSet(0);
    for (int i = 1; i < children.length; i++) {
      Layout layout = layouts.get(i).layout();
      boolean isKey = i == 1 && ReferenceRules.hasKeys(to.type());
      int mergesBefore = merges;
      BitSet lost = new BitSet(0);
      Column part = parts[parts.length - children.length + i];
      children[i] = convert(part, fromHolder, layout, to.type(), place, lost);
      if (!lost.isEmpty()) {
        // A key leaves even where it may be null, since two nulls would be one key.
        if (isKey || !keepsItsPlace(layout.type(), to.type())) {
          leaving.or(lost);
          merges++;
        } else {
          settle(children[i], lost, FieldDefaults.of(layout.type(), names.schema()), place);
        }
      }
      mayRepeatKeys |= isKey && merges > mergesBefore + (lost.isEmpty() ? 0 : 1);
    }
    TableColumn table = new TableColumn((Layout.Table) to, children);
    if (!leaving.isEmpty()) {
      if (to.type().withoutMaybe() instanceof Type.Mapping) {
        // A lost key takes its value along, and a lost value its key.
        findings.noteDropped(table);
      }
      table.dropItems(leaving);
    }
    return table;
  }

  private static boolean keepsItsPlace(Type item, Type holder) {
    boolean isArray = holder instanceof Type.Sequence && !ReferenceRules.losesEntries(holder);
    return ConversionRule.admitsNull(item, holder) || (isArray && item instanceof Type.Enumeration);
  }

  /** Gives lost rows that stay their default. Lost references are null already. */
  private void settle(Column column, BitSet lost, @Nullable Literal fallback, Place place) {
    merges++;
    if (fallback == null) {
      findings.doubt(place.name + " needs a target, but some are of a type that is dropped");
    } else if (((VectorColumn) column).array() instanceof char[] numbers) {
      VectorColumn constant = (VectorColumn) defaults.repeat(column.layout(), fallback, 1, budget);
      for (int row = lost.nextSetBit(0); row >= 0; row = lost.nextSetBit(row + 1)) {
        numbers[row] = ((char[]) constant.array())[0];
      }
    }
  }

  private static int[] oneEach(int rows) {
    int[] ends = new int[rows];
    for (int row = 0; row < rows; row++) {
      ends[row] = row + 1;
    }
    return ends;
  }

  /** Null, empty or zero in each row. For refused values, it lets the search for more go on. */
  private Column blank(Layout layout, int rows) {
    if (layout instanceof Layout.Vector vector) {
      budget.charge((long) rows * vector.element().width(), "the fields that the save lacks");
      VectorColumn zeros = new VectorColumn(vector);
      zeros.grow(rows);
      return zeros;
    }
    Layout.Table table = (Layout.Table) layout;
    Column[] children = new Column[table.children().size()];
    for (int i = 0; i < children.length; i++) {
      children[i] = blank(table.children().get(i).layout(), i > 0 && table.hasEnds() ? 0 : rows);
    }
    return new TableColumn(table, children);
  }
}
