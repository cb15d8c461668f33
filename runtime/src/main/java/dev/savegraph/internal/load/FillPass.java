package dev.savegraph.internal.load;

import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.FieldsCodec;
import dev.savegraph.internal.codec.PendingEntries;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.concurrent.SecondThread;
import dev.savegraph.internal.concurrent.SharedJobs;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the objects of a load their fields, a block at a time. */
final class FillPass extends SharedJobs {
  /**
   * A few objects may hold most values, so for two threads each class is cut this often at least.
   */
  private static final int FEWEST_PARTS = 16;

  private final Loader loader;
  private final List<Rows> jobs = new ArrayList<>();
  private @Nullable Loader secondLoader;

  private static final class Rows {
    final ClassRange range;
    final FieldsCodec[] levels;
    final int firstId;
    final int count;

    /** What a second thread that has filled these rows leaves for later. */
    List<PendingEntries> waiting = List.of();

    Rows(ClassRange range, FieldsCodec[] levels, int firstId, int count) {
      this.range = range;
      this.levels = levels;
      this.firstId = firstId;
      this.count = count;
    }
  }

  FillPass(Loader loader) {
    this.loader = loader;
  }

  /** {@code mayShare} says that filling runs none of the application's code. */
  void fill(ClassModel[] models, boolean mayShare) {
    long values = mayShare ? loader.graph.valueCount() / 8 : 0;
    for (int c = 0; c < models.length; c++) {
      ClassRange range = loader.graph.classes().get(c);
      int count = models[c].isConstructed ? 0 : range.ownCount();
      int step =
          Math.min(BlockPool.BLOCK, SecondThread.pays(values) ? 1 + count / FEWEST_PARTS : count);
      for (int row = 0; row < count; row += step) {
        jobs.add(
            new Rows(range, models[c].levels, range.firstId() + row, Math.min(step, count - row)));
      }
    }
    runAll(jobs.size(), values);
    for (int i = 0; secondLoader != null && i < jobs.size(); i++) {
      loader.waiting.addAll(jobs.get(i).waiting);
    }
  }

  @Override
  protected void run(int job, boolean onSecondThread) {
    Rows rows = jobs.get(job);
    if (!onSecondThread) {
      fill(rows, loader);
      return;
    }
    if (secondLoader == null) {
      secondLoader = new Loader(loader);
    }
    fill(rows, secondLoader);
    rows.waiting = new ArrayList<>(secondLoader.waiting);
    secondLoader.waiting.clear();
  }

  private static void fill(Rows rows, Loader loader) {
    @Nullable Object[] block = loader.scratch.borrow(rows.count);
    loader.objects.read(rows.firstId, rows.count, block);
    fillLevels(rows, rows.range, rows.levels.length - 1, block, loader);
    loader.scratch.release(1);
  }

  private static void fillLevels(
      Rows rows, ClassRange range, int level, @Nullable Object[] block, Loader loader) {
    ClassRange base = range.base();
    if (base != null) {
      fillLevels(rows, base, level - 1, block, loader);
    }
    int from = rows.firstId - range.firstId();
    rows.levels[level].read(range.columns(), from, rows.count, block, loader);
  }
}
