package dev.savegraph.tools.internal.inspect;

import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.text.Quoting;
import java.util.ArrayList;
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

  /** Those of the fields that each class declares. */
  private final Map<ClassRange, List<Site>> sites = new HashMap<>();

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

  /** A vector at any depth of a field, and the way from an object to its rows there. */
  private final class Site {
    final VectorColumn vector;
    private final int firstId;

    /** The collections and optionals that it lies in, the outermost first. */
    private final TableColumn[] around;

    /** Empty for the value of a box. */
    private final String step;

    // Neighbouring objects mostly have one route, so the last answer of `below` is kept.
    private @Nullable Route from;
    private Route to = top;

    Site(VectorColumn vector, int firstId, List<TableColumn> around, String step) {
      this.vector = vector;
      this.firstId = firstId;
      this.around = around.toArray(TableColumn[]::new);
      this.step = step;
    }

    /** The first row of an object, which is also the end of the rows of the one before it. */
    int start(int id) {
      int row = id - firstId;
      for (TableColumn collection : around) {
        row = collection.start(row);
      }
      return row;
    }

    /** The route of this field in an object that has the given route. */
    Route below(Route owner) {
      if (owner != from) {
        from = owner;
        to = follow(owner, step);
      }
      return to;
    }
  }

  public HolderTable(ColumnGraph graph) {
    this.graph = graph;
    routeOf = new Route[graph.objectCount() + 1];
    for (ClassRange range : graph.classes()) {
      List<Site> own = new ArrayList<>();
      for (int i = 0; i < range.columns().length; i++) {
        String step = Boxes.isBox(range.type()) ? "" : "." + range.type().fields().get(i).name();
        addSites(range.columns()[i], range.firstId(), List.of(), step, own);
      }
      sites.put(range, own);
    }
    findRoutes();
    VectorSizes sizes = new VectorSizes(graph);
    graph.classes().forEach(range -> count(range, sizes));
    for (int i = routes.size() - 1; i >= 0; i--) {
      Route parent = Objects.requireNonNull(routes.get(i).parent);
      parent.bytes += routes.get(i).bytes;
      parent.objects += routes.get(i).objects;
    }
  }

  private void addSites(
      Column column, int firstId, List<TableColumn> around, String step, List<Site> found) {
    if (!(column instanceof TableColumn table)) {
      found.add(new Site((VectorColumn) column, firstId, around, step));
      return;
    }
    boolean hasEnds = table.layout().hasEnds();
    List<TableColumn> inner = new ArrayList<>(around);
    if (hasEnds) {
      inner.add(table);
    }
    for (int i = 0; i < table.children().length; i++) {
      // The ends have a row for each collection, and all other children one for each item.
      addSites(table.children()[i], firstId, hasEnds && i == 0 ? around : inner, step, found);
    }
  }

  /**
   * Searches breadth first, straight through the columns. To build a {@code ReferenceGraph} for one
   * search would take longer than the search.
   */
  private void findRoutes() {
    int[] queue = new int[routeOf.length];
    int tail = 0;
    routeOf[0] = top;
    VectorColumn names = (VectorColumn) graph.roots().keys();
    for (int row = 0; row < names.rows(); row++) {
      int id = ((VectorColumn) graph.roots().values()).ints()[row];
      if (routeOf[id] == null) {
        routeOf[id] = follow(top, Quoting.line(graph.strings()[names.ints()[row]]));
        queue[tail++] = id;
      }
    }
    Site[][] references = graph.classes().stream().map(this::strongSites).toArray(Site[][]::new);
    char[] classIndexes = graph.classIndexes();
    for (int head = 0; head < tail; head++) {
      int id = queue[head];
      for (Site site : references[classIndexes[id]]) {
        int[] targets = site.vector.ints();
        for (int row = site.start(id), end = site.start(id + 1); row < end; row++) {
          if (routeOf[targets[row]] == null) {
            routeOf[targets[row]] = site.below(routeOf[id]);
            queue[tail++] = targets[row];
          }
        }
      }
    }
    for (int id = 1; id < routeOf.length; id++) {
      if (routeOf[id] == null) {
        routeOf[id] = follow(top, "(no root)");
      }
    }
  }

  /** The strong references of a class, those of its topmost base first. */
  private Site[] strongSites(ClassRange range) {
    List<Site> strong = new ArrayList<>();
    for (ClassRange level = range; level != null && range.ownCount() > 0; level = level.base()) {
      strong.addAll(0, sitesOf(level).stream().filter(HolderTable::isStrong).toList());
    }
    return strong.toArray(Site[]::new);
  }

  private static boolean isStrong(Site site) {
    return site.vector.element() == Element.ID
        && ReferenceRules.isStrong(site.vector.layout().type());
  }

  private List<Site> sitesOf(ClassRange range) {
    return Objects.requireNonNull(sites.get(range));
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

  /** Counts the objects of a class and the bytes of its fields, by runs of IDs with one route. */
  private void count(ClassRange range, VectorSizes sizes) {
    int ownEnd = range.firstId() + (Boxes.isBox(range.type()) ? 0 : range.ownCount());
    int end = range.firstId() + range.count();
    List<Site> own = sitesOf(range);
    for (int first = range.firstId(), next = first; first < end; first = next) {
      Route owner = routeOf[first];
      while (next < end && routeOf[next] == owner) {
        next++;
      }
      owner.objects += Math.max(0, Math.min(next, ownEnd) - first);
      for (Site site : own) {
        int from = site.start(first);
        int to = site.start(next);
        if (from < to) {
          site.below(owner).bytes += sizes.bytesOf(site.vector, from, to);
        }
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
