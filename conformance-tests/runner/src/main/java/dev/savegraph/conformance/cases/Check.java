package dev.savegraph.conformance.cases;

import dev.savegraph.conformance.protocol.Feature;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * One load of one file, and what must come of it.
 *
 * @param neighbours saves that hold the targets of the file's cross references
 * @param needs what an implementation must have to take part
 * @param emptySteps the named steps, and the versions, for which a migration that does nothing is
 *     registered
 * @param keepers the schemas that pass the file on before this load, keeping what they do not know
 */
public record Check(
    String name,
    SchemaFolder schema,
    Path file,
    List<Path> neighbours,
    Set<Feature> needs,
    List<Object> emptySteps,
    List<SchemaFolder> keepers,
    Expectation expected) {

  /** A check of a file that the same schema wrote, which is therefore for every implementation. */
  public Check(
      String name, SchemaFolder schema, Path file, List<Path> neighbours, Expectation expected) {
    this(name, schema, file, neighbours, Set.of(), List.of(), List.of(), expected);
  }

  /** The right outcome of a load. */
  public sealed interface Expectation {}

  /** The file loads with these losses, as the graph that {@link SchemaFolder#canonical} spelled. */
  public record Loads(String graph, List<String> losses) implements Expectation {
    public Loads(String graph) {
      this(graph, List.of());
    }
  }

  /** The file is refused, with a message that has each of these names. */
  public record IsRefused(String kind, List<String> names) implements Expectation {}
}
