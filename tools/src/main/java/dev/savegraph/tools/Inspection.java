package dev.savegraph.tools;

import static dev.savegraph.tools.internal.inspect.SizeTable.grouped;

import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.file.FileSummary;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.tools.internal.inspect.HolderTable;
import dev.savegraph.tools.internal.inspect.SizeTable;
import dev.savegraph.type.AddOnDef;
import java.util.List;
import java.util.Map;

/** Tells what a save holds and where its bytes go. */
public final class Inspection {
  private Inspection() {}

  /**
   * The schema, its steps and add-ons, the summary, a table of classes and fields, and one of the
   * paths that hold the most bytes, as lines of text. Bytes are counted before packing, and a
   * string counts for the first field that has it.
   */
  public static String report(CheckedSave save) {
    StringBuilder out = new StringBuilder();
    out.append("schema     ").append(save.schema()).append('\n');
    appendSteps("step       ", save.schema().steps(), out);
    SizeTable sizes = new SizeTable(save.graph);
    for (AddOnDef addOn : save.schema().addOns()) {
      out.append("add-on     ").append(addOn);
      out.append(addOn.base() == null ? "" : " extends " + addOn.base());
      out.append(": ").append(sizes.shareOf(addOn.name())).append('\n');
      appendSteps("  step     ", addOn.steps(), out);
    }
    out.append("file       ").append(grouped(save.length())).append(" bytes, ");
    out.append(save.isPacked() ? "packed, " : "plain, ");
    out.append(save.isSealed() ? "sealed\n" : "no checksum\n");
    out.append("objects    ").append(grouped(save.objectCount())).append('\n');
    if (!save.graph.outside().isEmpty()) {
      out.append("outside    ").append(grouped(save.graph.outside().size())).append('\n');
    }
    FileSummary summary = save.file.summary();
    for (Map.Entry<String, String> entry : summary.entries().entrySet()) {
      out.append("summary    ").append(Quoting.value(entry.getKey())).append(": ");
      out.append(Quoting.value(entry.getValue())).append('\n');
    }
    byte[] thumbnail = summary.thumbnail();
    if (thumbnail != null) {
      out.append("thumbnail  ").append(grouped(thumbnail.length)).append(" bytes\n");
    }
    appendRoots(save.graph, out);
    sizes.appendTo(out.append('\n'));
    new HolderTable(save.graph).appendTo(out.append('\n'));
    return out.toString();
  }

  private static void appendSteps(String label, List<String> steps, StringBuilder out) {
    steps.forEach(step -> out.append(label).append(step).append('\n'));
  }

  private static void appendRoots(ColumnGraph graph, StringBuilder out) {
    VectorColumn names = (VectorColumn) graph.roots().keys();
    VectorColumn values = (VectorColumn) graph.roots().values();
    for (int row = 0; row < names.rows(); row++) {
      int id = values.ints()[row];
      String type = id == 0 ? "null" : graph.rangeOf(id).type().name().replace("$", "");
      out.append("root       ").append(Quoting.value(graph.strings()[names.ints()[row]]));
      out.append(": ").append(type).append('\n');
    }
  }
}
