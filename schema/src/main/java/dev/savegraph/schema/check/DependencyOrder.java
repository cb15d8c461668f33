package dev.savegraph.schema.check;

import static java.util.stream.Collectors.joining;

import dev.savegraph.schema.syntax.SyntaxTree.Decl;
import dev.savegraph.schema.syntax.SyntaxTree.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Orders declarations after those that they need, without recursion, and finds cycles. */
final class DependencyOrder {
  private static final int MAX_SHOWN = 8;

  private record Visit(Decl decl, Iterator<Word> needs) {}

  /** Hears of a cycle: the declaration that needs itself, the use that closes it, and its path. */
  interface CycleListener {
    void found(Decl first, Word closing, String path);
  }

  private DependencyOrder() {}

  /**
   * Within a cycle, one declaration comes before one that it needs.
   *
   * @param needs the names that a declaration mentions; those of no node are ignored
   */
  static List<Decl> of(List<Decl> nodes, Function<Decl, List<Word>> needs, CycleListener cycles) {
    Map<String, Decl> waiting = new HashMap<>();
    nodes.forEach(node -> waiting.put(node.name(), node));
    List<Decl> order = new ArrayList<>();
    List<Visit> path = new ArrayList<>();
    Map<String, Integer> onPath = new HashMap<>();
    Set<String> reported = new HashSet<>();
    for (Decl root : nodes) {
      Decl entered = waiting.remove(root.name());
      while (entered != null || !path.isEmpty()) {
        if (entered != null) {
          onPath.put(entered.name(), path.size());
          path.add(new Visit(entered, needs.apply(entered).iterator()));
          entered = null;
        }
        Visit visit = path.get(path.size() - 1);
        if (visit.needs().hasNext()) {
          Word need = visit.needs().next();
          Integer start = onPath.get(need.text());
          if (start != null && reported.add(need.text())) {
            cycles.found(path.get(start).decl(), need, describe(path.subList(start, path.size())));
          }
          entered = waiting.remove(need.text());
        } else {
          path.remove(path.size() - 1);
          onPath.remove(visit.decl().name());
          order.add(visit.decl());
        }
      }
    }
    return order;
  }

  private static String describe(List<Visit> cycle) {
    return cycle.stream()
            .limit(MAX_SHOWN)
            .map(visit -> visit.decl().name())
            .collect(joining(" -> "))
        + (cycle.size() > MAX_SHOWN ? " -> ... -> " : " -> ")
        + cycle.get(0).decl().name();
  }
}
