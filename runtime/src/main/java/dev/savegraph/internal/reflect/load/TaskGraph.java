package dev.savegraph.internal.reflect.load;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The parts of a load that must wait for each other. Nothing here recurses, however long a chain
 * is.
 */
final class TaskGraph {
  /** One part. By itself it does nothing, and only lets others wait for what it waits for. */
  static class Task {
    private int missing = 1;

    /** Of those, the tasks that only share a value with it. Such tasks may wait for each other. */
    private final List<Task> sharers = new ArrayList<>(0);

    private final List<Task> next = new ArrayList<>(1);
    private boolean isDone;

    void run() {}

    final boolean isDone() {
      return isDone;
    }
  }

  private final List<Task> all = new ArrayList<>();
  private final ArrayDeque<Task> ready = new ArrayDeque<>();

  /** Takes in a task, which waits at least until it is {@link #start}ed. */
  <T extends Task> T add(T task) {
    all.add(task);
    return task;
  }

  void order(Task first, Task second) {
    if (!first.isDone) {
      first.next.add(second);
      second.missing++;
    }
  }

  /** As {@link #order}, but a circle of such tasks can run as soon as nothing else holds it up. */
  void orderIfPossible(Task first, Task second) {
    if (first != second) {
      order(first, second);
      second.sharers.add(first);
    }
  }

  /** Runs a task unless it waits for others, and then all that have waited only for it. */
  void start(Task task) {
    arrive(task);
    drain();
  }

  /** Lets those that wait for a task go on, although it has not run. */
  void skipWaitingFor(Task task) {
    releaseNext(task);
    drain();
  }

  private void arrive(Task task) {
    if (--task.missing == 0 && !task.isDone) {
      ready.add(task);
    }
  }

  private void drain() {
    for (Task task = ready.poll(); task != null; task = ready.poll()) {
      task.isDone = true;
      task.run();
      releaseNext(task);
    }
  }

  private void releaseNext(Task task) {
    for (Task other : task.next) {
      arrive(other);
    }
    task.next.clear();
  }

  /**
   * Runs the tasks that only wait for such sharers as do the same, and tells whether there were
   * any.
   */
  boolean breakCircles() {
    Set<Task> free = new LinkedHashSet<>();
    ArrayDeque<Task> heldUp = new ArrayDeque<>();
    for (Task task : all) {
      int sharers = 0;
      for (Task other : task.sharers) {
        sharers += other.isDone ? 0 : 1;
      }
      if (!task.isDone) {
        (sharers == task.missing ? free : heldUp).add(task);
      }
    }
    for (Task task = heldUp.poll(); task != null; task = heldUp.poll()) {
      for (Task other : task.next) {
        if (free.remove(other)) {
          heldUp.add(other);
        }
      }
    }
    for (Task task : free) {
      task.missing = 0;
      ready.add(task);
    }
    drain();
    return !free.isEmpty();
  }
}
