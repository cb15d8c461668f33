package dev.savegraph.internal.codec;

import dev.savegraph.binding.LoopBinding;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.FirstUseOrder;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.validate.Validator;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the generated loops of one class need, worked out once. Arrays go by the columns' numbers.
 */
public final class LoopPlan {
  private static final int MANY = 2048;
  private static final int CALLS_UNTIL_COMPILED = 120;

  public final LoopBinding binding;

  /** For each field, whether what the loops write needs no validation. */
  public final boolean[] isProved;

  public final @Nullable EnumCodec[] enums;

  /** Those of a set or map stand at the column of its ends. */
  public final @Nullable KeyTraits[] keys;

  // Threads may both find these false, which does no harm.
  private boolean hasWrittenMany;
  private boolean hasReadMany;

  LoopPlan(LoopBinding binding, Layout.Table layout, CodecFactory factory) {
    this.binding = binding;
    Schema schema = factory.layouts.schema();
    isProved = new boolean[layout.children().size()];
    for (int i = 0; i < isProved.length; i++) {
      // Only generated classes are sure to extend each other as the schema says.
      Layout field = layout.children().get(i).layout();
      isProved[i] =
          factory.runsOnlyGeneratedCode()
              && !FirstUseOrder.isShared(field)
              && Validator.isProvedByJava(field, schema);
    }
    List<Layout.Vector> vectors = new ArrayList<>();
    collect(layout, vectors, factory);
    enums = new EnumCodec[vectors.size()];
    keys = new KeyTraits[enums.length];
    for (int i = 0; i < enums.length; i++) {
      Type type = vectors.get(i).type();
      if (type instanceof Type.Enumeration named) {
        enums[i] = factory.enumeration(schema.enumDef(named.name()));
      } else if (ReferenceRules.hasKeys(type)) {
        keys[i] =
            factory.keyTraits(
                type instanceof Type.Mapping map ? map.key() : ((Type.Sequence) type).item());
      }
    }
  }

  /**
   * How often to call the loops on no objects before a job of so many. HotSpot interprets a loop
   * for 60,000 rounds unless its method has been called 100 times, which would be most of a JVM's
   * first large save or load.
   */
  public int emptyCallsBefore(int objects, boolean writes) {
    if (objects < MANY || (writes ? hasWrittenMany : hasReadMany)) {
      return 0;
    }
    hasWrittenMany |= writes;
    hasReadMany |= !writes;
    return CALLS_UNTIL_COMPILED;
  }

  private static void collect(Layout layout, List<Layout.Vector> vectors, CodecFactory factory) {
    if (layout.type() instanceof Type.Struct struct) {
      // The loops make the record themselves, but only its binding can tell that it is not stale.
      var unused = factory.bind(factory.layouts.schema().structDef(struct.name()).number());
    }
    if (layout instanceof Layout.Table table) {
      for (Layout.Child child : table.children()) {
        collect(child.layout(), vectors, factory);
      }
    } else {
      vectors.add((Layout.Vector) layout);
    }
  }

  /**
   * Lists the vectors of some columns by their numbers, and each collection at that of its ends.
   *
   * @return the number after the last
   */
  public static int flatten(
      Column[] columns, int first, VectorColumn[] vectors, TableColumn[] tables) {
    int next = first;
    for (Column column : columns) {
      if (column instanceof TableColumn table) {
        tables[next] = table; // If this is a struct that starts with a collection, that follows.
        next = flatten(table.children(), next, vectors, tables);
      } else {
        vectors[next++] = (VectorColumn) column;
      }
    }
    return next;
  }
}
