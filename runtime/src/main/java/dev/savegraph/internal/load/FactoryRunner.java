package dev.savegraph.internal.load;

import dev.savegraph.error.BindingException;
import dev.savegraph.error.LimitException;
import dev.savegraph.error.SaveException;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.column.ClassRange;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes the objects of a load that has factories: first those without one, then each of the others
 * in turn, or sooner if a factory asks for it. No factory runs twice for one object.
 */
public final class FactoryRunner {
  /** From this depth of factories that wait for others, a chain is made from its far end. */
  private static final int UNWIND_DEPTH = 16;

  private static final int MAX_DEPTH = 100;

  private final LoadOperation load;
  private final Set<LoadOperation.Place> running = new HashSet<>();
  private final Set<Object> made = Collections.newSetFromMap(new IdentityHashMap<>());

  /** The fields that each factory has asked for so far, by the name of its class. */
  private final Map<String, Set<String>> asked = new HashMap<>();

  FactoryRunner(LoadOperation load) {
    this.load = load;
  }

  void run() {
    for (Class<?> type : load.settings.factories.keySet()) {
      ClassModel model = load.bindings.modelOfClass(type);
      if (model == null || model.isConstructed || model.type.isAbstract()) {
        throw new BindingException(
            type.getName()
                + " has a factory, but is no concrete class of the schema"
                + (model != null && model.isConstructed ? "; a record needs none" : ""));
      }
    }
    for (LoadingSave save : load.saves) {
      save.loader.prepare();
      for (ClassRange range : save.graph.classes()) {
        if (factoryOf(save.loader.model(range)) == null) {
          save.loader.allocate(range);
        }
      }
    }
    for (LoadingSave save : load.saves) {
      for (ClassRange range : save.graph.classes()) {
        int count = factoryOf(save.loader.model(range)) == null ? 0 : range.ownCount();
        for (int i = 0; i < count; i++) {
          make(new LoadOperation.Place(save, range.firstId() + i));
        }
      }
    }
  }

  /** The target of a field that the factory of an object asks for. */
  public @Nullable Object follow(LoadingSave save, int id, StoredCell cell) {
    String owner = save.graph.rangeOf(id).type().name();
    asked.computeIfAbsent(owner, unused -> new LinkedHashSet<>()).add(cell.fieldName());
    return load.object(save, cell.id());
  }

  /** The object of a place, which its factory makes now unless it exists. */
  @Nullable Object make(LoadOperation.Place place) {
    if (isPending(place)) {
      if (running.contains(place)) {
        throw new BindingException(
            "factories wait for each other in a cycle through " + describe(place));
      } else if (running.size() == MAX_DEPTH) {
        throw new LimitException(
            "more than " + MAX_DEPTH + " factories wait for each other at " + describe(place));
      } else if (running.size() >= UNWIND_DEPTH) {
        makeFromFarEnd(place);
      } else {
        create(place);
      }
    }
    return place.save().loader.object(place.id());
  }

  /**
   * Follows the fields that the factories have asked for before, and makes what they lead to first.
   * The factories then find their targets made, so a chain of any length needs no deeper stack.
   */
  private void makeFromFarEnd(LoadOperation.Place start) {
    Set<LoadOperation.Place> seen = new HashSet<>(running);
    ArrayDeque<LoadOperation.Place> stack = new ArrayDeque<>();
    seen.add(start);
    stack.push(start);
    for (LoadOperation.Place top = start; top != null; top = stack.peek()) {
      LoadOperation.Place next = nextNeed(top, seen);
      if (next != null) {
        stack.push(next);
      } else if (isPending(stack.pop())) {
        create(top);
      }
    }
  }

  private LoadOperation.@Nullable Place nextNeed(
      LoadOperation.Place place, Set<LoadOperation.Place> seen) {
    String type = place.save().graph.rangeOf(place.id()).type().name();
    for (String field : asked.getOrDefault(type, Collections.emptySet())) {
      StoredCell cell = StoredCell.of(place.save().loader, place.id(), field);
      LoadOperation.Place need = load.place(place.save(), Objects.requireNonNull(cell).id());
      if (isPending(need) && seen.add(need)) {
        return need;
      }
    }
    return null;
  }

  private void create(LoadOperation.Place place) {
    LoadingSave save = place.save();
    ClassModel model = save.loader.model(save.graph.rangeOf(place.id()));
    Object object;
    running.add(place);
    try {
      object =
          load.api.callFactory(Objects.requireNonNull(factoryOf(model)), this, save, place.id());
    } catch (SaveException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new BindingException("the factory of " + describe(place) + " threw " + e, e);
    } finally {
      running.remove(place);
    }
    if (object == null || object.getClass() != model.binding().javaType()) {
      String found = object == null ? "null" : "a " + object.getClass().getName();
      throw new BindingException("the factory of " + describe(place) + " returned " + found);
    } else if (!made.add(object) || !load.claim(object)) {
      throw new BindingException(
          "the factory of " + describe(place) + " returned an object that stands for another");
    }
    save.loader.place(place.id(), object);
  }

  private static boolean isPending(LoadOperation.Place place) {
    LoadingSave save = place.save();
    return place.id() > 0
        && place.id() <= save.graph.objectCount()
        && save.loader.object(place.id()) == null;
  }

  private @Nullable Object factoryOf(ClassModel model) {
    return model.isBox ? null : load.settings.factories.get(model.binding().javaType());
  }

  private String describe(LoadOperation.Place place) {
    return load.describe(place.save(), place.id());
  }
}
