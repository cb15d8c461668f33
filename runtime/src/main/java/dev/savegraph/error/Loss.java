package dev.savegraph.error;

/**
 * Something in a file that a load left out. The file itself still has it.
 *
 * @param what the class, field or target, such as {@code Person.mana} or {@code Person 17}
 * @param count how many objects, values or references that concerns
 */
public record Loss(Kind kind, String what, long count) {
  /** Why it was left out. */
  public enum Kind {
    /** The schema does not know this class, field or constant, and the caller chose to drop it. */
    UNKNOWN_DATA,
    /** This field referred to objects that were left out. */
    DROPPED_TARGET,
    /** This target of a cross reference was not found, and the caller chose to skip it. */
    MISSING_TARGET,
    /** These objects needed something that was left out, or only such data led to them. */
    DROPPED_OBJECT,
    /** A {@code removed} line drops this class or field, or replaces this constant. */
    REMOVED_DATA
  }
}
