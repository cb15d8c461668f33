package dev.savegraph.internal.reflect;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The parts of a load that must wait for each other. Nothing here recurses, however long a chain
 * is.
 */
final class Steps {
  /** One part. By itself it does nothing, and only lets others wait for what it waits for. */
  static class Step {
    private int missing = 1;

    /** Of those, the steps that only share a value with it. Such steps may wait for each other. */
    private final List<Step> sharers = new ArrayList<>(0);

    private final List<Step> next = new ArrayList<>(1);
    private boolean isDone;

    void run() {}

    final boolean isDone() {
      return isDone;
    }
  }

  private final List<Step> all = new ArrayList<>();
  private final ArrayDeque<Step> ready = new ArrayDeque<>();

  /** Takes in a step, which waits at least until it is {@link #start}ed. */
  <T extends Step> T add(T step) {
    all.add(step);
    return step;
  }

  void order(Step first, Step second) {
    if (!first.isDone) {
      first.next.add(second);
      second.missing++;
    }
  }

  /** As {@link #order}, but a circle of such steps can run as soon as nothing else holds it up. */
  void orderIfPossible(Step first, Step second) {
    if (first != second) {
      order(first, second);
      second.sharers.add(first);
    }
  }

  /** Runs a step unless it waits for others, and then all that have waited only for it. */
  void start(Step step) {
    arrive(step);
    drain();
  }

  /** Lets those that wait for a step go on, although it has not run. */
  void skipWaitingFor(Step step) {
    releaseNext(step);
    drain();
  }

  private void arrive(Step step) {
    if (--step.missing == 0 && !step.isDone) {
      ready.add(step);
    }
  }

  private void drain() {
    for (Step step = ready.poll(); step != null; step = ready.poll()) {
      step.isDone = true;
      step.run();
      releaseNext(step);
    }
  }

  private void releaseNext(Step step) {
    for (Step other : step.next) {
      arrive(other);
    }
    step.next.clear();
  }

  /**
   * Runs the steps that only wait for such sharers as do the same, and tells whether there were
   * any.
   */
  boolean breakCircles() {
    Set<Step> free = new LinkedHashSet<>();
    ArrayDeque<Step> heldUp = new ArrayDeque<>();
    for (Step step : all) {
      int sharers = 0;
      for (Step other : step.sharers) {
        sharers += other.isDone ? 0 : 1;
      }
      if (!step.isDone) {
        (sharers == step.missing ? free : heldUp).add(step);
      }
    }
    for (Step step = heldUp.poll(); step != null; step = heldUp.poll()) {
      for (Step other : step.next) {
        if (free.remove(other)) {
          heldUp.add(other);
        }
      }
    }
    for (Step step : free) {
      step.missing = 0;
      ready.add(step);
    }
    drain();
    return !free.isEmpty();
  }
}
