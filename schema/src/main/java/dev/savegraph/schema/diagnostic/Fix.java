package dev.savegraph.schema.diagnostic;

import dev.savegraph.schema.source.Span;

/**
 * An edit that follows a diagnostic's hint, for an editor to offer. Most checks see no syntax, so a
 * fix names a declaration and says what to do to it, and the editor finds the place in the text.
 */
public record Fix(Action action, Span place, String text) {
  /** What is done with the text. */
  public enum Action {
    /** It replaces the place, which may be empty. */
    REPLACE,
    /** It is the {@code @was} annotation for the declaration that the place names. */
    SET_FORMER_NAMES,
    /** It is the type for the field that the place names. */
    SET_TYPE,
    /** It is the version for the schema that the place names. */
    SET_VERSION,
    /** It is a further line for the body of the declaration that the place names. */
    ADD_MEMBER,
    /** It is a further line for the file of the place. */
    ADD_STATEMENT;

    public Fix at(Span place, String text) {
      return new Fix(this, place, text);
    }
  }
}
