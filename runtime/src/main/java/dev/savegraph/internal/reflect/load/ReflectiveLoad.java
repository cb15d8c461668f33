package dev.savegraph.internal.reflect.load;

import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.error.SaveException;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.ObjectAssembler;
import dev.savegraph.internal.codec.ReadContext;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnCell;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.file.UsedSideFields;
import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.path.PathFinder;
import dev.savegraph.internal.reflect.bind.ExistingBindings;
import dev.savegraph.internal.reflect.bind.ExistingClass;
import dev.savegraph.internal.reflect.bind.StaticHolder;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.field.ReflectedFieldsCodec;
import dev.savegraph.internal.reflect.field.ValueCodec;
import dev.savegraph.internal.reflect.jdk.Items;
import dev.savegraph.internal.reflect.jdk.SerialProbe;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One load of a schema that has existing classes or externs: what its parts share. */
public final class ReflectiveLoad implements ObjectAssembler {
  private static final int STATIC_DEPTH = 2;

  final ExistingBindings bindings;
  final ColumnGraph graph;
  final ReadContext context;
  final Budget budget;
  final SerialProbe probe = new SerialProbe();
  final SharedValues shared = new SharedValues(this);
  final CollectionFiller filler;
  final ValueReader reader;

  /** One for each class of the graph. */
  final List<LoadedClass> classes = new ArrayList<>();

  /** The objects that {@code loadInto} has supplied. */
  final BitSet live = new BitSet();

  /** The objects that may have something which is not saved bound to what their fields hold. */
  final BitSet bound = new BitSet();

  /** The objects in which a constructor has run. */
  final BitSet constructed = new BitSet();

  /** The objects and boxes that do not exist yet, or that another may still take the place of. */
  final BitSet unmade = new BitSet();

  /** The constants that get their saved state, and the objects of theirs that do. */
  private final BitSet outliving = new BitSet();

  private final ConstantBackup backup = new ConstantBackup();

  /** What the own code of objects has made and has been charged for. */
  private final Set<Object> charged = Collections.newSetFromMap(new IdentityHashMap<>());

  private final IdentityHashMap<Column, Boolean> emptySides = new IdentityHashMap<>();
  private final Map<Integer, Note> notes = new HashMap<>();
  private final Map<Integer, Long> textHashes = new HashMap<>();
  private final Map<StaticHolder, Map<String, Object>> constants = new HashMap<>();

  /** What constructors made and has been filled, and what static fields hold, which must not be. */
  private final Set<Object> taken = Collections.newSetFromMap(new IdentityHashMap<>());

  private final Set<Class<?>> withStaticsTaken = new HashSet<>();

  public ReflectiveLoad(
      ExistingBindings bindings, ColumnGraph graph, ClassModel[] models, ReadContext context) {
    this.bindings = bindings;
    this.graph = graph;
    this.context = context;
    budget = context.budget == null ? Budget.withinHeap() : context.budget;
    filler = new CollectionFiller(context);
    reader = new ValueReader(this);
    for (int i = 0; i < models.length; i++) {
      classes.add(new LoadedClass(this, graph.classes().get(i), models[i]));
    }
  }

  static ReflectiveLoad of(ReadContext context) {
    return (ReflectiveLoad) Objects.requireNonNull(context.builder);
  }

  @Override
  public void allocate() {

    readNotes();
    new Allocator(this).run();
  }

  @Override
  public void fill() {
    new FillPlan(this).run();
  }

  private void readNotes() {
    for (LoadedClass owners : classes) {
      for (LoadedClass.Level level : owners.levels) {
        ReflectedFieldsCodec own = level.existing();
        for (int field = 0; own != null && field < level.columns.length; field++) {
          int side = own.codec(field) instanceof ValueCodec ? own.notesOf(field) : -1;
          for (int id = owners.firstId; !level.isEmpty(side) && id < owners.endId; id++) {
            if (level.textIndex(side, id) != 0) {
              shared.add(level.site(field, id - level.firstId));
            }
          }
        }
      }
    }
  }

  /** Whether a side field is empty in all rows. Each subclass of its class asks. */
  boolean isEmpty(Column side) {
    Boolean known = emptySides.get(side);
    if (known == null) {
      known = UsedSideFields.isEmpty(side);
      emptySides.put(side, known);
    }
    return known;
  }

  /** The note at an index of the string pool. */
  Note note(int index, LoadSite site) {
    Note note = index == 0 ? Note.PLAIN : notes.get(index);
    if (note == null) {
      try {
        note = Note.parse(graph.strings()[index]);
      } catch (IllegalArgumentException e) {
        throw ValueReader.misfit(site, e);
      }
      notes.put(index, note);
    }
    return note;
  }

  long hashOfText(int index) {
    Long known = textHashes.get(index);
    if (known == null) {
      String text = graph.strings()[index];
      long hash = 0;
      for (int i = 0; i < text.length(); i++) {
        hash = SharedValues.mix(hash + 1, text.charAt(i));
      }
      known = hash;
      textHashes.put(index, known);
    }
    return known;
  }

  LoadedClass classOf(int id) {
    return classes.get(graph.classIndexes()[id]);
  }

  /** The object or box that a cell needs. */
  Object object(int id, ColumnCell cell) {
    Object object = unmade.get(id) ? null : context.objects.get(id);
    if (object == null) {
      throw cell.fault(
          "needs a " + Boxes.nameOf(classOf(id).range.type()) + " that cannot be made before it");
    }
    return object;
  }

  @Nullable Object constant(String name) {
    return bindings.types.holders.find(name, constants);
  }

  boolean isBound(int id) {
    return shared.needsConstructors || bound.get(id);
  }

  /** Whether a collection that was found in a field may be emptied and filled. Only once. */
  boolean mayFill(Object made, LoadSite site, boolean isField) {
    return site.reuse == LoadSite.Reuse.LIVE ? isField && take(made, site) : mayChange(made, site);
  }

  /** The same for any other value, which a failed {@code loadInto} could not put back. */
  boolean mayChange(Object made, LoadSite site) {
    return site.reuse != LoadSite.Reuse.NONE
        && site.reuse != LoadSite.Reuse.LIVE
        && take(made, site);
  }

  private boolean take(Object made, LoadSite site) {
    boolean isTaken =
        site.owners != null && site.owners.type != null && take(made, site.owners.type);
    if (isTaken && outlives(site.ownerId)) {
      backup.keepContent(made);
    }
    return isTaken;
  }

  /** Whether an object is there after a load that fails, as a constant is. */
  boolean outlives(int id) {
    return outliving.get(id);
  }

  /** Keeps the state of such an object, which the load is about to change. */
  void backUp(int id, Object object, ExistingClass type) {
    if (outliving.isEmpty()) {
      context.undoSteps.add(backup);
    }
    outliving.set(id);
    backup.keepObject(object, type);
  }

  /**
   * Charges for the arrays in the unsaved fields of an object that has read itself. Its own code
   * may have taken their lengths from the file.
   */
  void chargeUnsaved(Object object) {
    ExistingClass type = bindings.existing(object.getClass());
    for (Field field : type == null ? List.<Field>of() : type.unsaved) {
      chargeArrays(Reflection.valueOf(field, object), STATIC_DEPTH);
    }
  }

  private void chargeArrays(@Nullable Object value, int depth) {
    if (value == null || !value.getClass().isArray() || !charged.add(value)) {
      return;
    }
    int width =
        value instanceof byte[] || value instanceof boolean[]
            ? 1
            : value instanceof short[] || value instanceof char[]
                ? 2
                : value instanceof long[] || value instanceof double[] ? 8 : 4;
    budget.charge(
        (long) width * Items.size(value), "the arrays that objects make as they read themselves");
    for (Object item : depth > 0 && value instanceof Object[] items ? items : new Object[0]) {
      chargeArrays(item, depth - 1);
    }
  }

  /**
   * Claims what the constructor of a class put in a field, unless it is static or claimed already.
   */
  boolean take(Object made, ExistingClass maker) {
    takeStatics(maker.javaClass);
    takeStatics(made.getClass());
    return taken.add(made);
  }

  private void takeStatics(Class<?> type) {
    if (!withStaticsTaken.add(type)) {
      return;
    }
    ExistingClass existing = bindings.existing(type);
    for (StaticHolder holder :
        existing == null ? List.<StaticHolder>of() : existing.staticHolders) {
      takeStatic(Reflection.valueOf(holder.field), STATIC_DEPTH);
    }
    for (Class<?> level = type;
        level != null && !Reflection.isFromJdk(level);
        level = level.getSuperclass()) {
      for (Field field : Reflection.staticFields(level)) {
        takeStatic(Reflection.valueOf(field), STATIC_DEPTH);
      }
    }
  }

  private void takeStatic(@Nullable Object value, int depth) {
    if (value != null
        && !Items.isScalar(value)
        && taken.add(value)
        && depth > 0
        && (value instanceof Object[] || Items.isContainer(value))) {
      for (Object part : Items.parts(value)) {
        takeStatic(part, depth - 1);
      }
    }
  }

  /** An exception whose message names an object, followed by {@code problem}. */
  SaveException failure(int id, String problem, @Nullable Throwable cause) {
    return new InvalidGraphException(PathFinder.describe(graph, id) + " " + problem, cause);
  }
}
