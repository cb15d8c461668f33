package dev.savegraph.internal.load;

import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.FieldsCodec;
import dev.savegraph.internal.codec.ObjectTable;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.concurrent.SecondThread;
import dev.savegraph.internal.concurrent.SharedJobs;
import dev.savegraph.internal.keys.PendingEntries;
import dev.savegraph.internal.loop.LoopReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives the objects of a load their fields. A job is a run of IDs, so the loop of a base class
 * covers the objects of all its subclasses at once, and they are still in the cache for the next.
 */
final class FillPass extends SharedJobs {
  /** Few objects may hold most of the values, so shared work is cut into at least so many jobs. */
  private static final int FEWEST_JOBS = 32;

  private final Loader loader;
  private final List<ClassRange> classes;
  private final ClassModel[] models;

  /** For each class, its generated loops if they can load it. */
  private final @Nullable LoopReader[] readers;

  /** For each class, the position of its base, or -1. */
  private final int[] bases;

  /** The IDs of a job: a power of two, so that no job spans two pages of the objects. */
  private int step = BlockPool.BLOCK;

  private @Nullable Loader secondLoader;

  /** By job, the sets and maps that the second thread leaves for later. */
  private @Nullable Map<Integer, List<PendingEntries>> left;

  /** {@code models} has one for each class of the graph. */
  FillPass(Loader loader, ClassModel[] models) {
    this.loader = loader;
    this.models = models;
    classes = loader.graph.classes();
    readers = new LoopReader[models.length];
    bases = new int[models.length];
    for (int c = 0; c < models.length; c++) {
      ClassRange range = classes.get(c);
      int base = range.base() == null ? -1 : c - 1;
      while (base >= 0 && classes.get(base) != range.base()) {
        base = bases[base];
      }
      bases[c] = base;
      readers[c] = LoopReader.of(fields(c), range.columns(), loader);
      if (readers[c] == null) {
        fields(c).requireCodecs();
      }
    }
  }

  /** {@code mayShare} says that filling runs none of the application's code. */
  void fill(boolean mayShare) {
    int count = loader.graph.objectCount();
    long values = mayShare ? loader.graph.valueCount() / 8 : 0;
    if (SecondThread.pays(values)) {
      step = Math.min(step, Integer.highestOneBit(1 + count / FEWEST_JOBS));
    }
    runAll(count / step + 1, values);
    for (int job = helpedFrom(); left != null && job <= count / step; job++) {
      loader.waiting.addAll(left.getOrDefault(job, List.of()));
    }
  }

  @Override
  protected void run(int job, boolean onSecondThread) {
    if (!onSecondThread) {
      fill(job, loader);
      return;
    }
    if (secondLoader == null) {
      secondLoader = new Loader(loader);
    }
    fill(job, secondLoader);
    if (!secondLoader.waiting.isEmpty()) {
      left = left == null ? new HashMap<>() : left;
      left.put(job, new ArrayList<>(secondLoader.waiting));
      secondLoader.waiting.clear();
    }
  }

  private void fill(int job, Loader context) {
    int first = Math.max(1, job * step);
    int end = Math.min((job + 1) * step, loader.graph.objectCount() + 1);
    if (first >= end) {
      return;
    }
    int start = loader.graph.classIndexOf(first);
    fillBases(bases[start], first, end, context);
    for (int c = start; c < models.length && classes.get(c).firstId() < end; c++) {
      fillLevel(c, first, end, context);
    }
  }

  private void fillBases(int base, int first, int end, Loader context) {
    if (base >= 0) {
      fillBases(bases[base], first, end, context);
      fillLevel(base, first, end, context);
    }
  }

  /** Loads the fields that one class declares, for those of some IDs that it covers. */
  private void fillLevel(int c, int firstId, int endId, Loader context) {
    ClassRange range = classes.get(c);
    int first = Math.max(firstId, range.firstId());
    int count = Math.min(endId, range.firstId() + range.count()) - first;
    LoopReader reader = readers[c];
    if (reader != null) {
      int from = ObjectTable.position(first);
      reader.read(loader.objects.page(first), from, from + count, first - range.firstId());
    } else if (!models[c].isConstructed) {
      fillByCodecs(c, first, first + count, context);
    }
  }

  /** The codecs get objects of one class at a time. */
  private void fillByCodecs(int c, int firstId, int endId, Loader context) {
    ClassRange range = classes.get(c);
    for (int id = firstId, count; id < endId; id += count) {
      ClassRange exact = loader.graph.rangeOf(id);
      count = Math.min(endId, exact.firstId() + exact.ownCount()) - id;
      @Nullable Object[] block = context.scratch.borrow(count);
      loader.objects.read(id, count, block);
      fields(c).read(range.columns(), id - range.firstId(), count, block, context);
      context.scratch.release(1);
    }
  }

  private FieldsCodec fields(int c) {
    FieldsCodec[] levels = models[c].levels;
    return levels[levels.length - 1];
  }
}
