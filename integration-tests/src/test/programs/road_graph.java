package road_graph;

import java.util.*;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.*;

/** A JGraphT graph that grows, shrinks and is searched for 300 steps. */
class World {
  static class Town {
    final int number;

    Town(int number) {
      this.number = number;
    }
  }

  Graph<Town, DefaultWeightedEdge> roads = new SimpleWeightedGraph<>(DefaultWeightedEdge.class);
  List<Town> towns = new ArrayList<>();
  Random random = new Random(4);

  Town anyTown() {
    return towns.get(random.nextInt(towns.size()));
  }

  String step() {
    Town town = new Town(towns.size());
    roads.addVertex(town);
    for (int i = 0; i < 2 && !towns.isEmpty(); i++) {
      Graphs.addEdge(roads, town, anyTown(), 1 + random.nextInt(9));
    }
    towns.add(town);
    roads.removeEdge(anyTown(), anyTown());
    var path = DijkstraShortestPath.findPathBetween(roads, towns.get(0), town);
    return (path == null ? "none" : path.getVertexList().stream().map(it -> it.number).toList())
        + ""
        + roads.edgeSet().size();
  }

  static World make() {
    World world = new World();
    for (int i = 0; i < 40; i++) {
      world.step();
    }
    return world;
  }

  String play() {
    StringBuilder told = new StringBuilder();
    for (int i = 0; i < 300; i++) {
      told.append(step());
    }
    return told.toString();
  }
}
