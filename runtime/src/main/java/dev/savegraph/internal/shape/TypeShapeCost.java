package dev.savegraph.internal.shape;

import dev.savegraph.error.LimitException;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Schema;
import java.util.IdentityHashMap;

/**
 * Charges for a file's types. Each {@link TypeShape} spells out what its class inherits, and each
 * codec its structs, so a few lines of descriptors can stand for very much.
 */
public final class TypeShapeCost {
  private static final String WHAT = "the types of the save";
  private static final int MEMBER_BYTES = 64;
  private static final int REFERENCE_BYTES = 4;

  private final IdentityHashMap<Layout, Long> parts = new IdentityHashMap<>();

  private TypeShapeCost() {}

  public static void charge(Layouts layouts, Budget budget) {
    TypeShapeCost cost = new TypeShapeCost();
    Schema schema = layouts.schema();
    for (Declaration type : schema.declarations()) {
      long members = type instanceof Composite composite ? cost.parts(layouts.of(composite)) : 0;
      if (type instanceof ClassDef subclass) {
        for (ClassDef level : schema.lineage(subclass)) {
          members += 1L + level.fields().size() + level.interfaces().size();
        }
      } else if (type instanceof EnumDef enumDef) {
        int highest =
            enumDef.constants().stream().mapToInt(EnumDef.Constant::number).max().orElse(0);
        budget.charge((long) highest * REFERENCE_BYTES, WHAT);
      }
      budget.charge(members * MEMBER_BYTES, WHAT);
    }
  }

  /** Charges for describing a migrated graph, where a removed class is a subtype of every type. */
  public static void chargeMigration(TypeShapes shapes, Budget budget) {
    int types = shapes.schema().declarations().size();
    long names = (long) types + shapes.mentioned().size();
    for (Declaration type : shapes.stored.declarations()) {
      Declaration now = shapes.schema().find(type.name());
      if (now == null || now.getClass() != type.getClass()) {
        types++;
        budget.charge(type instanceof ClassDef ? names * MEMBER_BYTES : 0, WHAT);
      }
    }
    if (SchemaLimits.FIRST_NUMBER + types - 1 > SchemaLimits.MAX_NUMBER) {
      throw new LimitException("the save and the schema together have too many types to migrate");
    }
  }

  private long parts(Layout layout) {
    if (!(layout instanceof Layout.Table table)) {
      return 1;
    }
    Long count = parts.get(table);
    if (count == null) {
      count = 1 + table.children().stream().mapToLong(child -> parts(child.layout())).sum();
      parts.put(table, count);
    }
    return count;
  }
}
