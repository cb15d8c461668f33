package dev.savegraph.integration;

import dev.savegraph.internal.concurrent.SecondThread;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/** Second threads that do all that they can before the caller goes on, so that none is too late. */
public final class ForcedThreads implements SecondThread.Threads, AutoCloseable {
  private final Map<SecondThread, Integer> parts = new ConcurrentHashMap<>();
  private final Set<String> kinds = ConcurrentHashMap.newKeySet();
  private final IntConsumer afterPart;
  private Thread last;

  /** {@code afterPart} runs on a second thread, with the number of parts that it has done. */
  public ForcedThreads(IntConsumer afterPart) {
    this.afterPart = afterPart;
    SecondThread.inject(this);
  }

  /** The classes of the helpers that have done any work. */
  public Set<String> kinds() {
    return kinds;
  }

  @Override
  public void execute(Runnable task) {
    last = new Thread(task);
    last.setDaemon(true);
    last.start();
    awaitRest();
  }

  @Override
  public void afterPart(SecondThread helper) {
    kinds.add(helper.getClass().getSimpleName());
    afterPart.accept(parts.merge(helper, 1, Integer::sum));
  }

  private void awaitRest() {
    while (last.isAlive() && last.getState() != Thread.State.WAITING) {
      LockSupport.parkNanos(100_000);
    }
  }

  @Override
  public void close() {
    SecondThread.inject(null);
  }
}
