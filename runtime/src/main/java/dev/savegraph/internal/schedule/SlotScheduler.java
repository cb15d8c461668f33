package dev.savegraph.internal.schedule;

import dev.savegraph.internal.concurrent.Uninterruptibly;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Puts all that a store does to one slot in order, and runs autosaves on a thread that lives only
 * while there are any. Whoever needs a slot runs its waiting autosaves itself, and futures complete
 * only after the slot is free again, so a callback can use the store or exit the JVM.
 *
 * <p>The heap may run out anywhere. So a change of state allocates first, and what ends a turn
 * allocates nothing, not even an iterator.
 */
public final class SlotScheduler {
  /** With more autosaves than this waiting, callers have to help. */
  private static final int MAX_WAITING = 8;

  private static final int MAX_FAILURES = 16;
  private static final int PAUSE_MILLIS = 20;

  /** After a minute without memory the thread gives up, so that it cannot keep the JVM alive. */
  private static final int MAX_PAUSES = 3000;

  private final List<Turn> turns = new ArrayList<>();
  private final ArrayList<Autosave> waiting = new ArrayList<>();

  /** The autosaves that wait, are being written, or have yet to complete their futures. */
  private final List<Autosave> unfinished = new ArrayList<>();

  private final List<Autosave> failed = new ArrayList<>(MAX_FAILURES);

  /** Registered while the thread lives, since {@code System.exit} does not wait for threads. */
  private @Nullable Thread exitHook;

  private boolean exiting;
  private boolean closed;

  public SlotScheduler() {
    // Loads the class now, since it is needed when there is no memory to load it.
    Uninterruptibly.restore(false);
  }

  /** The sole use of some slots, after every autosave to them that was asked for before. */
  public final class Turn {
    private final Set<String> slots;
    private final List<Autosave> earlier = new ArrayList<>();

    /** An autosave of several slots draws in those slots, and so their autosaves too. */
    private Turn(Collection<String> wanted) {
      slots = new HashSet<>(wanted);
      for (int before = -1; before != slots.size(); ) {
        before = slots.size();
        earlier.clear();
        for (Autosave autosave : waiting) {
          if (!Collections.disjoint(slots, autosave.slots)) {
            slots.addAll(autosave.slots);
            earlier.add(autosave);
          }
        }
      }
    }

    public void end() {
      release(this);
      for (int i = 0; i < earlier.size(); i++) {
        publish(earlier.get(i));
      }
    }
  }

  /** Waits for a turn, which the caller has to end. */
  public Turn take(Collection<String> slots) {
    checkOpen();
    return begin(slots);
  }

  /** Has a save written in the background. It joins one that still waits for the same slots. */
  public CompletableFuture<Void> submit(PendingSave save) {
    if (save.snapshots().isEmpty()) {
      checkOpen();
      return CompletableFuture.completedFuture(null);
    }
    Autosave autosave;
    Autosave due;
    synchronized (this) {
      checkOpen();
      boolean hasThread = startThread();
      autosave = enqueue(save);
      due = !hasThread ? autosave : waiting.size() > MAX_WAITING ? waiting.get(0) : null;
    }
    autosave.dropSuperseded();
    if (due != null) {
      begin(due.slots).end();
    }
    return autosave;
  }

  /** Returns once the autosaves that were asked for so far are written, or have failed. */
  public void settle() {
    for (Autosave autosave : unfinished()) {
      begin(autosave.slots).end();
      publish(autosave);
    }
  }

  /** As {@link #settle}, and then throws the failures that nobody has taken note of. */
  public void flush() throws IOException {
    settle();
    throwFailures();
  }

  /** Refuses further turns and autosaves. Those that wait are still written. */
  public synchronized void close() {
    closed = true;
  }

  public synchronized void checkOpen() {
    if (closed) {
      throw new IllegalStateException("the store is closed");
    }
  }

  private Autosave enqueue(PendingSave save) {
    Set<String> slots = save.snapshots().keySet();
    // It must not overtake a later autosave to one of its slots.
    for (int i = waiting.size() - 1; i >= 0; i--) {
      Autosave other = waiting.get(i);
      if (other.slots.equals(slots)) {
        other.add(save);
        return other;
      } else if (!Collections.disjoint(other.slots, slots)) {
        break;
      }
    }
    Autosave autosave = new Autosave(slots);
    autosave.add(save);
    waiting.ensureCapacity(waiting.size() + 1);
    unfinished.add(autosave);
    waiting.add(autosave);
    return autosave;
  }

  private Turn begin(Collection<String> slots) {
    Turn turn = claim(slots);
    for (int i = 0; i < turn.earlier.size(); i++) {
      turn.earlier.get(i).run();
    }
    return turn;
  }

  private synchronized Turn claim(Collection<String> slots) {
    boolean interrupted = false;
    try {
      Turn turn = new Turn(slots);
      for (; isBusy(turn.slots); turn = new Turn(slots)) {
        interrupted |= Uninterruptibly.on(this);
      }
      turns.add(turn);
      for (int i = 0; i < turn.earlier.size(); i++) {
        waiting.remove(turn.earlier.get(i));
      }
      return turn;
    } finally {
      Uninterruptibly.restore(interrupted);
    }
  }

  private boolean isBusy(Set<String> slots) {
    for (Turn other : turns) {
      if (!Collections.disjoint(other.slots, slots)) {
        return true;
      }
    }
    return false;
  }

  private synchronized void release(Turn turn) {
    turns.remove(turn);
    notifyAll();
    for (int i = failed.size() - 1; i >= 0; i--) {
      if (failed.get(i).unnoticedFailure() == null) {
        failed.remove(i);
      }
    }
    for (int i = 0; i < turn.earlier.size(); i++) {
      Autosave done = turn.earlier.get(i);
      if (done.unnoticedFailure() != null && failed.size() < MAX_FAILURES) {
        failed.add(done);
      }
    }
  }

  /** If memory never returns, the autosave stays unfinished, and the next flush completes it. */
  private void publish(Autosave autosave) {
    for (int pauses = 0; pauses < MAX_PAUSES; pauses++) {
      if (autosave.publish()) {
        synchronized (this) {
          unfinished.remove(autosave);
        }
        return;
      }
      Uninterruptibly.pause(PAUSE_MILLIS);
    }
  }

  private synchronized List<Autosave> unfinished() {
    return new ArrayList<>(unfinished);
  }

  private synchronized void throwFailures() throws IOException {
    IOException first = null;
    for (Autosave autosave : failed) {
      Throwable cause = autosave.unnoticedFailure();
      if (cause != null && first == null) {
        first = new IOException(autosave.describeFailure(), cause);
      } else if (cause != null && first != null) {
        first.addSuppressed(new IOException(autosave.describeFailure(), cause));
      }
    }
    failed.clear();
    if (first != null) {
      throw first;
    }
  }

  /** False if the JVM is exiting, when it would not wait for the thread, or cannot start one. */
  private boolean startThread() {
    if (exitHook == null && !exiting) {
      try {
        Thread hook = new Thread(new Drain(true), "savegraph-exit");
        Thread thread = new Thread(new Drain(false), "savegraph-autosave");
        thread.setDaemon(false);
        Runtime.getRuntime().addShutdownHook(hook);
        exitHook = hook;
        thread.start();
      } catch (IllegalStateException | OutOfMemoryError e) {
        removeExitHook();
        return false;
      }
    }
    return !exiting;
  }

  private synchronized void removeExitHook() {
    Thread hook = exitHook;
    exitHook = null;
    try {
      if (hook != null) {
        Runtime.getRuntime().removeShutdownHook(hook);
      }
    } catch (IllegalStateException | OutOfMemoryError e) {
      // Only the refusal during an exit allocates anything.
      exiting = true;
    }
  }

  /** The next autosave for the thread, which has to end if there is none. */
  private synchronized @Nullable Autosave next() {
    if (waiting.isEmpty()) {
      removeExitHook();
      return null;
    }
    return waiting.get(0);
  }

  private void drain() {
    int pauses = 0;
    for (Autosave autosave = next(); autosave != null; autosave = next()) {
      try {
        begin(autosave.slots).end();
        pauses = 0;
      } catch (OutOfMemoryError e) {
        // The turn has not begun, so the autosave still waits.
        if (++pauses == MAX_PAUSES) {
          removeExitHook();
          return;
        }
        Uninterruptibly.pause(PAUSE_MILLIS);
      }
    }
  }

  private final class Drain implements Runnable {
    private final boolean atExit;

    Drain(boolean atExit) {
      this.atExit = atExit;
    }

    @Override
    public void run() {
      if (!atExit) {
        drain();
        return;
      }
      synchronized (SlotScheduler.this) {
        exiting = true;
      }
      for (Autosave autosave : unfinished()) {
        begin(autosave.slots).end();
      }
    }
  }
}
