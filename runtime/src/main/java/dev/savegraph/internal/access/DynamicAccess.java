package dev.savegraph.internal.access;

import dev.savegraph.dynamic.DynamicConstant;
import dev.savegraph.dynamic.DynamicFields;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.DynamicStruct;
import dev.savegraph.dynamic.Migration;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.file.FileSummary;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.internal.shape.FieldSlot;
import dev.savegraph.internal.shape.TypeShape;
import dev.savegraph.internal.shape.TypeShapes;
import dev.savegraph.type.Field;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The members of {@code dev.savegraph.dynamic} that migrations and tools need. */
public abstract class DynamicAccess {
  /**
   * What a replacement returns to take a value out: its entry leaves a collection, and anything
   * else becomes null.
   */
  public static final Object GONE = new Object();

  private static volatile @Nullable DynamicAccess instance;

  /** Called by the constructor of {@link DynamicGraph}. */
  public static void provide(DynamicAccess access) {
    instance = access;
  }

  public static DynamicAccess get() {
    if (instance == null) {
      var unused = DynamicGraph.empty(SchemaText.parse("Empty", 0, ""));
    }
    return Objects.requireNonNull(instance);
  }

  /** Makes untyped objects of a file's columns. */
  public abstract DynamicGraph load(TypeShapes shapes, FileSummary summary, ColumnGraph columns);

  /**
   * Copies what the roots reach into columns.
   *
   * @param unheldTargets gains the objects that only cross references lead to
   */
  public abstract ColumnGraph capture(
      DynamicGraph graph, Layouts layouts, Budget budget, List<DynamicObject> unheldTargets);

  /** Gives a graph the losses that its file lists for a later load to report. */
  public abstract void setUntoldLosses(DynamicGraph graph, List<Loss> losses);

  /** The graph's own list, which also has the objects that are hidden or deleted. */
  public abstract List<DynamicObject> everyObject(DynamicGraph graph);

  /** Runs a step, and moves the links to the objects whose keys it changes. */
  public abstract void migrate(DynamicGraph graph, Migration step) throws Exception;

  /** Takes deleted objects, and all references to them, out of the graph. */
  public abstract void dropDeleted(DynamicGraph graph);

  /**
   * Replaces values in the roots and in some objects, at any depth of collections and structs.
   *
   * @param within the fields to look into
   * @param dropped if given, counts by field the values that were replaced by {@link #GONE}
   */
  public abstract void rewrite(
      DynamicGraph graph,
      List<DynamicObject> holders,
      Predicate<FieldSlot> within,
      @Nullable Map<String, Long> dropped,
      Function<Object, @Nullable Object> replacement);

  /** Whether the graph's queries pass over an object, since the roots do not reach it. */
  public abstract boolean isHidden(DynamicObject object);

  public abstract void setHidden(DynamicObject object, boolean hidden);

  public abstract TypeShape shape(DynamicFields holder);

  public abstract TypeShape shape(DynamicConstant constant);

  /** Whether a field has a value of its own, so that it does not read as its default. */
  public abstract boolean holds(DynamicFields holder, FieldSlot slot);

  /** The value or, without one, the default; null if there is none of that either. */
  public abstract @Nullable Object read(DynamicFields holder, FieldSlot slot);

  /** Sets a field without a check or a copy. */
  public abstract void store(DynamicFields holder, FieldSlot slot, @Nullable Object value);

  /** An object outside the graph, with the same values in collections of its own. */
  public abstract DynamicFields copyFields(DynamicObject object);

  public abstract DynamicStruct copy(DynamicStruct struct);

  public abstract DynamicConstant constant(TypeShape shape, String name);

  /** The default that a field has at the present stage of the load. */
  public abstract @Nullable Object defaultOf(FieldSlot slot);

  /** Gives values the Java types of a field. One that does not fit is returned as it is. */
  public abstract UnaryOperator<@Nullable Object> coercion(FieldSlot slot, Field field);

  /** Makes the steps keep the side fields of existing classes true from now on. */
  public abstract void followNotes(DynamicGraph graph, TypeShapes shapes, Budget budget);

  /** Completes the side fields after the last step. */
  public abstract void finishNotes(TypeShapes shapes);
}
