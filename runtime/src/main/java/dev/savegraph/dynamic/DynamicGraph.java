package dev.savegraph.dynamic;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.access.DynamicAccess;
import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.file.DescriptorCache;
import dev.savegraph.internal.file.Descriptors;
import dev.savegraph.internal.file.FileSummary;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.internal.file.SaveWriter;
import dev.savegraph.internal.io.AtomicFile;
import dev.savegraph.internal.io.FileBytes;
import dev.savegraph.internal.load.Loader;
import dev.savegraph.internal.load.Roots;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.memory.OutOfMemory;
import dev.savegraph.internal.save.JointCapture;
import dev.savegraph.internal.shape.FieldSlot;
import dev.savegraph.internal.shape.TypeShape;
import dev.savegraph.internal.shape.TypeShapeCost;
import dev.savegraph.internal.shape.TypeShapes;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.type.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A save as objects with named fields, for programs that lack its classes: tools, and {@link
 * Migration}s. Not thread-safe, even for reading.
 *
 * <p>Writing a graph keeps all that its roots reach, as any save does; other objects are left out.
 * A wrong name throws an {@link IncompatibleSaveException}.
 */
public final class DynamicGraph {
  private static final String FILE_STAYS =
      "a migration changes the loaded graph, never the file or its summary";

  /** Also those that are hidden or deleted. */
  final List<DynamicObject> objects = new ArrayList<>();

  /** What the file lists for a later load to report. */
  List<Loss> untold = List.of();

  final KeyChanges keys;
  final TypeShapes shapes;
  private final Map<String, @Nullable Object> roots = new LinkedHashMap<>();

  /** By class, then by key: a hash table can order such keys if a file gives them all one hash. */
  private final Map<TypeShape, Map<Object, OutsideObject>> outside = new HashMap<>();

  private final Map<String, String> summary;
  private byte @Nullable [] thumbnail;
  private boolean isPacked;

  DynamicGraph(TypeShapes shapes, FileSummary stored) {
    DynamicAccess.provide(new DynamicInternals());
    this.shapes = shapes;
    keys = new KeyChanges(this, shapes);
    summary =
        shapes.isMigrating
            ? new ReadOnlySummary(stored.entries())
            : new LinkedHashMap<>(stored.entries());
    thumbnail = stored.thumbnail();
  }

  /** Opens any save. Its types are those that the file describes, which are those that it uses. */
  public static DynamicGraph open(Path file) throws IOException {
    try {
      OutOfMemory.prepare();
      return open(FileBytes.read(file, Budget.withinHeap()));
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  /** Reads a stream to its end, and leaves it open. */
  public static DynamicGraph open(InputStream in) throws IOException {
    try {
      OutOfMemory.prepare();
      return open(FileBytes.read(in, Budget.withinHeap()));
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  public static DynamicGraph open(byte[] bytes) {
    try {
      OutOfMemory.prepare();
      SaveFile file = new SaveFile(bytes);
      Budget budget = Budget.withinHeap();
      ColumnGraph columns = file.graph(Descriptors.of(file), budget);
      budget.chargeObjects(columns);
      Schema schema = columns.schema();
      TypeShapeCost.charge(columns.layouts(), budget);
      DynamicGraph graph =
          new DynamicGraph(new TypeShapes(schema, schema, List.of()), file.summary());
      graph.isPacked = file.isPacked();
      graph.untold = file.untoldLosses(budget);
      graph.load(columns);
      return graph;
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  /** A graph without objects, that can hold every type of a schema. */
  public static DynamicGraph empty(Schema schema) {
    Schema stored = DynamicBinding.asStored(schema);
    return new DynamicGraph(new TypeShapes(stored, stored, List.of()), FileSummary.EMPTY);
  }

  /** The types of the graph; in a migration, those of the file. */
  public Schema schema() {
    return shapes.stored;
  }

  /** Every object: first those of the file in its order, then the new ones. The list is a copy. */
  public List<DynamicObject> objects() {
    List<DynamicObject> live = new ArrayList<>(objects);
    live.removeIf(object -> object.isDeleted() || object.isHidden);
    return live;
  }

  /** The {@link #objects} of a class and its subclasses, or of an interface. */
  public List<DynamicObject> all(String type) {
    String name = shapes.supertype(shapes.meant(type));
    shapes.requireNotDropped(shapes.meant(type));
    List<DynamicObject> found = new ArrayList<>();
    TypeShape last = null;
    boolean matches = false;
    for (DynamicObject object : objects) {
      if (object.shape != last) {
        last = object.shape;
        matches = last.isA(name);
      }
      if (matches && !object.isDeleted() && !object.isHidden) {
        found.add(object);
      }
    }
    return found;
  }

  /** The named roots in their order, to read and to change. Each is what an {@code any} holds. */
  public Map<String, @Nullable Object> roots() {
    shapes.mayHaveOrphans = true;
    return roots;
  }

  /** The root {@code "main"}, which must be an object. */
  public DynamicObject root() {
    return root("main");
  }

  /** A root that must be an object. */
  public DynamicObject root(String name) {
    Object root = roots.get(name);
    if (root instanceof DynamicObject object) {
      return object;
    }
    throw root == null
        ? Roots.missing(name, roots.keySet())
        : new IncompatibleSaveException(
            "the root " + Quoting.value(name) + " is " + ValueText.of(root) + ", not an object");
  }

  /** A new object, whose fields start as their defaults. It is kept if the roots reach it. */
  public DynamicObject create(String className) {
    TypeShape shape = DynamicObject.concrete(shapes, className);
    shape.noteNew();
    DynamicObject object = new DynamicObject(shape, new Object[shape.slots.size()]);
    objects.add(object);
    return object;
  }

  /** A struct whose fields are their defaults, to be given others {@link DynamicStruct#with}. */
  public DynamicStruct struct(String name) {
    return DefaultValues.struct(shapes, shapes.meant(name));
  }

  public DynamicConstant constant(String enumName, String name) {
    return DynamicConstant.of(shapes.shape(shapes.meant(enumName), TypeShape.Kind.ENUM), name);
  }

  /** A link to the object of a class that has this key, an integer or a string. */
  public DynamicLink link(String className, Object key) {
    TypeShape shape = shapes.shape(shapes.meant(className), TypeShape.Kind.CLASS);
    FieldSlot slot = shape.key();
    Object fitted = ValueCoercion.key(key, shape);
    if (slot == null || fitted == null) {
      throw new InvalidGraphException(ValueText.of(key) + " is no key of a " + shape.name);
    }
    // The key is of the schema's type, whatever the file's is.
    slot.touch();
    return new DynamicLink(shape, fitted);
  }

  /** The target for a {@code crossref} to an object of exactly this class in another save. */
  public OutsideObject outside(String className, Object key) {
    return outside(link(shapes.scope.escape(DynamicObject.concrete(shapes, className).name), key));
  }

  OutsideObject outside(DynamicLink name) {
    OutsideObject target =
        outside
            .computeIfAbsent(name.shape, shape -> new HashMap<>())
            .computeIfAbsent(name.key(), key -> new OutsideObject(name));
    target.name = name;
    return target;
  }

  /**
   * Replaces the keys of a class: in its objects, and in the links and outside objects that name
   * one, even in another save. The function gets a {@link Long} or a {@link String}, and must
   * always give the same result for it.
   */
  public void replaceKeys(String className, UnaryOperator<Object> replacement) {
    keys.replace(className, replacement);
  }

  /**
   * Replaces every value of a struct, wherever it lies: in fields, collections, keys, other structs
   * and roots. The result may be of another type.
   */
  public void replaceStructs(String name, Function<DynamicStruct, @Nullable Object> replacement) {
    shapes.requireKind(shapes.meant(name), TypeShape.Kind.STRUCT);
    shapes.requireNotDropped(shapes.meant(name));
    ValueRewriter rewriter =
        new ValueRewriter(
            value ->
                value instanceof DynamicStruct struct && struct.is(name)
                    ? ValueRewriter.copy(replacement.apply(struct))
                    : value);
    // The replacement may create objects, so this takes a copy of their list.
    rewrite(objects(), rewriter.within(slot -> !slot.isSpent));
  }

  /** The text entries of the summary, to read and, outside a migration, to change. */
  public Map<String, String> summary() {
    return summary;
  }

  public byte @Nullable [] thumbnail() {
    return thumbnail == null ? null : thumbnail.clone();
  }

  /** Sets the summary's image; null removes it. */
  public void setThumbnail(byte @Nullable [] image) {
    requireOwnFile();
    thumbnail = image == null ? null : image.clone();
  }

  /** Whether it will be written packed, as it is if its file was. */
  public boolean isPacked() {
    return isPacked;
  }

  public void setPacked(boolean packed) {
    requireOwnFile();
    isPacked = packed;
  }

  /** The bytes of a save. Throws an {@link InvalidGraphException} if a value breaks its type. */
  public byte[] toBytes() {
    requireOwnFile();
    try {
      OutOfMemory.prepare();
      dropDeleted();
      Layouts layouts = new Layouts(schema());
      ColumnGraph columns = capture(layouts, Budget.withinHeap(), List.of());
      String descriptors = new DescriptorCache(layouts).describe(columns);
      FileSummary head = new FileSummary(summary, thumbnail);
      return SaveWriter.write(columns, descriptors, head, untold, isPacked, Budget.DEFAULT_LIMIT);
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  /** Replaces a file atomically and durably. If this fails, the old file is whole. */
  public void write(Path file) throws IOException {
    try {
      AtomicFile.write(file, toBytes());
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  /** Writes the file's bytes and flushes them. The stream stays open. */
  public void write(OutputStream out) throws IOException {
    try {
      FileBytes.write(toBytes(), out);
    } catch (RuntimeException | Error e) {
      throw OutOfMemory.translate(e);
    }
  }

  @Override
  public String toString() {
    return "graph of " + schema();
  }

  void load(ColumnGraph columns) {
    ClassModels bindings = DynamicBinding.forLoad(columns.layouts(), shapes, objects);
    Loader loader = new Loader(bindings, columns, this::linkTo);
    int id = columns.objectCount();
    for (OutsideTarget target : columns.outside()) {
      loader.place(++id, outside(linkTo(target)));
    }
    loader.allocate();
    loader.fill();
    loader.fillKeyed();
    roots.putAll(loader.roots());
  }

  private DynamicLink linkTo(OutsideTarget target) {
    return new DynamicLink(shapes.shape(target.type().name(), TypeShape.Kind.CLASS), target.key());
  }

  ColumnGraph capture(Layouts layouts, Budget budget, List<DynamicObject> unheldTargets) {
    return JointCapture.of(DynamicBinding.forSave(layouts, shapes, unheldTargets), roots, budget)
        .finish();
  }

  /** Takes deleted objects, and all references to them, out of the graph. */
  void dropDeleted() {
    if (shapes.anyDeleted) {
      objects.removeIf(DynamicObject::isDeleted);
      shapes.mayHaveOrphans = true;
      rewrite(
          objects,
          new ValueRewriter(
              value ->
                  value instanceof DynamicObject object && object.isDeleted()
                      ? DynamicAccess.GONE
                      : value));
    }
  }

  /** Rewrites the fields of some objects, and the roots. */
  void rewrite(List<DynamicObject> holders, ValueRewriter rewriter) {
    for (DynamicObject object : holders) {
      rewriter.rewriteFields(object);
    }
    for (Map.Entry<String, @Nullable Object> root : roots.entrySet()) {
      root.setValue(rewriter.rewriteRoot(root.getValue()));
    }
    roots.values().removeIf(root -> root == DynamicAccess.GONE);
  }

  private void requireOwnFile() {
    if (shapes.isMigrating) {
      throw new IllegalStateException(FILE_STAYS);
    }
  }

  /** Says why it cannot be changed, which the JDK's unmodifiable maps do not. */
  private static final class ReadOnlySummary extends AbstractMap<String, String> {
    private final Map<String, String> entries;

    ReadOnlySummary(Map<String, String> entries) {
      this.entries = entries;
    }

    @Override
    public Set<Entry<String, String>> entrySet() {
      return entries.entrySet();
    }

    @Override
    public String put(String key, String value) {
      throw new UnsupportedOperationException(FILE_STAYS);
    }

    @Override
    public String remove(Object key) {
      throw new UnsupportedOperationException(FILE_STAYS);
    }
  }
}
