package dev.savegraph.internal.schema;

/** The ranges of numbers and the limits that the format sets for a schema. */
public final class SchemaLimits {
  /**
   * The most characters in a name. It bounds messages, and fits in the name of a generated file.
   */
  public static final int MAX_NAME_LENGTH = 128;

  /** The lowest number of a declared type. Those below belong to the boxes of {@code any}. */
  public static final int FIRST_NUMBER = 64;

  /** The highest number of a type, and of a constant. */
  public static final int MAX_NUMBER = 65_535;

  /** The lowest slot of a class's field. Those below hold the class's first ID and its count. */
  public static final int FIRST_SLOT = 2;

  /** The highest slot, within what every FlatBuffers library can address. */
  public static final int MAX_SLOT = 16_000;

  /** The slot that stands for field 0 of a class's annex, which descriptors write as {@code +0}. */
  public static final int FIRST_ANNEX_SLOT = 16_384;

  /** How many steps a save may list, those of its add-ons included. */
  public static final int MAX_STEPS = 65_535;

  /** How many add-ons a save may list. */
  public static final int MAX_ADD_ONS = 4_096;

  /** How many classes a line of inheritance may hold. */
  public static final int MAX_LINEAGE = 64;

  /** How many interfaces a class may list. */
  public static final int MAX_INTERFACES = 256;

  /** How many collections, optionals and structs may lie around a value. */
  public static final int MAX_NESTING = 32;

  /** How many vectors and tables the column of one field may consist of. */
  public static final int MAX_COLUMNS = 10_000;

  private SchemaLimits() {}
}
