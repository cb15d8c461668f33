package dev.savegraph.internal.dormant;

import dev.savegraph.error.Loss;
import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.convert.LossTotals;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.path.PathFinder;
import dev.savegraph.internal.prune.Orphans;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.internal.schema.SchemaInvariants;
import dev.savegraph.internal.validate.Validator;
import dev.savegraph.type.AddOnDef;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Field;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Drops all that would lie dormant if some add-ons were the only unknown part of a graph. */
final class AddOnRemoval {
  private AddOnRemoval() {}

  /**
   * The graph without these add-ons and those that extend them. Those that {@code known} has stay.
   *
   * @throws IllegalArgumentException if the rest is not valid without them
   */
  static ColumnGraph remove(ColumnGraph whole, Schema known, Set<String> names, List<Loss> losses) {
    Schema wide = whole.schema();
    Set<String> going = new HashSet<>();
    for (AddOnDef addOn : UnionSchema.missingAddOns(known, wide)) {
      if (names.contains(addOn.name()) || going.contains(addOn.base())) {
        going.add(addOn.name());
      }
    }
    if (going.isEmpty()) {
      return whole;
    }
    DormantPartition split = new DormantPartition(whole, new Layouts(without(wide, going)));
    ColumnGraph rest =
        DormantNotes.withoutHiddenEntries(split, split.settle().graph(), Budget.withinHeap());
    split.requireMainRoot();
    report(split, losses);
    try {
      Validator.validate(rest);
    } catch (CellFault fault) {
      throw new IllegalArgumentException(PathFinder.explain(rest, fault), fault);
    }
    return Orphans.withUsedTables(rest);
  }

  private static Schema without(Schema wide, Set<String> going) {
    List<Declaration> types = new ArrayList<>();
    for (Declaration type : wide.declarations()) {
      if (!going.contains(NameSyntax.addOnOf(type.name()))) {
        types.add(type instanceof ClassDef it ? without(it, going) : type);
      }
    }
    List<AddOnDef> addOns = new ArrayList<>(wide.addOns());
    addOns.removeIf(addOn -> going.contains(addOn.name()));
    Schema rest =
        SchemaAccess.create(
            wide.name(), wide.version(), types, wide.removed(), wide.steps(), addOns);
    SchemaInvariants.check(rest);
    return rest;
  }

  private static ClassDef without(ClassDef type, Set<String> going) {
    List<Field> fields = new ArrayList<>(type.fields());
    fields.removeIf(field -> going.contains(NameSyntax.addOnOf(field.name())));
    List<String> interfaces = new ArrayList<>(type.interfaces());
    interfaces.removeIf(name -> going.contains(NameSyntax.addOnOf(name)));
    return new ClassDef(
        type.name(),
        type.number(),
        type.formerNames(),
        type.isAbstract(),
        type.base(),
        interfaces,
        fields,
        type.removed());
  }

  private static void report(DormantPartition split, List<Loss> losses) {
    LossTotals totals = new LossTotals();
    for (ClassRange range : split.graph.classes()) {
      ClassDef type = range.type();
      HiddenParts[] masks = split.masksOf(type);
      int objects = split.dormantRows(range, range.ownCount()).cardinality();
      if (masks == null) {
        totals.add(Loss.Kind.UNKNOWN_DATA, Boxes.nameOf(type), objects);
        continue;
      } else if (!Boxes.isBox(type)) {
        totals.add(Loss.Kind.DROPPED_OBJECT, type.name(), objects);
      }
      for (int i = 0; i < masks.length; i++) {
        BitSet rows = (BitSet) masks[i].touched.clone();
        rows.andNot(split.dormantRows(range, range.count()));
        Field field = type.fields().get(i);
        if (!field.isSide()) {
          totals.add(
              masks[i].known == null ? Loss.Kind.UNKNOWN_DATA : Loss.Kind.DROPPED_TARGET,
              Boxes.nameOf(type, field),
              masks[i].known == null
                  ? rows.cardinality()
                  : hidden(range.columns()[i], masks[i], rows));
        }
      }
    }
    totals.add(Loss.Kind.DROPPED_TARGET, "roots", split.rootMask().leaving.cardinality());
    totals.appendTo(losses);
  }

  /** How many references in these rows of a field are hidden. */
  private static long hidden(Column column, HiddenParts mask, BitSet rows) {
    if (!(column instanceof TableColumn table)) {
      return rows.stream().filter(row -> mask.replaced.get(row) || mask.lost.get(row)).count();
    }
    BitSet inner = rows;
    if (table.layout().hasEnds()) {
      BitSet entries = new BitSet();
      rows.stream().forEach(row -> entries.set(table.start(row), table.start(row + 1)));
      inner = entries;
    }
    long count = 0;
    for (int i = 0; i < mask.children.length; i++) {
      count += hidden(table.children()[i], mask.children[i], inner);
    }
    return count;
  }
}
