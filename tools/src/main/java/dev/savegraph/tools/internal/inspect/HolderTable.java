package dev.savegraph.tools.internal.inspect;

import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.NestedColumn;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.reach.ReferenceGraph;
import dev.savegraph.internal.text.Quoting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The table of the paths from the roots that hold the most bytes. All items of a collection share a
 * path, and an object counts for a shortest way to it, so each byte is counted once.
 */
public final class HolderTable {
  private static final int MOST_ROWS = 20;
  private static final int MOST_STEPS = 12;

  private final ColumnGraph graph;
  private final Route top = new Route(null, "");

  /** Each comes after its parent. */
  private final List<Route> routes = new ArrayList<>();

  private final List<Site> sites = new ArrayList<>();
  private final Route[] routeOf;

  /** A path, with the objects and bytes at it and, in the end, below it. */
  private static final class Route {
    final @Nullable Route parent;
    final String step;
    final Map<String, Route> next = new HashMap<>();
    long objects;
    long bytes;

    Route(@Nullable Route parent, String step) {
      this.parent = parent;
      this.step = step;
    }

    String path() {
      StringBuilder path = new StringBuilder();
      for (Route at = this; at != null; at = at.parent) {
        path.insert(0, at.step);
      }
      return path.toString();
    }
  }

  /** A column in a field. The step is empty for the value of a box, and for the roots. */
  private record Site(NestedColumn nested, int firstId, String step) {
    int[] owners() {
      int[] owners = nested.fieldRows();
      Arrays.setAll(owners, row -> owners[row] + firstId);
      return owners;
    }
  }

  public HolderTable(ColumnGraph graph) {
    this.graph = graph;
    routeOf = new Route[graph.objectCount() + 1];
    for (ClassRange range : graph.classes()) {
      for (int i = 0; i < range.columns().length; i++) {
        String step = Boxes.isBox(range.type()) ? "" : "." + range.type().fields().get(i).name();
        for (NestedColumn nested : NestedColumn.within(range.columns()[i])) {
          sites.add(new Site(nested, range.firstId(), step));
        }
      }
    }
    findRoutes();
    countBytes();
    for (int i = routes.size() - 1; i >= 0; i--) {
      Route parent = Objects.requireNonNull(routes.get(i).parent);
      parent.bytes += routes.get(i).bytes;
      parent.objects += routes.get(i).objects;
    }
  }

  private void findRoutes() {
    VectorColumn roots = (VectorColumn) graph.roots().values();
    List<ReferenceGraph.Source> sources = new ArrayList<>();
    sources.add(new ReferenceGraph.Source(roots, new int[roots.rows()]));
    List<Site> strong = sites.stream().filter(site -> site.nested.isStrong()).toList();
    int[] firstCells = new int[strong.size()];
    int cells = 1 + roots.rows();
    for (int i = 0; i < firstCells.length; i++) {
      Site site = strong.get(i);
      sources.add(new ReferenceGraph.Source((VectorColumn) site.nested.column, site.owners()));
      firstCells[i] = cells;
      cells += site.nested.column.rows();
    }
    int[] lastCells = new ReferenceGraph(sources, routeOf.length, true).lastCells();
    int[] holders = new int[routeOf.length];
    String[] steps = new String[routeOf.length];
    for (int i = 0; i < firstCells.length; i++) {
      ReferenceGraph.Source source = sources.get(i + 1);
      for (int row = 0; row < source.owners().length; row++) {
        int id = source.vector().ints()[row];
        if (lastCells[id] == firstCells[i] + row) {
          holders[id] = source.owners()[row];
          steps[id] = strong.get(i).step;
        }
      }
    }
    routeOf[0] = top;
    int[] waiting = new int[routeOf.length];
    for (int first = 1; first < routeOf.length; first++) {
      int size = 0;
      for (int id = first; routeOf[id] == null; id = holders[id]) {
        waiting[size++] = id;
      }
      while (size > 0) {
        int id = waiting[--size];
        routeOf[id] =
            follow(routeOf[holders[id]], holders[id] == 0 ? rootStep(lastCells[id]) : steps[id]);
        routeOf[id].objects += Boxes.isBox(graph.rangeOf(id).type()) ? 0 : 1;
      }
    }
  }

  private String rootStep(int cell) {
    return cell == 0
        ? "(no root)"
        : Quoting.line(graph.strings()[((VectorColumn) graph.roots().keys()).ints()[cell - 1]]);
  }

  private Route follow(Route from, String step) {
    return step.isEmpty() && from != top
        ? from
        : from.next.computeIfAbsent(step, key -> extend(from, step));
  }

  /** A field that is on the path already leads back there, so a chain or a tree has few paths. */
  private Route extend(Route from, String step) {
    int length = 0;
    for (Route at = from; at.parent != null; at = at.parent, length++) {
      if (at.step.equals(step)) {
        return at;
      }
    }
    if (length > MOST_STEPS) {
      return from;
    }
    routes.add(new Route(from, step));
    return routes.get(routes.size() - 1);
  }

  private void countBytes() {
    StringSizes strings = new StringSizes(graph);
    for (Site site : sites) {
      Column column = site.nested.column;
      VectorColumn vector =
          column instanceof TableColumn table
              ? (table.layout().hasEnds() ? table.ends() : null)
              : (VectorColumn) column;
      if (vector == null) {
        continue;
      }
      int[] owners = site.owners();
      Route from = null;
      Route to = top;
      for (int row = 0; row < owners.length; row++) {
        if (routeOf[owners[row]] != from) {
          from = routeOf[owners[row]];
          to = follow(from, site.step);
        }
        to.bytes += vector.element().width() + strings.firstUse(vector, row);
      }
    }
  }

  public void appendTo(StringBuilder out) {
    // The sort is stable, so a path stays ahead of one below it that holds as much.
    List<Route> largest =
        routes.stream()
            .filter(route -> route.bytes > 0 && route.bytes >= top.bytes / 100)
            .sorted(Comparator.comparingLong(route -> -route.bytes))
            .limit(MOST_ROWS)
            .toList();
    SizeTable.append(
        "held through",
        largest.stream()
            .map(
                route ->
                    new SizeTable.Row(
                        route.path(),
                        route.objects == 0 ? "" : SizeTable.grouped(route.objects),
                        route.bytes))
            .toList(),
        out);
  }
}
