package dev.savegraph.internal.load;

import dev.savegraph.error.BindingException;
import dev.savegraph.error.Loss;
import dev.savegraph.error.SaveException;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.file.DescriptorCache;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.internal.file.Seal;
import dev.savegraph.internal.io.FileBytes;
import dev.savegraph.internal.live.FieldBackup;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.memory.OutOfMemory;
import dev.savegraph.internal.prune.Pruning;
import dev.savegraph.internal.registry.KeyGroup;
import dev.savegraph.internal.registry.KeyIndex;
import dev.savegraph.internal.registry.KeyRegistry;
import dev.savegraph.internal.settings.FormatSettings;
import dev.savegraph.internal.walk.IdTable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * One load, of one save or of several together. It checks all that it can before it makes an
 * object, and tells the registry only when nothing else can fail.
 */
public final class LoadOperation {
  /** An object of this load, which may not have been made yet. */
  record Place(LoadingSave save, int id) {}

  final ClassModels bindings;
  public final FormatSettings settings;
  final LoadCallbacks api;
  final List<LoadingSave> saves = new ArrayList<>();

  /** What all the saves may take together. The bytes of their files count too. */
  final Budget budget;

  /** The same limit for reading the files, which all happens before {@link #budget} is used. */
  private final Budget fileBudget;

  /** Each file is let go once it is in columns, so that it can be freed before objects are made. */
  private final Queue<byte[]> files = new ArrayDeque<>(1);

  private final DescriptorCache descriptorCache;

  /** What puts back the objects that are there without this load, such as constants. */
  final List<Runnable> undoSteps = new ArrayList<>(0);

  /** Whether this loads into live objects. */
  boolean overwrites;

  private @Nullable KeyIndex places;
  private @Nullable LoadIntoPlan intoPlan;
  private @Nullable CrossReferenceResolver crossReferences;
  private @Nullable FactoryRunner factoryRunner;

  private boolean usesMarks;

  private List<Runnable> callbacks = List.of();

  public LoadOperation(
      ClassModels bindings,
      DescriptorCache descriptorCache,
      FormatSettings settings,
      LoadCallbacks api) {
    this.api = api;
    this.bindings = bindings;
    this.descriptorCache = descriptorCache;
    this.settings = settings;
    budget = Budget.withinHeap(settings.memoryLimit);
    fileBudget = Budget.withinHeap(settings.memoryLimit);
  }

  /** Adds a save to this load. */
  public LoadOperation of(byte[] file) {
    try {
      files.add(file);
      return this;
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  public LoadOperation of(Path file) throws IOException {
    try {
      return of(FileBytes.read(file, fileBudget));
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  public LoadOperation of(InputStream in) throws IOException {
    try {
      return of(FileBytes.read(in, fileBudget));
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  public List<Loss> check(byte[] file) {
    try {
      return List.copyOf(open(file, null).losses);
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  /** Loads the one save into a live object, which is its main root, and returns its result. */
  public Object into(Object root) {
    try {
      checkLiveRoot(root);
      return run(root.getClass(), Collections.singletonMap(Roots.MAIN, root)).get(0);
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  private void checkLiveRoot(Object root) {
    ClassModel model = bindings.modelOf(root);
    if (model == null || model.isBox) {
      throw new IllegalArgumentException(
          "cannot load into a " + root.getClass().getName() + ", which is no class of the schema");
    } else if (model.isConstructed) {
      throw new IllegalArgumentException("cannot load into the record " + model.type.name());
    }
  }

  /**
   * Loads all the saves, and returns the {@link LoadCallbacks#result} of each.
   *
   * @param mainType the class that the main root must have, if the caller asks for that root
   * @param live the named roots to load into, or null for new objects
   */
  public List<Object> run(@Nullable Class<?> mainType, @Nullable Map<String, ?> live) {
    List<Object> results;
    try {
      usesMarks = live != null && IdTable.takeMarks();
      results = attemptOrUndo(mainType, live);
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    } finally {
      if (usesMarks) {
        IdTable.releaseMarks();
      }
    }
    // The load has succeeded, so nothing from here on may fail, not even for want of memory.
    if (intoPlan != null) {
      intoPlan.backup.disarm();
    }
    if (!callbacks.isEmpty()) {
      KeyRegistry.announce(callbacks);
    }
    return results;
  }

  private List<Object> attemptOrUndo(@Nullable Class<?> mainType, @Nullable Map<String, ?> live) {
    try {
      return attempt(mainType, live);
    } catch (Throwable e) {
      // A hook in Kotlin may throw a checked exception too.
      abandon();
      throw e;
    }
  }

  private List<Object> attempt(@Nullable Class<?> mainType, @Nullable Map<String, ?> live) {
    overwrites = live != null;
    for (int total = files.size(); !files.isEmpty(); ) {
      // loadInto returns all the roots, though it asks for one.
      add(files.remove(), total, mainType != null && live == null ? Roots.MAIN : null);
    }
    if (mainType != null) {
      checkMain(mainType);
    }
    resolve(live);
    if (intoPlan != null) {
      intoPlan.backup.arm();
    }
    build();
    List<Object> results = new ArrayList<>();
    for (LoadingSave save : saves) {
      List<Object> left = intoPlan == null ? List.of() : intoPlan.leftBehind();
      save.prepareHosts();
      results.add(api.result(save, left, mainType));
    }

    for (LoadingSave save : saves) {
      save.runHooks();
    }
    if (settings.registry != null) {
      List<KeyGroup> leaving = intoPlan == null ? List.of() : intoPlan.leaving();
      callbacks = LoadedKeys.register(this, settings.registry, leaving);
    }
    if (overwrites) {
      saves.get(0).attachHosts();
    }
    return results;
  }

  /** Lets go of all that the load has made, to free its memory, and then undoes its changes. */
  private void abandon() {
    FieldBackup backup = intoPlan == null ? null : intoPlan.backup;
    files.clear();
    saves.clear();
    places = null;
    intoPlan = null;
    crossReferences = null;
    factoryRunner = null;

    for (int i = undoSteps.size() - 1; i >= 0; i--) {
      undoSteps.get(i).run();
    }
    if (backup != null) {
      backup.restore();
    }
  }

  private void add(byte[] file, int total, @Nullable String onlyRoot) {
    try {
      saves.add(open(file, onlyRoot));
    } catch (SaveException e) {
      throw total == 1 ? e : e.within("save " + (saves.size() + 1) + " of " + total);
    }
  }

  private LoadingSave open(byte[] file, @Nullable String onlyRoot) {
    try {
      return new LoadingSave(this, SaveFile.withChecksumPending(file), descriptorCache, onlyRoot);
    } catch (RuntimeException | OutOfMemoryError e) {
      // Damage can look like any other failure, such as a version that is too new.
      var unused = Seal.check(file);
      throw e;
    }
  }

  /** Refuses a wrong root before any factory has run. Only a plain value must be made first. */
  private void checkMain(Class<?> type) {
    LoadingSave save = saves.get(0);
    int id = save.rootId(Roots.MAIN);
    if (id == 0) {
      throw Roots.missing(Roots.MAIN, save.rootNames());
    }
    ClassModel model = save.loader.model(save.graph.rangeOf(id));
    if (!model.isBox && !type.isAssignableFrom(model.binding().javaType())) {
      throw Roots.wrongType(Roots.MAIN, model.binding().javaType(), type);
    }
    Roots.refuseThoseOfAddOns(save.rootNames(), bindings.schema());
  }

  private void resolve(@Nullable Map<String, ?> live) {
    match(live);
    for (int round = 1; crossReferences != null && crossReferences.skipMissing(); round++) {
      if (round == Pruning.MAX_ROUNDS) {
        throw Pruning.tooManyRounds();
      }
      places = null;
      crossReferences = null;
      for (LoadingSave save : saves) {
        save.replaceGraph(save.graph);
      }
      match(live);
    }
  }

  /** Matches the keys of the saves with each other, and with those of live objects. */
  private void match(@Nullable Map<String, ?> live) {
    if (live != null) {
      intoPlan = new LoadIntoPlan(bindings, settings.registry, saves.get(0), live, usesMarks);
    } else if (settings.registry != null) {
      LoadedKeys.refuseLive(this, settings.registry);
    }
    if (saves.size() > 1) {
      places();
    }
    for (LoadingSave save : saves) {
      if (!save.graph.outside().isEmpty()) {
        crossReferences = new CrossReferenceResolver(this);
        return;
      }
    }
  }

  private void build() {
    if (settings.factories.isEmpty()) {
      for (LoadingSave save : saves) {
        save.loader.allocate();
      }
    } else {
      factoryRunner = new FactoryRunner(this);
      factoryRunner.run();
    }
    if (crossReferences != null) {
      crossReferences.connect();
    }
    for (LoadingSave save : saves) {
      save.loader.fill();
      if (save != saves.get(0)) {
        // A key's hash may read an object or a set of another save.
        saves.get(0).loader.adoptKeyed(save.loader);
      }
    }
    if (!saves.isEmpty()) {
      saves.get(0).loader.fillKeyed();
    }
  }

  /** The {@link Place} of each key of this load. */
  KeyIndex places() {
    places = places == null ? LoadedKeys.index(this) : places;
    return places;
  }

  /** The object with a key once this load has succeeded, if there is one. */
  public @Nullable Object find(Class<?> scope, Object key) {
    if (places().get(scope, key) instanceof Place place) {
      return object(place.save, place.id);
    }
    Object live = settings.registry == null ? null : settings.registry.get(scope, key);
    return live == null || (intoPlan != null && intoPlan.isLeaving(live)) ? null : live;
  }

  /** The object with a key from before this load, which a cross reference is about to hold. */
  @Nullable Object findLive(Class<?> scope, Object key) {
    if (intoPlan != null) {
      return intoPlan.retain(scope, key);
    }
    return settings.registry == null ? null : settings.registry.get(scope, key);
  }

  /** The object with an ID, inside or outside. If it is for a factory to make, that runs now. */
  @Nullable Object object(LoadingSave save, int id) {
    Place place = place(save, id);
    Loader loader = place.save.loader;
    if (place.id > 0
        && place.id <= place.save.graph.objectCount()
        && loader.object(place.id) == null
        && loader.model(place.save.graph.rangeOf(place.id)).isConstructed) {
      throw new BindingException(
          describe(place.save, place.id)
              + " is a record, which is made too late for a factory or for a cross reference from"
              + " a save that is loaded with it; make it a class");
    }
    return factoryRunner == null ? place.save.loader.object(place.id) : factoryRunner.make(place);
  }

  /** Where the object with an ID is made: for a cross reference, that may be another save. */
  Place place(LoadingSave save, int id) {
    Place other = crossReferences == null ? null : crossReferences.elsewhere(save, id);
    return other == null ? new Place(save, id) : other;
  }

  boolean isIntoLive() {
    return intoPlan != null;
  }

  /** Notes an object that a factory gave, and tells whether no other stored object has it. */
  boolean claim(Object made) {
    return intoPlan == null || intoPlan.claim(made);
  }

  public boolean wasLive(Object object) {
    return intoPlan != null && intoPlan.isKept(object);
  }

  String describe(LoadingSave save, int id) {
    return save.describe(id) + position(save);
  }

  /** Says in a message which of several saves is meant. */
  String position(LoadingSave save) {
    return saves.size() == 1 ? "" : " in save " + (saves.indexOf(save) + 1) + " of " + saves.size();
  }
}
