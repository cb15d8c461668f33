package dev.savegraph;

import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.dynamic.Migration;
import dev.savegraph.error.BindingException;
import dev.savegraph.error.Loss;
import dev.savegraph.error.SaveException;
import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.file.DescriptorCache;
import dev.savegraph.internal.history.SchemaOfSave;
import dev.savegraph.internal.io.AtomicFile;
import dev.savegraph.internal.io.FileBytes;
import dev.savegraph.internal.load.LoadOperation;
import dev.savegraph.internal.load.SaveUpgrade;
import dev.savegraph.internal.memory.OutOfMemory;
import dev.savegraph.internal.settings.ConfiguredCallbacks;
import dev.savegraph.internal.settings.FormatSettings;
import dev.savegraph.type.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Saves and loads the graphs of one schema. The generated schema class has one as {@code FORMAT}.
 * It is immutable and thread-safe; each {@code with} method gives a configured copy.
 *
 * <p>A {@code root} is an object, stored under the name {@code "main"}, or a {@link SaveData} of
 * named roots. Every failure is a {@link SaveException}, or an {@link IOException} from a file or
 * stream. Streams are never closed.
 */
public final class SaveFormat {
  final ClassModels bindings;
  private final SchemaBinding binding;
  private final FormatSettings settings;
  private final DescriptorCache descriptorCache;
  private final ApiCallbacks callbacks;

  private SaveFormat(
      SchemaBinding binding,
      Layouts layouts,
      DescriptorCache descriptorCache,
      FormatSettings settings) {
    this.binding = binding;
    this.settings = settings;
    this.descriptorCache = descriptorCache;
    callbacks = new ApiCallbacks(binding, settings);
    bindings = new ClassModels(layouts, callbacks);
  }

  /** For generated code. */
  public static SaveFormat of(SchemaBinding binding) {
    OutOfMemory.prepare();
    return of(binding, new FormatSettings());
  }

  private static SaveFormat of(SchemaBinding binding, FormatSettings settings) {
    Layouts layouts = ConfiguredCallbacks.layoutsOf(binding);
    return new SaveFormat(binding, layouts, new DescriptorCache(layouts), settings);
  }

  public Schema schema() {
    return binding.schema();
  }

  /**
   * The schema as the lock last knew it for saves of this version that have had these steps. Tools
   * need it for old data that does not describe itself, such as JSON.
   */
  public Schema schemaAt(int version, List<String> steps) {
    return SchemaOfSave.of(binding.schema(), binding.history(), version, steps);
  }

  /** Replaces a file atomically and durably. If this fails, the old file is whole. */
  public void save(Object root, Path file) throws IOException {
    try {
      AtomicFile.write(file, toBytes(root));
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  public void save(Object root, OutputStream out) throws IOException {
    try {
      FileBytes.write(toBytes(root), out);
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  public byte[] toBytes(Object root) {
    try {
      return Snapshot.take(bindings, descriptorCache, settings, true, root).get(0).toBytesOnce();
    } catch (OutOfMemoryError e) {
      throw OutOfMemory.translate(e);
    }
  }

  /** The part of a save that reads the objects. No other thread may change them meanwhile. */
  public Snapshot snapshot(Object root) {
    try {
      return snapshotTogether(root).get(0);
    } catch (OutOfMemoryError e) {
      throw OutOfMemory.translate(e); // Even the array of one root needs memory.
    }
  }

  /**
   * A snapshot of each root, for saves whose cross references may lead into each other. They are
   * meant to be stored together, and loaded by {@code readTogether}.
   */
  public List<Snapshot> snapshotTogether(Object... roots) {
    return Snapshot.take(bindings, descriptorCache, settings, false, roots);
  }

  /** Loads the root {@code "main"}. A save with a root of an add-on needs {@link #read(Path)}. */
  public <T> T load(Path file, Class<T> type) throws IOException {
    return main(newLoad().of(file), type);
  }

  public <T> T load(InputStream in, Class<T> type) throws IOException {
    return main(newLoad().of(in), type);
  }

  public <T> T fromBytes(byte[] bytes, Class<T> type) {
    return main(newLoad().of(bytes), type);
  }

  /** Loads all roots and the summary. */
  public SaveData read(Path file) throws IOException {
    return all(newLoad().of(file)).get(0);
  }

  public SaveData read(InputStream in) throws IOException {
    return all(newLoad().of(in)).get(0);
  }

  public SaveData read(byte[] bytes) {
    return all(newLoad().of(bytes)).get(0);
  }

  /**
   * Does the part of a load that comes before any object is made, migrations included, and throws
   * what that throws. It runs no factory or hook, and looks for no target of a cross reference.
   *
   * @return what a load would drop
   */
  public List<Loss> check(byte[] bytes) {
    return newLoad().check(bytes);
  }

  /**
   * Writes a save as the present schema stores it, with its summary, and packed if it was. Like
   * {@link #check} it runs the migrations and makes no object, so it needs no adapter, factory,
   * service or registry. If it throws a {@link SaveException}, it has written nothing.
   *
   * @return what the new save lacks of the old
   */
  public List<Loss> upgrade(byte[] save, OutputStream out) throws IOException {
    try {
      OutOfMemory.prepare();
      List<Loss> losses = new ArrayList<>();
      FileBytes.write(
          SaveUpgrade.run(save, callbacks, bindings.layouts(), descriptorCache, settings, losses),
          out);
      return List.copyOf(losses);
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  /**
   * Loads saves whose cross references may lead into each other: all of them, or none. They share
   * one {@linkplain #withMemoryLimit limit of memory}.
   */
  public List<SaveData> readTogether(Path... files) throws IOException {
    LoadOperation load = newLoad();
    for (Path file : files) {
      load.of(file);
    }
    return all(load);
  }

  public List<SaveData> readTogether(InputStream... streams) throws IOException {
    LoadOperation load = newLoad();
    for (InputStream in : streams) {
      load.of(in);
    }
    return all(load);
  }

  public List<SaveData> readTogether(byte[]... saves) {
    LoadOperation load = newLoad();
    for (byte[] save : saves) {
      load.of(save);
    }
    return all(load);
  }

  /**
   * Loads into live objects. The root, and each keyed object that it or the registry holds, keeps
   * its identity and takes its stored state; all others are made anew. If this fails, every saved
   * field is as it was. No other thread may use the objects meanwhile.
   *
   * @return all that the save holds; if {@code root} is a {@link SaveData}, that one, updated
   */
  public SaveData loadInto(Path file, Object root) throws IOException {
    return into(newLoad().of(file), root);
  }

  public SaveData loadInto(InputStream in, Object root) throws IOException {
    return into(newLoad().of(in), root);
  }

  public SaveData loadInto(byte[] bytes, Object root) {
    return into(newLoad().of(bytes), root);
  }

  /** A link to the object of this class that has an integer key. */
  public <T> Link<T> link(Class<T> type, long key) {
    return Link.of(bindings, type, key);
  }

  /** A link to the object of this class that has a string key. */
  public <T> Link<T> link(Class<T> type, String key) {
    return Link.of(bindings, type, Objects.requireNonNull(key, "key"));
  }

  /** A link to an object, by the key that it has now. */
  public <T> Link<T> linkTo(T target) {
    return Link.to(bindings, target);
  }

  /**
   * Drops the classes, fields and constants that the schema does not know, where a load would
   * refuse them. {@link SaveData#losses} lists them.
   */
  public SaveFormat withUnknownDataDropped() {
    return with(settings.withUnknownData(/* keeps= */ false));
  }

  /**
   * Keeps the add-ons, classes, fields and constants that the schema does not know, where a load
   * would refuse them. They lie dormant beside the loaded objects, and every later save of those
   * objects writes them again, whichever format of this schema makes it.
   */
  public SaveFormat withUnknownDataKept() {
    return with(settings.withUnknownData(/* keeps= */ true));
  }

  /**
   * Drops the data of an add-on that this format does not have, and of those that extend it, with
   * all that requires that data. {@link SaveData#losses} lists it, and no later save has it.
   */
  public SaveFormat withAddOnDropped(String name) {
    return with(settings.withAddOnDropped(name));
  }

  /**
   * Refuses to load, and so also to save, what would need more memory than this. The default is 32
   * GiB; a load is also bounded by the heap.
   */
  public SaveFormat withMemoryLimit(long bytes) {
    return with(settings.withMemoryLimit(bytes));
  }

  /** The limit of {@link #withMemoryLimit}, in bytes. */
  public long memoryLimit() {
    return settings.memoryLimit;
  }

  /**
   * Compresses the graph in what it saves. Every format loads such a file, but stock FlatBuffers
   * tools need {@code savegraph convert} first.
   */
  public SaveFormat withPacking() {
    return with(settings.withPacking());
  }

  /**
   * Adds the step from one version of the schema to the next. An older save needs every step up to
   * the schema's version, except that from version 0.
   */
  public SaveFormat withMigration(int fromVersion, Migration migration) {
    return with(settings.withMigration(fromVersion, migration, schema()));
  }

  /**
   * Adds the step that the schema declares as {@code migration NAME;}. A load runs it on every save
   * that has not had it.
   */
  public SaveFormat withMigration(String name, Migration migration) {
    return with(settings.withMigration(name, migration, schema()));
  }

  /**
   * Joins an add-on, such as a mod, to the schema. The order of these calls does not matter.
   *
   * @throws BindingException if the add-on does not fit this release of what it extends, or clashes
   *     with another. If its base is missing, the first use of the format throws.
   */
  public SaveFormat withAddOn(AddOn addOn) {
    FormatSettings changed = settings.withAddOn(binding, addOn.binding, addOn.settings);
    return of(Objects.requireNonNull(changed.addOns).joined(), changed);
  }

  /** Lets hooks and factories ask their context for an object of the application by this class. */
  public <S> SaveFormat withService(Class<S> type, S service) {
    return with(settings.withService(type, service));
  }

  /** Has a load make the objects of exactly this class through a factory. */
  public <T> SaveFormat withFactory(Class<T> type, Factory<? extends T> factory) {
    return with(settings.withFactory(type, factory));
  }

  /** Has a load resolve its cross references in a registry, and add its keyed objects to it. */
  public SaveFormat withRegistry(Registry registry) {
    Objects.requireNonNull(registry, "registry");
    return with(settings.withRegistry(registry.keys, registry.bindings.schema().addOns()));
  }

  /**
   * Says that cross references may lead to objects that neither the save nor the registry has, such
   * as those of a save that is not loaded. Without this, such a reference fails the save, since no
   * load is known to find its target.
   */
  public SaveFormat withOutsideTargets() {
    return with(settings.withOutsideTargets());
  }

  /**
   * Where a load would refuse a cross reference whose target is missing, makes an optional one null
   * and leaves out the entry of a collection. An object that needs the target is left out itself.
   * {@link SaveData#losses} lists the targets and all that went with them.
   */
  public SaveFormat withMissingTargetsSkipped() {
    return with(settings.withMissingTargetsSkipped());
  }

  /**
   * Refuses a save that would hold objects of two regions. Each call adds a rule.
   *
   * @param regionOf tells the region of an object of this type as any value, which is compared by
   *     {@code equals}; or null, for one that may be in any save
   */
  public <T> SaveFormat withBoundary(
      Class<T> type, Function<? super T, ? extends @Nullable Object> regionOf) {
    return with(settings.withBoundary(type, regionOf));
  }

  /**
   * Says how the values of an {@code extern} type are stored. The JDK's common values need none.
   *
   * @param type the class that the extern's {@code @java} names
   */
  public <T> SaveFormat withAdapter(Class<? super T> type, Adapter<T, ?> adapter) {
    return with(settings.withAdapter(type, adapter.erased()));
  }

  private LoadOperation newLoad() {
    try {
      OutOfMemory.prepare();
      bindings.checkFit();
      return new LoadOperation(bindings, descriptorCache, settings, callbacks);
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  // Once a load has succeeded nothing may fail, so these three allocate nothing after it.

  @SuppressWarnings({"unchecked", "NullAway"}) // The load has checked the root.
  private static <T> T main(LoadOperation load, Class<T> type) {
    return (T) ((SaveData) load.run(type, null).get(0)).roots().get(SaveData.MAIN);
  }

  @SuppressWarnings("unchecked") // ApiCallbacks makes the results.
  private static List<SaveData> all(LoadOperation load) {
    return (List<SaveData>) (List<?>) load.run(null, null);
  }

  private static SaveData into(LoadOperation load, Object root) {
    return root instanceof SaveData live
        ? live.replaceWith((SaveData) load.run(null, live.roots()).get(0))
        : (SaveData) load.into(root);
  }

  private SaveFormat with(FormatSettings changed) {
    return new SaveFormat(binding, bindings.layouts(), descriptorCache, changed);
  }
}
