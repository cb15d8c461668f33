package dev.savegraph.schema.model;

import dev.savegraph.schema.source.Span;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a source says about the schema line, a type, a field, a constant or a {@code removed} line,
 * beyond what saves need to know.
 *
 * @param span the place of its name
 * @param doc its doc comment without the slashes, lines joined by LF; empty if it has none
 * @param packageName the package of its file; empty if the file names none
 * @param annotations the arguments of each annotation, by its name without the {@code @}
 */
public record Origin(
    Span span,
    String doc,
    String packageName,
    boolean isPartial,
    Map<String, List<String>> annotations) {
  public Origin {
    annotations = Map.copyOf(annotations);
  }

  /** The first argument of an annotation; null if that is not written, or has no arguments. */
  public @Nullable String argument(String annotation) {
    List<String> arguments = annotations.getOrDefault(annotation, List.of());
    return arguments.isEmpty() ? null : arguments.get(0);
  }
}
