package dev.savegraph.internal.dormant;

import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.registry.KeyRegistry;
import dev.savegraph.internal.save.KeptObjects;
import dev.savegraph.internal.save.ObjectListener;
import dev.savegraph.internal.save.SavedRows;
import dev.savegraph.type.AddOnDef;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The dormant data of one snapshot. While the objects are read, it notes which of them are hosts or
 * targets of such data. Afterwards it holds no live object, and any thread may {@link #join}.
 */
public final class DormantSave implements ObjectListener {
  /** A graph with its dormant data, and what its file must say was lost on the way. */
  public record Joined(ColumnGraph graph, List<Loss> untold) {}

  private final ClassModels bindings;
  private final Schema schema;
  private final @Nullable KeyRegistry registry;
  private final boolean allowsOutsideTargets;
  private final IdentityHashMap<DormantData, HostPositions> byData = new IdentityHashMap<>();
  private final List<HostPositions> shares = new ArrayList<>();
  private @Nullable HostPositions latest;

  private DormantSave(
      ClassModels bindings, @Nullable KeyRegistry registry, boolean allowsOutsideTargets) {
    this.bindings = bindings;
    this.registry = registry;
    this.allowsOutsideTargets = allowsOutsideTargets;
    schema = bindings.schema();
  }

  /** One for each of the saves that are captured together, given their roots. */
  public static List<DormantSave> of(
      List<Map<String, @Nullable Object>> saves,
      ClassModels bindings,
      @Nullable KeyRegistry registry,
      boolean allowsOutsideTargets) {
    Hosting.forgetCollected();
    List<DormantSave> all = new ArrayList<>();
    for (Map<String, @Nullable Object> roots : saves) {
      DormantSave save = new DormantSave(bindings, registry, allowsOutsideTargets);
      save.noteRoot(roots);
      roots.values().forEach(save::noteRoot);
      all.add(save);
    }
    return all;
  }

  private void noteRoot(@Nullable Object root) {
    synchronized (Hosting.LOCK) {
      Hosting hosting = root == null ? null : Hosting.find(root);
      if (hosting != null && hosting.roots != null) {
        noteRoots(hosting.roots).isOfARoot = true;
      }
    }
  }

  private HostPositions noteRoots(DormantData data) {
    HostPositions share = shareOf(data);
    share.hosts.set(DormantData.ROOTS);
    return share;
  }

  @Override
  public void saved(ClassDef type, Object[] objects, int count) {
    if (!Hosting.mayBeIn(type.name())) {
      return;
    }
    synchronized (Hosting.LOCK) {
      for (int i = 0; i < count; i++) {
        Hosting hosting = Hosting.find(objects[i]);
        if (hosting != null && hosting.data != null) {
          shareOf(hosting.data).hosts.set(hosting.id);
        }
        if (hosting != null && hosting.roots != null) {
          noteRoots(hosting.roots);
        }
      }
    }
  }

  private HostPositions shareOf(DormantData data) {
    if (latest == null || latest.data != data) {
      latest = byData.computeIfAbsent(data, HostPositions::new);
    }
    return latest;
  }

  /** Finds the objects that the dormant data names, and refuses data that the save cannot hold. */
  @Override
  public void finish(SavedRows rows) {
    for (HostPositions share : byData.values()) {
      requireFit(share.data);
      shares.add(share);
      for (int i = 0; i < share.data.objectCount(); i++) {
        int id = share.data.idAt(i);
        Object object = share.data.objectAt(i);
        share.note(id, object == null ? -1 : rows.rowOf(object));
        if (!share.holds(id)
            && share.data.crossTargets.get(id)
            && (allowsOutsideTargets
                || (object != null && rows.isInAny(object))
                || isRegistered(share.data.split.graph, id))) {
          share.elsewhere.set(id);
        }
      }
    }
    // The data of the save's own root comes first, and otherwise that of the later load.
    shares.sort(
        Comparator.comparing((HostPositions share) -> !share.isOfARoot)
            .thenComparing(share -> -share.data.sequence));
  }

  /** Whether the finished save has met no host. */
  public boolean isEmpty() {
    return shares.isEmpty();
  }

  private boolean isRegistered(ColumnGraph graph, int id) {
    ClassDef type = bindings.schema().classDef(graph.rangeOf(id).type().name());
    Object key = Objects.requireNonNull(DormantData.keyOf(graph, id));
    return registry != null
        && registry.get(bindings.keyOwner(type).binding().javaType(), key) != null;
  }

  /**
   * The data was set aside by what one schema knew, so another must not know more of it, or less.
   */
  private void requireFit(DormantData data) {
    Schema loaded = data.split.known.schema();
    if (loaded == schema) {
      return;
    }
    List<AddOnDef> off = UnionSchema.missingAddOns(loaded, data.split.graph.schema());
    boolean fits =
        loaded.name().equals(schema.name())
            && loaded.version() == schema.version()
            && schema.addOns().containsAll(loaded.addOns())
            && UnionSchema.missingAddOns(schema, data.split.graph.schema()).equals(off);
    if (!fits) {
      throw new InvalidGraphException(
          "the objects have dormant data from a load with "
              + describe(loaded)
              + ", which "
              + describe(schema)
              + " cannot write. Save them with the format that loaded them, and load that save"
              + " with this one");
    }
  }

  private static String describe(Schema schema) {
    return schema + (schema.addOns().isEmpty() ? "" : " and the add-ons " + schema.addOns());
  }

  /**
   * The captured graph with the dormant data in it. It changes nothing, so it can be tried again.
   */
  public Joined join(ColumnGraph captured, @Nullable KeptObjects survivors) {
    return new DormantMerge(captured, survivors, shares).run();
  }
}
