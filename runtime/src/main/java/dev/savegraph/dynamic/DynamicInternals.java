package dev.savegraph.dynamic;

import dev.savegraph.error.Loss;
import dev.savegraph.internal.access.DynamicAccess;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.file.FileSummary;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.shape.FieldSlot;
import dev.savegraph.internal.shape.TypeShape;
import dev.savegraph.internal.shape.TypeShapes;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Schema;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Opens the package-private members of this package to migrations and tools. */
final class DynamicInternals extends DynamicAccess {
  @Override
  public DynamicGraph load(TypeShapes shapes, FileSummary summary, ColumnGraph columns) {
    DynamicGraph graph = new DynamicGraph(shapes, summary);
    graph.load(columns);
    return graph;
  }

  @Override
  public ColumnGraph capture(
      DynamicGraph graph, Layouts layouts, Budget budget, List<DynamicObject> unheldTargets) {
    return graph.capture(layouts, budget, unheldTargets);
  }

  @Override
  public void setUntoldLosses(DynamicGraph graph, List<Loss> losses) {
    graph.untold = losses;
  }

  @Override
  public List<DynamicObject> everyObject(DynamicGraph graph) {
    return graph.objects;
  }

  @Override
  public void migrate(DynamicGraph graph, Migration step) throws Exception {
    graph.keys.note();
    step.migrate(graph);
    if (graph.shapes.notes instanceof StepNotes notes) {
      notes.afterStep();
    }
    graph.keys.follow();
  }

  @Override
  public void followNotes(DynamicGraph graph, TypeShapes shapes, Budget budget) {
    if (hasSideFields(shapes.stored) || hasSideFields(shapes.schema())) {
      shapes.notes = new StepNotes(graph.objects, budget);
    }
  }

  private static boolean hasSideFields(Schema schema) {
    return schema.declarations().stream()
        .anyMatch(
            type -> type instanceof ClassDef it && it.fields().stream().anyMatch(Field::isSide));
  }

  @Override
  public void finishNotes(TypeShapes shapes) {
    if (shapes.notes instanceof StepNotes notes) {
      notes.finish();
    }
  }

  @Override
  public void dropDeleted(DynamicGraph graph) {
    graph.dropDeleted();
  }

  @Override
  public void rewrite(
      DynamicGraph graph,
      List<DynamicObject> holders,
      Predicate<FieldSlot> within,
      @Nullable Map<String, Long> dropped,
      Function<Object, @Nullable Object> replacement) {
    graph.rewrite(holders, new ValueRewriter(replacement).within(within).dropping(dropped));
  }

  @Override
  public boolean isHidden(DynamicObject object) {
    return object.isHidden;
  }

  @Override
  public void setHidden(DynamicObject object, boolean hidden) {
    object.isHidden = hidden;
  }

  @Override
  public TypeShape shape(DynamicFields holder) {
    return holder.shape;
  }

  @Override
  public TypeShape shape(DynamicConstant constant) {
    return constant.shape;
  }

  @Override
  public boolean holds(DynamicFields holder, FieldSlot slot) {
    return holder.holds(slot);
  }

  @Override
  public @Nullable Object read(DynamicFields holder, FieldSlot slot) {
    return holder.read(slot);
  }

  @Override
  public void store(DynamicFields holder, FieldSlot slot, @Nullable Object value) {
    holder.store(slot, value);
  }

  @Override
  public DynamicFields copyFields(DynamicObject object) {
    @Nullable Object[] values = object.values.clone();
    for (int i = 0; i < values.length; i++) {
      values[i] = ValueRewriter.copy(values[i]);
    }
    return new DynamicObject(object.shape, values);
  }

  @Override
  public DynamicStruct copy(DynamicStruct struct) {
    return struct.copy();
  }

  @Override
  public DynamicConstant constant(TypeShape shape, String name) {
    return DynamicConstant.of(shape, name);
  }

  @Override
  public @Nullable Object defaultOf(FieldSlot slot) {
    return DefaultValues.of(slot);
  }

  @Override
  public UnaryOperator<@Nullable Object> coercion(FieldSlot slot, Field field) {
    return new ValueCoercion(slot, field)::fitIfPossible;
  }
}
