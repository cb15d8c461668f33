package dev.savegraph;

import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.dormant.DormantSave;
import dev.savegraph.internal.file.DescriptorCache;
import dev.savegraph.internal.file.FileSummary;
import dev.savegraph.internal.file.SaveWriter;
import dev.savegraph.internal.io.AtomicFile;
import dev.savegraph.internal.io.FileBytes;
import dev.savegraph.internal.live.RegionOverlap;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.memory.OutOfMemory;
import dev.savegraph.internal.save.CapturedGraph;
import dev.savegraph.internal.save.JointCapture;
import dev.savegraph.internal.settings.FormatSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The state of a graph at one moment. It shares nothing mutable with the objects, so any thread may
 * write it while the program goes on. The checks that need the whole graph, such as that keys are
 * unique, are made when it is first written. A write that fails for want of memory or of disk space
 * can be tried again.
 */
public final class Snapshot {
  private final CapturedGraph captured;
  private final @Nullable DormantSave dormant;
  private final FileSummary summary;
  private final DescriptorCache descriptorCache;
  private final FormatSettings settings;
  private @Nullable ColumnGraph graph;
  private DormantSave.@Nullable Joined joined;

  private Snapshot(
      CapturedGraph captured,
      @Nullable DormantSave dormant,
      FileSummary summary,
      DescriptorCache descriptorCache,
      FormatSettings settings) {
    this.captured = captured;
    this.dormant = dormant;
    this.summary = summary;
    this.descriptorCache = descriptorCache;
    this.settings = settings;
  }

  /**
   * A snapshot of each root.
   *
   * @param borrows whether each is only for {@link #toBytesOnce}, and may use the last save's
   *     arrays
   */
  static List<Snapshot> take(
      ClassModels bindings,
      DescriptorCache descriptorCache,
      FormatSettings settings,
      boolean borrows,
      Object... roots) {
    try {
      OutOfMemory.prepare();
      bindings.checkFit();
      List<SaveData> saves = new ArrayList<>(roots.length);
      List<Map<String, @Nullable Object>> named = new ArrayList<>(roots.length);
      for (Object root : roots) {
        SaveData data = SaveData.of(root);
        saves.add(data);
        named.add(data.roots());
      }

      List<DormantSave> dormant =
          JointCapture.mayMeetDormantData
              ? DormantSave.of(named, bindings, settings.registry, settings.allowsOutsideTargets)
              : List.of();
      List<CapturedGraph> captured =
          new JointCapture(bindings, Budget.withinHeap(settings.memoryLimit), borrows)
              .run(named, settings.boundaries, dormant);
      if (settings.registry != null
          && (roots.length > 1 || settings.registry.regions.hasSeveral())) {
        new RegionOverlap(bindings, settings.registry).refuse(named, captured);
      }
      List<Snapshot> snapshots = new ArrayList<>(roots.length);
      for (int i = 0; i < roots.length; i++) {
        DormantSave data = dormant.isEmpty() || dormant.get(i).isEmpty() ? null : dormant.get(i);
        snapshots.add(
            new Snapshot(
                captured.get(i), data, saves.get(i).summary().freeze(), descriptorCache, settings));
      }
      return snapshots;
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  /** The bytes of the file. */
  public byte[] toBytes() {
    try {
      OutOfMemory.prepare();
      if (dormant != null) {
        return bytesWith(dormant);
      }
      return SaveWriter.write(
          graph(),
          captured.earlyStrings(),
          descriptorCache,
          summary,
          settings.packs,
          settings.memoryLimit);
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  /**
   * The bytes of the save. The snapshot cannot be used again, as its arrays go to the next save.
   */
  byte[] toBytesOnce() {
    byte[] file = toBytes();
    captured.release(file.length);
    return file;
  }

  /** Replaces a file atomically and durably. If this fails, the old file is whole. */
  public void write(Path file) throws IOException {
    try {
      AtomicFile.write(file, toBytes());
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  /** Writes the file's bytes and flushes them. The stream stays open. */
  public void write(OutputStream out) throws IOException {
    try {
      FileBytes.write(toBytes(), out);
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  private byte[] bytesWith(DormantSave data) {
    DormantSave.Joined whole;
    synchronized (this) {
      joined = whole = joined != null ? joined : data.join(graph(), captured.survivors());
    }
    String descriptors = new DescriptorCache(whole.graph().layouts()).describe(whole.graph());
    return SaveWriter.write(
        whole.graph(), descriptors, summary, whole.untold(), settings.packs, settings.memoryLimit);
  }

  private synchronized ColumnGraph graph() {
    if (graph == null) {
      graph = captured.finish();
    }
    return graph;
  }
}
