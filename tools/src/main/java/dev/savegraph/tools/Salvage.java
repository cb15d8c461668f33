package dev.savegraph.tools;

import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.damage.DamagedFile;
import dev.savegraph.internal.file.FileSummary;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.internal.file.SaveWriter;
import dev.savegraph.internal.file.UsedSideFields;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.memory.OutOfMemory;
import dev.savegraph.tools.internal.inspect.SizeTable;
import dev.savegraph.tools.internal.salvage.GraphRepair;
import java.util.ArrayList;
import java.util.List;

/** What could be rescued of a save that is cut or damaged. */
public final class Salvage {
  private final List<String> changes = new ArrayList<>();
  private final CheckedSave save;
  private final byte[] bytes;
  private final boolean isProved;

  private Salvage(byte[] damaged) {
    DamagedFile file = new DamagedFile(damaged);
    FileSummary summary = file.summary();
    if (summary == null) {
      changes.add("dropped the summary and the thumbnail");
    }
    ColumnGraph graph = GraphRepair.repair(file.graph(Budget.withinHeap()), changes);
    bytes =
        SaveWriter.write(
            graph,
            UsedSideFields.of(graph).describe(graph.schema().declarations()),
            summary == null ? FileSummary.EMPTY : summary,
            earlierLosses(file.head()),
            file.head().isPacked(),
            Budget.DEFAULT_LIMIT);
    save = CheckedSave.of(bytes);
    save.verify();
    isProved = file.isProved();
  }

  private List<Loss> earlierLosses(SaveFile head) {
    try {
      return head.untoldLosses(Budget.withinHeap());
    } catch (DamagedSaveException e) {
      changes.add("dropped the list of what earlier saves had lost");
      return List.of();
    }
  }

  /**
   * Rescues what it can, and leaves the array as it is. Throws a {@link
   * dev.savegraph.error.SaveException} if that is nothing, as when the descriptors are lost.
   */
  public static Salvage of(byte[] damaged) {
    try {
      return new Salvage(damaged);
    } catch (OutOfMemoryError e) {
      throw OutOfMemory.translate(e);
    }
  }

  /** The new save, which has passed {@link CheckedSave#verify}. It is packed if the old one was. */
  public byte[] toBytes() {
    return bytes.clone();
  }

  /** A line for each thing that was replaced, dropped or added. */
  public List<String> changes() {
    return List.copyOf(changes);
  }

  /**
   * Whether nothing was changed, and the old checksum shows that every value is as it was saved.
   */
  public boolean isWhole() {
    return isProved && changes.isEmpty();
  }

  /** The changes, and how far the rest can be trusted, as lines of text. */
  public String report() {
    int count = save.objectCount();
    StringBuilder out = new StringBuilder("rescued " + SizeTable.grouped(count));
    out.append(count == 1 ? " object" : " objects").append(" of ").append(save.schema());
    out.append(
        changes.isEmpty() ? ", and replaced or dropped nothing\n" : ", with these changes:\n");
    changes.forEach(change -> out.append("  ").append(change).append('\n'));
    out.append(
        isProved
            ? "The checksum shows that all other values are as they were saved.\n"
            : "No checksum vouches for the rest. Damage that left a possible number, text or"
                + " reference cannot be seen.\n");
    return out.toString();
  }
}
