package dev.savegraph.schema.extension;

import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.source.Span;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An annotation that a schema may use. The front end checks each use against this, and passes the
 * valid ones on in {@link dev.savegraph.schema.model.Origin#annotations}.
 *
 * @param name the name without the {@code @}
 * @param example a valid use, which errors show
 * @param appliesTo what it may stand before
 */
public record AnnotationDef(
    String name, String example, Set<SymbolKind> appliesTo, Arity arity, ArgumentRule rule) {
  public AnnotationDef {
    appliesTo = Set.copyOf(appliesTo);
  }

  /**
   * How many arguments an annotation takes. One that takes several may also be repeated.
   *
   * @param description the same in words, such as "one or more names"
   */
  public record Arity(int least, int most, String description) {
    public static final Arity NONE = new Arity(0, 0, "no arguments");
  }

  /** Checks the text of each argument. */
  public interface ArgumentRule {
    /** Accepts any text. */
    ArgumentRule ANY = (text, place) -> null;

    /** The error in an argument, or null if it is valid. */
    @Nullable Diagnostic check(String text, Span place);
  }
}
