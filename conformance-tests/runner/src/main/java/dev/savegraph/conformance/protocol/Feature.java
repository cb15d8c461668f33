package dev.savegraph.conformance.protocol;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Something that an implementation may lack. */
public enum Feature {
  /** It reports the values that it has read as JSON. */
  VALUES,
  /** It writes saves. */
  WRITING,
  /** It keeps the steps and add-ons of a save, though its schema has none of them. */
  KEEPING,
  /** It keeps the side fields of a save, though its classes have no use for them. */
  SIDE_FIELDS,
  /** It drops such side fields. An implementation with classes has either this or the last. */
  SHEDDING,
  /** It loads a save that was written with another state of the schema. */
  CONVERSION,
  /** It drops data that the schema does not know, if asked to. */
  DROPPING,
  /** It keeps data that the schema does not know through a load and a save, if asked to. */
  DORMANCY,
  /** It runs migrations. */
  MIGRATIONS;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
