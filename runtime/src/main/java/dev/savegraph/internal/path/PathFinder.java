package dev.savegraph.internal.path;

import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.NestedColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.reach.ReferenceGraph;
import dev.savegraph.type.ClassDef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Works out the way from a root to a cell, such as {@code World.people[17].places["home"]}. Nothing
 * is recorded for this while things go well: it searches the columns after a failure. They may be
 * half written, and their IDs may be wrong.
 */
public final class PathFinder {
  private static final int STEPS_AT_EACH_END = 6;
  private static final int ROOT = 0;

  private final String[] strings;
  private final int idLimit;
  private final IntFunction<ClassDef> classOfId;
  private final List<Place> places = new ArrayList<>();
  private @Nullable Referrers known;

  /** The ID of an object's holder, or 0 for the roots, and the way from there to the object. */
  public record LastStep(int holder, String text) {}

  /** A column inside a field, and the ID of the object that has each row of that field. */
  private record Place(String field, NestedColumn site, IntUnaryOperator idOfRow) {}

  private record Cell(Place place, int row) {
    int owner() {
      return place.idOfRow.applyAsInt(place.site.fieldRow(row));
    }
  }

  /** Starts with the roots; {@link #add} brings in the fields. IDs are below {@code idLimit}. */
  public PathFinder(Column roots, String[] strings, int idLimit, IntFunction<ClassDef> classOfId) {
    this.strings = strings;
    this.idLimit = idLimit;
    this.classOfId = classOfId;
    add("", roots, row -> ROOT);
  }

  /** The whole sentence about a fault in a finished graph. */
  public static String explain(ColumnGraph graph, CellFault fault) {
    return of(graph).explain(fault);
  }

  /** Whether a fault lies in this graph. */
  public static boolean isIn(ColumnGraph graph, CellFault fault) {
    for (Place place : of(graph).places) {
      if (place.site.column == fault.column) {
        return true;
      }
    }
    return false;
  }

  /** Names an object of a finished graph, as {@link #describe(int)} does. */
  public static String describe(ColumnGraph graph, int id) {
    return of(graph).describe(id);
  }

  public static PathFinder of(ColumnGraph graph) {
    PathFinder paths =
        new PathFinder(
            graph.roots(),
            graph.strings(),
            graph.objectCount() + 1,
            id -> graph.classes().get(graph.classIndexes()[id]).type());
    for (ClassRange range : graph.classes()) {
      for (int i = 0; i < range.columns().length; i++) {
        paths.add(range.type().fields().get(i).name(), range.columns()[i], range.firstId());
      }
    }
    return paths;
  }

  private void add(String field, Column column, int firstId) {
    add(field, column, row -> firstId + row);
  }

  public void add(String field, Column column, IntUnaryOperator idOfRow) {
    for (NestedColumn site : NestedColumn.within(column)) {
      places.add(new Place(field, site, idOfRow));
    }
  }

  public String explain(CellFault fault) {
    Referrers referrers = new Referrers();
    // A problem may start with further steps, into a value that has no cell yet.
    String problem = String.valueOf(fault.getMessage());
    String sentence =
        path(fault.column, fault.row, referrers)
            + (problem.startsWith("[") || problem.startsWith(".") ? "" : " ")
            + problem;
    return fault.otherRow < 0
        ? sentence
        : sentence + " " + path(fault.otherColumn, fault.otherRow, referrers) + fault.ending;
  }

  private String path(Column column, int row, Referrers referrers) {
    for (Place place : places) {
      if (place.site.column == column) {
        return path(new Cell(place, row), referrers);
      }
    }
    return "a value";
  }

  /** Names an object, as in {@code the Person at World.people[17]}. */
  public String describe(int id) {
    Referrers referrers = new Referrers();
    Cell cell = referrers.of(id);
    String type = classOfId.apply(id).name();
    return cell == null
        ? "an unreferenced " + type
        : "the " + type + " at " + path(cell, referrers);
  }

  /** The end of a shortest way to an object, if there is any. Only the first call is slow. */
  public @Nullable LastStep lastStepTo(int id) {
    known = known == null ? new Referrers() : known;
    Cell cell = known.of(id);
    if (cell == null) {
      return null;
    }
    int holder = cell.owner();
    boolean hasField = holder != ROOT && !Boxes.isBox(classOfId.apply(holder));
    String field = hasField ? "." + cell.place.field : "";
    return new LastStep(holder, field + cell.place.site.steps(cell.row, strings));
  }

  private String path(Cell last, Referrers referrers) {
    List<Cell> cells = new ArrayList<>();
    for (Cell cell = last; cell != null; cell = referrers.of(cell.owner())) {
      cells.add(cell);
    }
    Collections.reverse(cells);
    StringBuilder path = new StringBuilder();
    int hidden = cells.size() - 2 * STEPS_AT_EACH_END;
    for (int i = 0; i < cells.size(); i++) {
      if (i == STEPS_AT_EACH_END && hidden > 1) {
        path.append(".(").append(hidden).append(" more)");
        i += hidden;
      }
      Cell cell = cells.get(i);
      String steps = cell.place.site.steps(cell.row, strings);
      if (cell.owner() == ROOT) {
        // The only root of a plain save goes by the name of its class, which a box lacks.
        boolean isPlain =
            steps.equals("[\"main\"]")
                && cells.size() > 1
                && !Boxes.isBox(classOfId.apply(cells.get(1).owner()));
        path.append(isPlain ? "" : "roots" + steps);
        continue;
      }
      ClassDef owner = classOfId.apply(cell.owner());
      if (path.length() == 0) {
        path.append(i == 0 ? "(an unreferenced " + owner.name() + ")" : owner.name());
      }
      path.append(Boxes.isBox(owner) ? "" : "." + cell.place.field).append(steps);
    }
    return path.toString();
  }

  /** For each object, the last cell on a shortest way of strong references to it. */
  private final class Referrers {
    /** The places of strong references, by the number of the first cell of each. */
    private final TreeMap<Integer, Place> byFirstCell = new TreeMap<>();

    private final int[] lastCells;

    Referrers() {
      List<ReferenceGraph.Source> sources = new ArrayList<>();
      int cell = 1;
      for (Place place : places) {
        if (place.site.isStrong()) {
          int[] owners = Arrays.stream(place.site.fieldRows()).map(place.idOfRow).toArray();
          sources.add(new ReferenceGraph.Source((VectorColumn) place.site.column, owners));
          byFirstCell.put(cell, place);
          cell += owners.length;
        }
      }
      lastCells = new ReferenceGraph(sources, idLimit, true).lastCells();
    }

    @Nullable Cell of(int id) {
      Map.Entry<Integer, Place> place = byFirstCell.floorEntry(lastCells[id]);
      return place == null ? null : new Cell(place.getValue(), lastCells[id] - place.getKey());
    }
  }
}
