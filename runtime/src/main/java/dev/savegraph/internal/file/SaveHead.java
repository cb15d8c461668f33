package dev.savegraph.internal.file;

import dev.savegraph.error.TooNewException;
import dev.savegraph.internal.flat.FlatReader;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.type.AddOnDef;
import java.util.List;

/** What the root table says of a save, apart from its descriptors and its graph. */
public final class SaveHead {
  private final String schemaName;
  private final int format;
  private final int version;
  private final List<String> steps;
  private final List<AddOnDef> addOns;
  private final FileSummary summary;
  private final boolean packed;
  private final boolean sealed;

  SaveHead(FlatReader in, boolean sealed) {
    this(in, sealed, true);
  }

  SaveHead(FlatReader in, boolean sealed, boolean readsSummary) {
    this.sealed = sealed;
    int root = in.root();
    format = in.uint16Field(root, TableFields.SAVE_FORMAT);
    if (format > TableFields.LATEST_FORMAT) {
      throw new TooNewException(
          "the save has file format " + format + ", which needs a newer Savegraph");
    }
    version = in.int32Field(root, TableFields.SAVE_VERSION);
    if (format == 0 || version < 0) {
      throw FlatReader.damaged("its format or version is out of range");
    }
    schemaName = in.string(in.requiredChild(root, TableFields.SAVE_SCHEMA, "the schema's name"));
    try {
      SchemaText.checkName(schemaName);
    } catch (IllegalArgumentException e) {
      throw FlatReader.damaged("the schema's name is malformed");
    }
    if (in.field(root, TableFields.SAVE_STEPS) == 0
        && in.field(root, TableFields.SAVE_ADD_ONS) == 0) {
      steps = List.of();
      addOns = List.of();
    } else {
      SavedHistory history = SavedHistory.read(in, root, schemaName, version);
      if (format == 1 && history.needsFormat2()) {
        throw FlatReader.damaged("it has a named step or an add-on, but states format 1");
      }
      steps = history.steps;
      addOns = history.addOns;
    }
    summary = readsSummary ? readSummary(in, root, sealed) : FileSummary.EMPTY;
    packed = in.field(root, TableFields.SAVE_PACKED) != 0;
    if (packed == (in.field(root, TableFields.SAVE_GRAPH) != 0)) {
      throw FlatReader.damaged(
          packed ? "it has a plain and a packed graph" : "the graph is missing");
    }
  }

  public String schemaName() {
    return schemaName;
  }

  public int version() {
    return version;
  }

  int format() {
    return format;
  }

  public List<String> steps() {
    return steps;
  }

  public List<AddOnDef> addOns() {
    return addOns;
  }

  public FileSummary summary() {
    return summary;
  }

  public boolean isPacked() {
    return packed;
  }

  boolean isSealed() {
    return sealed;
  }

  public static FileSummary readSummary(FlatReader in, int root, boolean sealed) {
    int vector = in.child(root, TableFields.SAVE_SUMMARY);
    if (vector == 0) {
      return FileSummary.EMPTY;
    }
    int length = in.vectorLength(vector, 1);
    if (sealed
        && in.int32Field(root, TableFields.SAVE_SUMMARY_CRC)
            != SaveWriter.crc(in.bytes(), vector + 4, length)) {
      throw FlatReader.damaged("the checksum of its summary does not match");
    }
    return FileSummary.read(new FlatReader(in.bytes(), vector + 4, length));
  }
}
