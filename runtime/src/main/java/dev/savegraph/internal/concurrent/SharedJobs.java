package dev.savegraph.internal.concurrent;

/**
 * Numbered jobs that are independent and may be repeated. The caller's thread takes them from the
 * first on, and a {@link SecondThread} from the last back, until the two meet.
 *
 * <p>A job writes into the result, so the caller must {@linkplain #join wait} for the one that the
 * second thread has begun. Jobs therefore run only the runtime's code and generated code.
 */
public abstract class SharedJobs extends SecondThread {
  private int front;
  private int back;

  /** The second thread has finished the jobs from this one on. */
  private int helpedFrom;

  protected abstract void run(int job, boolean onSecondThread);

  /** Runs the jobs below {@code count}, which together handle about so many values. */
  public final void runAll(int count, long values) {
    front = 0;
    back = count;
    helpedFrom = count;
    int next = 0;
    if (count > 1 && pays(values)) {
      start();
      try {
        while (takeFirst()) {
          run(next++, false);
        }
      } finally {
        synchronized (this) {
          front = back;
        }
        join();
      }
    }
    while (next < helpedFrom) {
      run(next++, false);
    }
  }

  @Override
  protected final void help() {
    while (takeLast()) {
      run(helpedFrom - 1, true);
      afterPart();
      helpedFrom--;
    }
  }

  /** After {@link #runAll}, the first of the jobs that the second thread has finished. */
  protected final int helpedFrom() {
    return helpedFrom;
  }

  private synchronized boolean takeFirst() {
    boolean any = front < back;
    front += any ? 1 : 0;
    return any;
  }

  private synchronized boolean takeLast() {
    boolean any = front < back;
    back -= any ? 1 : 0;
    return any;
  }
}
