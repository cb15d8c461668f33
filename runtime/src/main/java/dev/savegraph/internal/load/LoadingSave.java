package dev.savegraph.internal.load;

import dev.savegraph.error.BindingException;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.convert.AbsentFields;
import dev.savegraph.internal.convert.LossTotals;
import dev.savegraph.internal.dormant.DormantKeys;
import dev.savegraph.internal.dormant.HostAssignment;
import dev.savegraph.internal.dormant.KeptLoad;
import dev.savegraph.internal.file.DescriptorCache;
import dev.savegraph.internal.file.FileSummary;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.internal.path.PathFinder;
import dev.savegraph.internal.prune.HeldClasses;
import dev.savegraph.internal.prune.Pruning;
import dev.savegraph.internal.reach.ReferenceGraph;
import dev.savegraph.internal.save.JointCapture;
import dev.savegraph.internal.settings.FormatSettings;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One save that is being loaded: its valid columns, and the objects made of them so far. */
public final class LoadingSave implements Loader.Linker {
  ColumnGraph graph;
  public Loader loader;
  public final FileSummary summary;
  public final List<Loss> losses = new ArrayList<>();
  public final int version;

  /** The one root that the caller takes, or null for all. */
  private final @Nullable String onlyRoot;

  public final LoadOperation load;
  private final ClassModels bindings;

  /** The {@code LoadContext} of this save, which the API package makes and keeps here. */
  public @Nullable Object context;

  /** Null unless the load keeps unknown data. */
  private final @Nullable KeptLoad kept;

  /** Null unless it does so, or overwrites objects that may host some. */
  private @Nullable HostAssignment hosts;

  private @Nullable List<StoredKeys> keys;

  // Targets come a column at a time, so nearly all have the classes of the one before.
  private @Nullable String lastName;
  private Class<?> lastType = Object.class;
  private Class<?> lastScope = Object.class;

  LoadingSave(
      LoadOperation load,
      SaveFile file,
      DescriptorCache descriptorCache,
      @Nullable String onlyRoot) {
    this.load = load;
    this.onlyRoot = onlyRoot;
    bindings = load.bindings;
    version = file.version();
    summary = file.summary();
    FormatSettings settings = load.settings;
    Layouts known = bindings.layouts();
    kept = CurrentGraphReader.keeper(file, known, descriptorCache, settings, load.budget);
    graph =
        CurrentGraphReader.read(
            file, load.api, known, kept, descriptorCache, settings, losses, load.budget);
    List<Loss> untold = file.untoldLosses(load.budget);
    if (kept == null) {
      losses.addAll(untold);
    } else {
      graph = kept.setAside(graph, untold, load.overwrites, losses);
    }
    if (losses.size() > 1) {
      LossTotals.merge(losses);
    }
    loader = new Loader(bindings, graph, this);
    loader.budget = load.budget;
    loader.undoSteps = load.undoSteps;
    // An upgrade may have added steps and absent fields to a save of Savegraph 0.1.0.
    loader.lacksNotes =
        file.format() == 1
            || descriptorCache.descriptorsOf(file).sides().hasAtMost(AbsentFields.NAME);
  }

  /** Leaves out all that needs a target whose cells are marked as lost. */
  void prune() {
    BitSet survivors = kept == null ? null : new BitSet();
    replaceGraph(Pruning.prune(graph, losses, survivors));
    if (kept != null && survivors != null) {
      kept.keepOnly(survivors);
    }
  }

  /** Readies the objects, which are all made, to take the dormant data and to lose any they had. */
  void prepareHosts() {
    // A factory, or a constant of an existing class, may also give an object that was live before.
    boolean detaches =
        JointCapture.mayMeetDormantData
            && (load.overwrites
                || (kept != null
                    && !(load.settings.factories.isEmpty()
                        && bindings.codecs().runsOnlyGeneratedCode())));
    if (kept == null && !detaches) {
      return;
    }
    hosts = new HostAssignment();
    if (detaches) {
      hosts.overwrite(graph, loader::object);
    }
    if (kept != null) {
      kept.assign(hosts, graph, loader::object, loader.roots());
    }
    if (!load.overwrites) {
      attachHosts(); // A hook may save the new objects. Live ones wait until nothing can fail.
    }
  }

  void attachHosts() {
    if (hosts != null) {
      hosts.commit();
    }
  }

  public @Nullable DormantKeys dormantKeys() {
    return kept == null ? null : kept.keys(bindings);
  }

  /** Starts again with what is left of the graph. No object may have been made yet. */
  void replaceGraph(ColumnGraph rest) {
    graph = rest;
    boolean lacksNotes = loader.lacksNotes;
    loader = new Loader(bindings, rest, this);
    loader.lacksNotes = lacksNotes;
    loader.budget = load.budget;
    loader.undoSteps = load.undoSteps;
    keys = null;
  }

  @Override
  public Object link(OutsideTarget target) {
    Class<?> scope = scopeOf(target);
    return load.api.newLink(lastType, scope, target.key());
  }

  /** The class that declares the key of a target. It also sets {@link #lastType}. */
  Class<?> scopeOf(OutsideTarget target) {
    if (!target.type().name().equals(lastName)) {
      lastType = bindings.model(target.type()).binding().javaType();
      lastScope = bindings.keyOwner(target.type()).binding().javaType();
      lastName = target.type().name();
    }
    return lastScope;
  }

  /** The ID of a root, or 0 if there is none. */
  int rootId(String name) {

    VectorColumn names = (VectorColumn) graph.roots().keys();
    for (int row = 0; row < names.rows(); row++) {
      if (name.equals(graph.strings()[names.ints()[row]])) {
        return ((VectorColumn) graph.roots().values()).ints()[row];
      }
    }
    return 0;
  }

  List<String> rootNames() {
    VectorColumn names = (VectorColumn) graph.roots().keys();
    List<String> all = new ArrayList<>();
    for (int row = 0; row < names.rows(); row++) {
      all.add(graph.strings()[names.ints()[row]]);
    }
    return all;
  }

  /**
   * The keyed objects that the caller can reach. Others, which only a field that has since been
   * removed led to, would stay in a registry for good, as no eviction would find them.
   */
  List<StoredKeys> keys() {
    if (keys == null) {
      keys = StoredKeys.of(this, reachable());
    }
    return keys;
  }

  private BitSet reachable() {
    int start = onlyRoot == null || graph.roots().keys().rows() == 1 ? 0 : rootId(onlyRoot);
    if (start != 0 || !HeldClasses.proveAllHeld(graph)) {
      return new ReferenceGraph(graph).reachedFrom(start);
    }
    BitSet all = new BitSet();
    all.set(0, graph.objectCount() + 1);
    return all;
  }

  /** Runs the hooks, each after those of the objects that its object holds. */
  void runHooks() {
    boolean any = false;
    for (ClassModel model : loader.models) {
      any |= !model.isBox && load.api.hasLoadHook(model.binding().javaType());
    }
    if (!any) {
      return;
    }
    for (int id : new ReferenceGraph(graph).heldFirst()) {
      try {
        load.api.afterLoad(loader.object(id), this);
      } catch (RuntimeException e) {
        throw new BindingException("afterLoad of " + describe(id) + " threw " + e, e);
      }
    }
  }

  /** Names an object in a message, by its class and its path. */
  public String describe(int id) {
    return PathFinder.describe(graph, id);
  }
}
