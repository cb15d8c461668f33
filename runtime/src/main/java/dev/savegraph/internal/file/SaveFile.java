package dev.savegraph.internal.file;

import dev.savegraph.error.Loss;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.flat.FlatReader;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.path.PathFinder;
import dev.savegraph.internal.validate.LongKeyCost;
import dev.savegraph.internal.validate.Validator;
import dev.savegraph.type.AddOnDef;
import java.util.List;

/** The bytes of a save, with its seal and its root table checked. */
public final class SaveFile {
  private final FlatReader in;
  private final int root;
  private final SaveHead head;
  private final String descriptorText;
  private boolean isChecksumPending;

  public SaveFile(byte[] bytes) {
    this(bytes, Seal.check(bytes), true);
  }

  /**
   * Leaves the checksum to {@link #graph}, where a second thread can compute it. Nothing that the
   * file says may be acted on before that, and any failure must be followed by {@link Seal#check}.
   */
  public static SaveFile withChecksumPending(byte[] bytes) {
    SaveFile file = new SaveFile(bytes, Seal.checkLength(bytes), true);
    file.isChecksumPending = file.isSealed();
    return file;
  }

  /** Does not check the seal. */
  public SaveFile(byte[] bytes, boolean sealed, boolean readsSummary) {
    in = new FlatReader(bytes, 0, bytes.length);
    root = in.root();
    head = new SaveHead(in, sealed, readsSummary);
    int descriptors =
        in.requiredChild(root, TableFields.SAVE_DESCRIPTORS, "the text of descriptors");
    if (in.vectorLength(descriptors, 1) > Descriptors.MAX_BYTES) {
      throw FlatReader.damaged("its descriptors exceed 16 MiB");
    }
    descriptorText = in.string(descriptors);
    if (head.format() == 1 && Descriptors.hasAnnex(descriptorText)) {
      throw FlatReader.damaged("it has a field in an annex, but states format 1");
    }
  }

  public String schemaName() {
    return head.schemaName();
  }

  public int version() {
    return head.version();
  }

  /** The file format that it states. */
  public int format() {
    return head.format();
  }

  public List<String> steps() {
    return head.steps();
  }

  public List<AddOnDef> addOns() {
    return head.addOns();
  }

  public String descriptorText() {
    return descriptorText;
  }

  public FileSummary summary() {
    return head.summary();
  }

  /** What the saves that led to this one had to take from dormant data. */
  public List<Loss> untoldLosses(Budget budget) {
    int text = in.child(root, TableFields.SAVE_LOSSES);
    if (text == 0) {
      return List.of();
    }
    budget.charge(4L * in.vectorLength(text, 1), "the losses that the save lists");
    return UnreportedLosses.parse(in.string(text));
  }

  public boolean isPacked() {
    return head.isPacked();
  }

  public boolean isSealed() {
    return head.isSealed();
  }

  /** Reads and validates the graph, once. It shares no memory with the file's bytes. */
  public ColumnGraph graph(Descriptors descriptors, Budget budget) {
    GraphReader reader;
    if (isPacked()) {
      if (isChecksumPending) {
        Seal.checkContent(in.bytes());
      }
      FlatReader inflated = Unpacker.unpack(in, in.child(root, TableFields.SAVE_PACKED), budget);
      reader = new GraphReader(inflated, inflated.root(), descriptors);
    } else {
      chargeColumns(budget, in.length());
      reader = new GraphReader(in, in.child(root, TableFields.SAVE_GRAPH), descriptors);
    }
    ColumnGraph graph = reader.read(budget, isChecksumPending && !isPacked());
    // Validation takes memory for each object, which may cost the file a single byte.
    budget.requireRoomForObjects(graph.objectCount());
    try {
      Validator.validate(graph);
    } catch (CellFault fault) {
      throw FlatReader.damaged(PathFinder.explain(graph, fault));
    }
    if (reader.longestString > LongKeyCost.LONG) {
      LongKeyCost.charge(graph, budget);
    }
    return graph;
  }

  /** Charges for a graph's buffer and for the columns and strings that are copied out of it. */
  static void chargeColumns(Budget budget, long bufferLength) {
    budget.charge(2 * bufferLength, "the columns of the save");
  }
}
