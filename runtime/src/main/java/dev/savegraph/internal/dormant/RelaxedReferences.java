package dev.savegraph.internal.dormant;

import dev.savegraph.error.Loss;
import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.prune.Pruning;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Field;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * Lets the objects of an unknown class lose a target that they require. A migration or a {@code
 * removed} line cannot provide for a class that its author never saw, so such a field is optional
 * during the conversion, and an object whose field is then null goes.
 */
final class RelaxedReferences {
  private RelaxedReferences() {}

  /** The wide schema with those fields optional, or itself if it has none. */
  static Layouts relax(Layouts wide, Schema known) {
    Schema schema = wide.schema();
    List<Declaration> types = new ArrayList<>(schema.declarations());
    types.replaceAll(
        type -> type instanceof ClassDef it && known.find(it.name()) == null ? relax(it) : type);
    return types.equals(schema.declarations())
        ? wide
        : new Layouts(
            SchemaAccess.create(
                schema.name(),
                schema.version(),
                types,
                schema.removed(),
                schema.steps(),
                schema.addOns()));
  }

  private static ClassDef relax(ClassDef type) {
    List<Field> fields = new ArrayList<>(type.fields());
    fields.replaceAll(
        it ->
            TypeParts.isObject(it.type()) && !it.type().isNullable()
                ? new Field(it.name(), it.slot(), List.of(), new Type.Maybe(it.type()), false, null)
                : it);
    return type.withFields(fields);
  }

  /** A graph of the relaxed schema as one of the wide schema. It takes over the arrays. */
  static ColumnGraph enforce(ColumnGraph relaxed, Layouts wide, List<Loss> losses) {
    if (relaxed.layouts() == wide) {
      return relaxed;
    }
    List<ClassDef> classes = new ArrayList<>();
    for (ClassRange range : relaxed.classes()) {
      ClassDef type = range.type();
      classes.add(Boxes.isBox(type) ? type : wide.schema().classDef(type.name()));
    }
    List<ClassRange> ranges =
        ClassRange.number(
            classes, relaxed.classes().stream().mapToInt(ClassRange::ownCount).toArray());
    boolean anyLost = false;
    for (int r = 0; r < ranges.size(); r++) {
      List<Layout.Child> layouts = wide.of(classes.get(r)).children();
      for (int i = 0; i < layouts.size(); i++) {
        Column column = relaxed.classes().get(r).columns()[i];
        if (column instanceof VectorColumn vector
            && layouts.get(i).layout() instanceof Layout.Vector layout
            && !layout.equals(vector.layout())) {
          anyLost |= markNulls(vector);
          column = new VectorColumn(layout, vector.array(), vector.rows());
        }
        ranges.get(r).columns()[i] = column;
      }
    }
    ColumnGraph graph =
        new ColumnGraph(wide, ranges, relaxed.strings(), relaxed.roots(), relaxed.outside());
    return anyLost ? Pruning.prune(graph, losses, null) : graph;
  }

  private static boolean markNulls(VectorColumn references) {
    boolean any = false;
    int[] ids = references.ints();
    for (int row = 0; row < references.rows(); row++) {
      if (ids[row] == 0) {
        ids[row] = Pruning.LOST;
        any = true;
      }
    }
    return any;
  }
}
