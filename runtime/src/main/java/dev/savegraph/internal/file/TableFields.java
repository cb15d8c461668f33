package dev.savegraph.internal.file;

import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.type.Type;
import java.util.List;

/** The fixed tables of the format, and the FlatBuffers ids of their fields. */
public final class TableFields {
  static final int LATEST_FORMAT = 2;

  static final int SAVE_FORMAT = 0;
  static final int SAVE_SCHEMA = 1;
  static final int SAVE_VERSION = 2;
  static final int SAVE_DESCRIPTORS = 3;
  static final int SAVE_SUMMARY = 4;
  static final int SAVE_SUMMARY_CRC = 5;
  public static final int SAVE_GRAPH = 6;
  public static final int SAVE_PACKED = 7;
  static final int SAVE_STEPS = 8;
  static final int SAVE_ADD_ONS = 9;
  static final int SAVE_LOSSES = 10;

  static final int PACKED_LENGTH = 0;
  static final int PACKED_RUNS = 1;
  static final int PACKED_DATA = 2;

  public static final int GRAPH_STRINGS = 0;
  public static final int GRAPH_EXACT = 1;
  public static final int GRAPH_ROOTS = 2;
  public static final int GRAPH_OUTSIDE = 3;
  public static final int GRAPH_FIRST_PAGE = 4;
  static final int PAGE_SIZE = 64;

  /** The field of the page of boxes that leads to the pages of annexes. */
  public static final int BOXES_ANNEXES = 63;

  public static final int CLASS_FIRST_ID = 0;
  public static final int CLASS_COUNT = 1;

  private TableFields() {}

  /** A fixed table of three vectors, in slots 0 to 2. */
  static Layout.Table triple(String name, Element first, Element second, Element third) {
    Type type = new Type.Struct(name);
    return new Layout.Table(
        type,
        List.of(
            new Layout.Child("first", 0, new Layout.Vector(type, first)),
            new Layout.Child("second", 1, new Layout.Vector(type, second)),
            new Layout.Child("third", 2, new Layout.Vector(type, third))));
  }
}
