package dev.savegraph.internal.save;

import dev.savegraph.error.SaveException;
import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.walk.IdTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Capture} for each of the saves that are taken at one moment, most often one. Their
 * cross references may lead into each other, and a hook of one may change the objects of another.
 */
public final class JointCapture {
  /** Whether any object of this JVM may host dormant data. Until then no save looks for it. */
  public static volatile boolean mayMeetDormantData;

  final ClassModels bindings;
  final Budget budget;
  final boolean borrows;
  boolean usesMarks;

  /** Whether the fields of any object have been copied. */
  boolean isAnyRead;

  private final List<Capture> walks = new ArrayList<>(1);
  private final List<CapturedGraph> results = new ArrayList<>(1);
  private @Nullable SaveHooks hooks;

  /** The save that a failure is of. */
  private int at;

  /**
   * {@code borrows} says that the caller will {@linkplain CapturedGraph#release release} the
   * results.
   */
  public JointCapture(ClassModels bindings, Budget budget, boolean borrows) {
    this.bindings = bindings;
    this.budget = budget;
    this.borrows = borrows;
  }

  /** Copies all that the named roots of one save reach. */
  public static CapturedGraph of(ClassModels bindings, Map<String, ?> roots, Budget budget) {
    return new JointCapture(bindings, budget, false)
        .run(List.of(roots), List.of(), List.of())
        .get(0);
  }

  /** Does so for each save. There is a listener for each, or none. */
  public List<CapturedGraph> run(
      List<? extends Map<String, ?>> saves,
      List<RegionCheck.Rule<?>> regionRules,
      List<? extends ObjectListener> listeners) {
    usesMarks = IdTable.takeMarks();
    try {
      do {
        walk(saves, regionRules);
      } while (hooks != null && hooks.needsAnotherWalk());
      finish(listeners);
      return results;
    } catch (CellFault fault) {
      throw located(fault.toException(walks.get(at).paths().explain(fault)), saves.size());
    } catch (SaveException e) {
      throw located(e, saves.size());
    } finally {
      if (usesMarks) {
        IdTable.releaseMarks();
      }
    }
  }

  private void walk(List<? extends Map<String, ?>> saves, List<RegionCheck.Rule<?>> regionRules) {
    for (int i = 0; borrows && i < results.size(); i++) {
      results.get(i).release(0);
    }
    walks.clear();
    results.clear();
    isAnyRead = false;
    for (at = 0; at < saves.size(); at++) {
      Workspace workspace = borrows ? Workspace.borrow(bindings) : new Workspace(bindings);
      walks.add(
          new Capture(
              this, workspace, regionRules.isEmpty() ? null : new RegionCheck(regionRules)));
      results.add(walks.get(at).run(saves.get(at)));
    }
    at = 0;
  }

  private void finish(List<? extends ObjectListener> listeners) {
    for (at = 0; at < listeners.size(); at++) {
      walks.get(at).show(listeners.get(at));
    }
    for (at = 0; at < walks.size(); at++) {
      walks.get(at).pending.requireTargets(walks);
      if (!listeners.isEmpty()) {
        listeners.get(at).finish(new SavedRows(walks.get(at), walks));
      }
    }
  }

  /** Tells whether an object's {@code beforeSave} has yet to run, and notes that it now will. */
  boolean takeHook(Object object) {
    hooks = hooks == null ? new SaveHooks() : hooks;
    return hooks.take(object, isAnyRead);
  }

  private SaveException located(SaveException failure, int saves) {
    return saves == 1 ? failure : failure.within("save " + (at + 1) + " of " + saves);
  }
}
