package dev.savegraph.conformance.protocol;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/** A line from the runner to an adapter. All paths are absolute. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "request")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Request.Prepare.class, name = "prepare"),
  @JsonSubTypes.Type(value = Request.LoadSave.class, name = "load"),
  @JsonSubTypes.Type(value = Request.Verify.class, name = "verify")
})
public sealed interface Request {
  /** Names the folder of every schema to come, so that their code can be built at once. */
  record Prepare(List<String> schemas) implements Request {}

  /**
   * Asks to load a file with a schema, and to put its values and new saves into {@code out}.
   *
   * @param neighbours saves that hold the targets of the file's cross references
   * @param emptySteps the named steps, and the versions, for which a migration that does nothing is
   *     registered
   * @param keepers schemas that each load the file first, keep its unknown data and save it anew
   */
  record LoadSave(
      String schema,
      String file,
      List<String> neighbours,
      boolean dropUnknown,
      List<Object> emptySteps,
      List<String> keepers,
      String out)
      implements Request {}

  /** Asks whether a file keeps the rules of the format, by its own descriptors. */
  record Verify(String file) implements Request {}
}
