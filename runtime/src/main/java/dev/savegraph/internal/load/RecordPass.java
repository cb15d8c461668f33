package dev.savegraph.internal.load;

import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.reach.BuildOrder;
import org.jspecify.annotations.Nullable;

/**
 * Makes the records and boxes of a load, each after those that it holds. A record's constructor may
 * check or hash its arguments, so existing objects first get the fields that need no record.
 */
final class RecordPass {
  private final Loader loader;
  private final ColumnGraph graph;
  private final ClassModel[] models;

  /** {@code models} has one for each class of the graph. */
  RecordPass(Loader loader, ColumnGraph graph, ClassModel[] models) {
    this.loader = loader;
    this.graph = graph;
    this.models = models;
  }

  void run() {
    boolean[] isConstructed = new boolean[models.length];
    for (int c = 0; c < models.length; c++) {
      isConstructed[c] = models[c].isConstructed;
      if (!isConstructed[c]) {
        loadEarlyFields(graph.classes().get(c), models[c]);
      }
    }

    BuildOrder order = new BuildOrder(graph, isConstructed);
    for (int at = 0, count; at < order.size(); at += count) {
      int id = order.id(at);
      count = order.runFrom(at, BlockPool.BLOCK);
      int c = graph.classIndexes()[id];
      ClassRange range = graph.classes().get(c);
      @Nullable Object[] block = loader.scratch.borrow();
      models[c].levels[0].read(range.columns(), id - range.firstId(), count, block, loader);
      loader.objects.write(id, count, block);
      loader.scratch.release(1);
    }
  }

  private void loadEarlyFields(ClassRange range, ClassModel model) {
    int end = range.firstId() + range.ownCount();
    for (int id = range.firstId(); id < end; id += BlockPool.BLOCK) {
      int count = Math.min(BlockPool.BLOCK, end - id);
      @Nullable Object[] block = loader.scratch.borrow();
      loader.objects.read(id, count, block);
      int level = model.levels.length;
      for (ClassRange owner = range; owner != null; owner = owner.base()) {
        model.levels[--level].readBeforeRecords(
            owner.columns(), id - owner.firstId(), count, block, loader);
      }
      loader.scratch.release(1);
    }
  }
}
