package dev.savegraph.internal.file;

import dev.savegraph.internal.concurrent.SecondThread;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the first strings of a pool on a second thread, while the walk that fills the pool goes
 * on. Nobody waits for that thread: the file takes the batches that are ready by then.
 */
public final class EarlyStrings extends SecondThread {
  /** So many waiting strings repay waking a thread. */
  public static final int WORTHWHILE = 8 * StringBatch.SIZE;

  private final List<StringBatch> ready = new ArrayList<>();
  private String[] pool = {};
  private int offered;
  private boolean isStarted;

  /** Says that the strings before this position are final. */
  public void offer(String[] strings, int count) {
    synchronized (this) {
      pool = strings;
      offered = count;
      if (isStarted || count - ready.size() * StringBatch.SIZE < WORTHWHILE) {
        return;
      }
      isStarted = true;
    }
    start();
  }

  /** Ends the work, and puts what is ready at the start of an array. Returns how many that is. */
  synchronized int takeInto(@Nullable StringBatch[] batches) {
    offered = 0;
    for (int i = 0; i < ready.size(); i++) {
      batches[i] = ready.get(i);
    }
    return ready.size();
  }

  @Override
  protected void help() {
    StringEncoder encoder = new StringEncoder();
    while (true) {
      String[] strings;
      int from;
      synchronized (this) {
        strings = pool;
        from = ready.size() * StringBatch.SIZE;
        if (offered - from < StringBatch.SIZE) {
          isStarted = false;
          return;
        }
      }
      StringBatch batch = new StringBatch(strings, from, from + StringBatch.SIZE, encoder);
      afterPart();
      synchronized (this) {
        ready.add(batch);
      }
    }
  }
}
