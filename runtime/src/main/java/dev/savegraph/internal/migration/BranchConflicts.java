package dev.savegraph.internal.migration;

import dev.savegraph.binding.Contents;
import dev.savegraph.dynamic.DynamicFields;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.DynamicStruct;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.internal.access.DynamicAccess;
import dev.savegraph.internal.history.DueSteps;
import dev.savegraph.internal.history.Step;
import dev.savegraph.internal.shape.FieldSlot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Refuses two steps of different branches that replace one value, unless their order was chosen.
 * Each was written for the value as it was without the other. A line of steps costs nothing here.
 */
final class BranchConflicts {
  private final DynamicAccess access = DynamicAccess.get();
  private final DynamicGraph graph;
  private final List<Step> plan = new ArrayList<>();

  /** For each position of the plan, the earlier ones that are ahead of it by chance. */
  private final List<BitSet> rivals = new ArrayList<>();

  private final BitSet watched = new BitSet();

  /** A copy of each object from before the running step, in the order of the graph's list. */
  private final List<DynamicFields> copies = new ArrayList<>();

  /** The positions of the steps that changed a field of an object, or of a struct within it. */
  private final Map<FieldSlot, IdentityHashMap<DynamicObject, BitSet>> changes = new HashMap<>();

  private int position;

  BranchConflicts(DynamicGraph graph, List<DueSteps> owners, List<List<Step>> due) {
    this.graph = graph;
    for (int i = 0; i < owners.size(); i++) {
      int first = plan.size();
      for (Step step : due.get(i)) {
        List<Step> earlier = plan.subList(first, plan.size());
        BitSet ahead = new BitSet();
        for (Step rival : owners.get(i).timeline().aheadByChance(step, earlier)) {
          ahead.set(first + earlier.indexOf(rival));
          watched.set(plan.size());
        }
        watched.or(ahead);
        rivals.add(ahead);
        plan.add(step);
      }
    }
  }

  /** Call this before the step at a position of the plan. */
  void note(int step) {
    position = step;
    if (watched.get(step)) {
      access.everyObject(graph).forEach(object -> copies.add(access.copyFields(object)));
    }
  }

  /** Call this after the step, while the objects that it has deleted are still listed. */
  void check() {
    for (int i = 0; i < copies.size(); i++) {
      DynamicObject object = access.everyObject(graph).get(i);
      if (!object.isDeleted() && access.shape(object) == access.shape(copies.get(i))) {
        compareFields(object, copies.get(i), object);
      }
    }
    copies.clear();
  }

  private void compareFields(DynamicObject owner, DynamicFields before, DynamicFields after) {
    for (FieldSlot slot : access.shape(after).slots) {
      if (access.holds(after, slot)) {
        compare(owner, slot, access.read(before, slot), access.read(after, slot));
      }
    }
  }

  /** To add to a collection or to take from it replaces no value. */
  private void compare(
      DynamicObject owner, FieldSlot slot, @Nullable Object before, @Nullable Object after) {
    if (before == after) {
      return;
    } else if (before instanceof DynamicStruct a
        && after instanceof DynamicStruct b
        && access.shape(a) == access.shape(b)) {
      compareFields(owner, a, b);
    } else if (before instanceof Object[] a && after instanceof Object[] b) {
      compare(owner, slot, Arrays.asList(a), Arrays.asList(b));
    } else if (before instanceof Map<?, ?> a && after instanceof Map<?, ?> b) {
      for (Map.Entry<?, ?> entry : a.entrySet()) {
        if (b.containsKey(entry.getKey())) {
          compare(owner, slot, entry.getValue(), b.get(entry.getKey()));
        }
      }
    } else if (before instanceof Collection<?> a && after instanceof Collection<?> b) {
      Iterator<?> items = b.iterator();
      if (a.size() == b.size()) {
        a.forEach(item -> compare(owner, slot, item, items.next()));
      }
    } else if (!Contents.equals(before, after)) {
      noteChange(owner, slot);
    }
  }

  private void noteChange(DynamicObject owner, FieldSlot slot) {
    BitSet steps =
        changes
            .computeIfAbsent(slot, any -> new IdentityHashMap<>())
            .computeIfAbsent(owner, any -> new BitSet());
    if (steps.intersects(rivals.get(position))) {
      steps.and(rivals.get(position));
      throw new IncompatibleSaveException(
          "it changes "
              + slot
              + ", which "
              + plan.get(steps.nextSetBit(0)).title()
              + " of another branch has changed too. Make each right for what the other leaves,"
              + " then choose their order: raise the rank of the later one in savegraph.lock");
    }
    steps.set(position);
  }
}
