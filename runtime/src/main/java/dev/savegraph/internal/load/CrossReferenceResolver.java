package dev.savegraph.internal.load;

import dev.savegraph.error.Loss;
import dev.savegraph.error.UnresolvedReferenceException;
import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.convert.LossTotals;
import dev.savegraph.internal.path.PathFinder;
import dev.savegraph.internal.prefetch.Prefetch;
import dev.savegraph.internal.prune.Pruning;
import dev.savegraph.internal.registry.KeyGroup;
import dev.savegraph.internal.registry.KeyRegistry;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the targets of the cross references that leave the saves of a load. */
final class CrossReferenceResolver {
  private static final int MAX_LISTED = 10;

  private final LoadOperation load;

  /** For each outside object of a save, its place if this load makes it. Most saves have none. */
  private final Map<LoadingSave, LoadOperation.@Nullable Place[]> places = new HashMap<>();

  private final List<Search> incomplete = new ArrayList<>();

  /** Resolves them all, before any object is made, and refuses those that may not be missing. */
  CrossReferenceResolver(LoadOperation load) {
    this.load = load;
    for (LoadingSave save : load.saves) {
      new Search(save).run();
    }
  }

  /**
   * Prunes each save that has a missing target, and tells whether there was any. If so, IDs have
   * changed, and objects have gone that other saves may name, so the load must resolve them anew.
   */
  boolean skipMissing() {
    for (Search search : incomplete) {
      search.skip();
    }
    return !incomplete.isEmpty();
  }

  LoadOperation.@Nullable Place elsewhere(LoadingSave save, int id) {
    int index = id - save.graph.objectCount() - 1;
    LoadOperation.@Nullable Place[] found = index < 0 ? null : places.get(save);
    return found == null ? null : found[index];
  }

  /** Tells each save's loader of the targets that this load has made. */
  void connect() {
    for (LoadingSave save : load.saves) {
      int first = save.graph.objectCount() + 1;
      int end = first + (places.containsKey(save) ? save.graph.outside().size() : 0);
      for (int id = first; id < end; id++) {
        LoadOperation.Place place = elsewhere(save, id);
        if (place != null) {
          save.loader.place(id, load.object(save, id));
        }
      }
    }
  }

  /** The search for the targets of one save. */
  private final class Search {
    private final LoadingSave save;
    private final int firstId;
    private final BitSet sought = new BitSet();

    /** The class of each target that was found. */
    private final @Nullable ClassDef[] classes;

    /** How many references each missing target has, by its outside index. */
    private final Map<Integer, Long> missing = new LinkedHashMap<>();

    /** The first reference whose target is missing. */
    private @Nullable CellFault fault;

    private @Nullable Class<?> lastClass;
    private @Nullable ClassDef lastType;

    Search(LoadingSave save) {
      this.save = save;

      firstId = save.graph.objectCount() + 1;
      classes = new ClassDef[save.graph.outside().size()];
    }

    void run() {
      for (VectorColumn vector : save.graph.vectors(Element.ID)) {
        if (vector.layout().type().withoutMaybe() instanceof Type.Reference reference
            && reference.kind() == Type.Reference.Kind.CROSSREF) {
          findRegistered(vector);
          search(vector, reference.target());
        }
      }
      if (fault != null && !load.settings.skipsMissingTargets) {
        throw new UnresolvedReferenceException(
            PathFinder.explain(save.graph, fault) + load.position(save) + listMissing());
      } else if (fault != null) {
        incomplete.add(this);
      }
    }

    void skip() {
      for (Map.Entry<Integer, Long> entry : missing.entrySet()) {
        String target = save.graph.outside().get(entry.getKey()).toString();
        save.losses.add(new Loss(Loss.Kind.MISSING_TARGET, target, entry.getValue()));
      }
      boolean hadMain = save.rootId(Roots.MAIN) != 0;
      String first = PathFinder.explain(save.graph, Objects.requireNonNull(fault));
      save.prune();
      LossTotals.merge(save.losses);
      if (hadMain ? save.rootId(Roots.MAIN) == 0 : save.rootNames().isEmpty()) {
        throw new UnresolvedReferenceException(
            first
                + load.position(save)
                + listMissing()
                + "; skipping would leave nothing, as the root itself needs a missing target");
      }
    }

    @SuppressWarnings("ReferenceEquality") // It only spares the same test for each row.
    private void search(VectorColumn vector, String target) {
      int[] ids = vector.ints();
      ClassDef fitting = null;
      for (int row = 0, rows = vector.rows(); row < rows; row++) {
        int index = ids[row] - firstId;
        if (index < 0) {
          continue;
        }
        ClassDef type = classOfTarget(index);
        if (type != null && (type == fitting || save.graph.schema().isA(type, target))) {
          fitting = type;
          continue;
        }
        missing.put(index, missing.getOrDefault(index, 0L) + 1);
        ids[row] = Pruning.LOST;
        if (fault == null) {
          fault = new CellFault(vector, row, problem(index, type, target));
        }
      }
    }

    private @Nullable ClassDef classOfTarget(int index) {
      if (!sought.get(index)) {
        sought.set(index);
        OutsideTarget target = save.graph.outside().get(index);
        Class<?> scope = save.scopeOf(target);
        // A save never names one of its own objects by key, so a single save seldom needs the
        // index.
        Object live = load.saves.size() == 1 ? load.findLive(scope, target.key()) : null;
        if (live == null
            && load.places().get(scope, target.key()) instanceof LoadOperation.Place place) {
          LoadOperation.@Nullable Place[] found = places.get(save);
          if (found == null) {
            found = new LoadOperation.Place[classes.length];
            places.put(save, found);
          }
          found[index] = place;
          classes[index] = place.save().graph.rangeOf(place.id()).type();
        } else {
          live = live == null ? load.findLive(scope, target.key()) : live;
          classes[index] = live == null ? null : classOf(live);
          save.loader.place(firstId + index, live);
        }
      }
      return classes[index];
    }

    private @Nullable ClassDef classOf(Object live) {
      if (live.getClass() != lastClass) {
        ClassModel model = load.bindings.modelOf(live);
        lastType = model == null ? null : model.type;
        lastClass = live.getClass();
      }
      return lastType;
    }

    /**
     * Finds the usual targets, which the registry has, in short loops in which the processor waits
     * for many at once. {@link #classOfTarget} seeks the others.
     */
    private void findRegistered(VectorColumn vector) {
      KeyRegistry registry = load.settings.registry;
      if (registry == null || load.isIntoLive() || load.saves.size() > 1) {
        return;
      }
      int[] ids = vector.ints();
      int[] indices = new int[Math.min(BlockPool.BLOCK, vector.rows())];
      Object[] keys = new Object[indices.length];
      for (int row = 0, rows = vector.rows(); row < rows; ) {
        Class<?> scope = Object.class;
        int count = 0;
        for (; row < rows && count < keys.length; row++) {
          int index = ids[row] - firstId;
          if (index >= 0 && !sought.get(index)) {
            OutsideTarget target = save.graph.outside().get(index);
            Class<?> own = save.scopeOf(target);
            if (count > 0 && own != scope) {
              break;
            }
            scope = own;
            keys[count] = target.key();
            indices[count++] = index;
          }
        }
        Object[] wanted = count == keys.length ? keys : Arrays.copyOf(keys, count);
        @Nullable Object[] live = registry.getAll(new KeyGroup(scope, wanted, wanted));
        save.loader.prefetched += Prefetch.objects(live, count);
        for (int i = 0; i < count; i++) {
          Object object = live[i];
          if (object != null) {
            sought.set(indices[i]);
            classes[indices[i]] = classOf(object);
            save.loader.place(firstId + indices[i], object);
          }
        }
      }
    }

    private String problem(int index, @Nullable ClassDef type, String target) {
      String problem = "refers to " + save.graph.outside().get(index);
      if (type != null) {
        problem += ", but that key now belongs to a " + type.name() + ", which is no " + target;
      } else if (load.settings.registry == null && load.saves.size() == 1) {
        problem += ", which is not in the save, and the format has no registry";
      } else {
        problem += ", which is neither live nor being loaded";
      }
      return problem;
    }

    private String listMissing() {
      if (missing.size() == 1) {
        return "";
      }
      StringBuilder list = new StringBuilder("; " + missing.size() + " targets are missing: ");
      int listed = 0;
      for (int index : missing.keySet()) {
        if (listed == MAX_LISTED) {
          return list + ", ...";
        }
        list.append(listed++ == 0 ? "" : ", ").append(save.graph.outside().get(index));
      }
      return list.toString();
    }
  }
}
