package dev.savegraph.internal.save;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.loop.LoopWriter;
import dev.savegraph.internal.prefetch.Prefetch;
import dev.savegraph.internal.walk.ClassBucket;
import dev.savegraph.internal.walk.IdTable;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives generated loops the IDs and strings of a {@link Capture}. */
final class CaptureWriter extends LoopWriter {
  /** More items of a whole block of objects would not stay in the cache. */
  private static final int FEW = 16;

  private final Capture capture;
  private final Workspace workspace;
  private final IdTable ids;
  private final StringPool strings;

  /** Stands for the place of a fault. Nobody reads it, since the codecs find the fault again. */
  private final Column anywhere;

  private int known;

  CaptureWriter(Capture capture) {
    super(capture);
    this.capture = capture;
    workspace = capture.workspace;
    ids = capture.ids;
    strings = capture.strings;
    anywhere = capture.workspace.roots;
  }

  @Override
  public int string(String text) {
    return strings.add(text);
  }

  @Override
  public boolean knows(Object object) {
    known = ids.find(object);
    return known != 0;
  }

  @Override
  public int known() {
    return known;
  }

  @Override
  public int add(Object object) {
    ClassBucket bucket = workspace.find(object.getClass());
    if (bucket == null || !bucket.isQuick()) {
      return capture.add(object, anywhere, 0);
    }
    int id = bucket.addQuickly(object);
    ids.put(object, id);
    return id;
  }

  @Override
  public int any(Object value) {
    return capture.internAny(value, anywhere, 0);
  }

  @Override
  public int pending(int column, int row, Object target) {
    return capture.pending.add(Objects.requireNonNull(target), vector(column), row);
  }

  @Override
  public void prefetch(@Nullable String text) {
    capture.prefetched += text == null ? 0 : strings.prefetch(text);
  }

  @Override
  public void prefetch(List<?> list) {
    touch(list, 0, Math.min(FEW, list.size()));
  }

  @Override
  protected void prefetch(List<?> list, int from, int to) {
    if (Capture.prefetchesItems(list.size())) {
      touch(list, from, to);
    }
  }

  private void touch(List<?> list, int from, int to) {
    int sum = 0;
    for (int i = from; i < to; i++) {
      sum += Prefetch.object(list.get(i));
    }
    capture.prefetched += sum;
  }

  @Override
  public void prefetch(Deque<?> queue) {
    if (queue.size() <= FEW) {
      for (Object item : queue) {
        capture.prefetched += Prefetch.object(item);
      }
    }
  }

  // This has a loop of its own, so that the JIT sees one class of iterator in each.
  @Override
  public void prefetch(Set<?> set) {
    if (!set.isEmpty() && set.size() <= FEW) {
      for (Object item : set) {
        capture.prefetched += Prefetch.object(item);
      }
    }
  }

  @Override
  public void prefetch(Map<?, ?> map) {
    if (!map.isEmpty() && map.size() <= FEW) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        capture.prefetched += Prefetch.object(entry.getKey()) + Prefetch.object(entry.getValue());
      }
    }
  }
}
