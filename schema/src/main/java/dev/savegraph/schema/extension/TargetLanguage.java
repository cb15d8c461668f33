package dev.savegraph.schema.extension;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the front end needs to know about an output language to read schemas that are written for
 * it.
 */
public interface TargetLanguage {
  /** The annotations that it adds to the language. No two targets may use one name. */
  default List<AnnotationDef> annotations() {
    return List.of();
  }

  /**
   * What to write for an undeclared type whose name is well known in this language; null for any
   * other name.
   */
  default @Nullable String hintForUnknownType(String name) {
    return null;
  }
}
