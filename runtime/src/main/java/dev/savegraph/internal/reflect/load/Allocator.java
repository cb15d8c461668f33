package dev.savegraph.internal.reflect.load;

import dev.savegraph.error.BindingException;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.SaveException;
import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.codec.ObjectTable;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnCell;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.extern.LibraryHashTables;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.path.PathFinder;
import dev.savegraph.internal.reach.ReferenceGraph;
import dev.savegraph.internal.reflect.bind.CustomSerialization;
import dev.savegraph.internal.reflect.bind.ExistingClass;
import dev.savegraph.internal.reflect.bind.Instantiator;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.field.JavaField;
import dev.savegraph.internal.reflect.field.ValueCodec;
import dev.savegraph.internal.reflect.jdk.CollectionForm;
import dev.savegraph.internal.reflect.jdk.CollectionKind;
import dev.savegraph.internal.reflect.jdk.Comparators;
import dev.savegraph.internal.reflect.jdk.Items;
import dev.savegraph.internal.reflect.jdk.SuperCalls;
import dev.savegraph.internal.reflect.jdk.Wrapper;
import dev.savegraph.internal.text.Quoting;
import java.io.Externalizable;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds or makes the objects of a load that a plain constructor call would not give: constants,
 * those that another's constructor has made already, and those whose constructor needs arguments.
 */
final class Allocator {
  private final ReflectiveLoad load;
  private final ObjectTable objects;
  private final ArrayDeque<Integer> work = new ArrayDeque<>();

  Allocator(ReflectiveLoad load) {
    this.load = load;
    objects = load.context.objects;
  }

  void run() {
    List<LoadedClass> makers = new ArrayList<>();
    for (LoadedClass owners : load.classes) {
      if (owners.type != null) {
        findExisting(owners, owners.type);
        if (owners.type.runsConstructor() && NestedObjects.mayMakeObjects(load, owners.type)) {
          makers.add(owners);
        }
      }
    }
    adoptAll();
    // An object that another's constructor may have made must wait for that.
    BitSet awaited = makers.isEmpty() ? new BitSet() : NestedObjects.awaited(load);
    boolean isAnyLeft = false;
    for (LoadedClass owners : makers) {
      for (int id = owners.firstId; id < owners.endId; id++) {
        if (!awaited.get(id)) {
          make(id);
        }
      }
    }
    for (LoadedClass owners : makers) {
      for (int id = owners.firstId; id < owners.endId; id++) {
        isAnyLeft |= objects.get(id) == null;
      }
    }
    int[] order = isAnyLeft ? new ReferenceGraph(load.graph).heldFirst() : new int[0];
    Set<LoadedClass> isMaker = new HashSet<>(makers);
    for (int i = order.length - 1; i >= 0; i--) {
      if (order[i] > 0 && isMaker.contains(load.classOf(order[i]))) {
        make(order[i]);
      }
    }
    for (LoadedClass owners : load.classes) {
      owners.refuseUnreadData();
      ExistingClass type = owners.type;
      boolean isSpecial =
          type != null
              && !type.isRecord
              && (type.items != null
                  || type.hasFactory
                  || owners.serialization() != null
                  || !type.instantiator.arguments.isEmpty());
      for (int id = owners.firstId; isSpecial && id < owners.endId; id++) {
        make(id);
      }
      if (type != null && !isSpecial && type.runsConstructor()) {
        // The loader makes the rest.
        for (int id = owners.firstId, end; id < owners.endId; id = end + 1) {
          end = objects.nextSet(id, owners.endId);
          load.constructed.set(id, end);
        }
      }
    }
  }

  private void findExisting(LoadedClass owners, ExistingClass type) {
    Object only = KotlinObjects.instanceOf(type);
    int first =
        owners.hasOnlyFields() && only == null
            ? objects.nextSet(owners.firstId, owners.endId)
            : owners.firstId;
    for (int id = first; id < owners.endId; id++) {
      String name = owners.constantName(id);
      if (objects.get(id) != null) {
        load.live.set(id);
      } else if (name != null || only != null) {
        Object constant = name == null ? only : load.constant(name);
        ExistingClass actual =
            constant == null ? null : load.bindings.existing(constant.getClass());
        if (actual != type) {
          throw new IncompatibleSaveException(
              PathFinder.describe(load.graph, id)
                  + " is the constant "
                  + Quoting.value(String.valueOf(name))
                  + (constant == null
                      ? ", which the program no longer has; keep a constant of that name"
                      : ", which is now of another class"));
        }
        objects.set(id, constant);
        load.constructed.set(id);
        load.bound.set(id);
        if (!type.isFixed) {
          load.backUp(id, Objects.requireNonNull(constant), type);
          work.add(id);
        }
      } else if (owners.isReplaced(id) && !type.isRecord) {
        objects.set(
            id, new Object()); // It holds the place, so that no constructor or factory runs.
      }
    }
  }

  private void make(int id) {
    LoadedClass owners = load.classOf(id);
    ExistingClass type = Objects.requireNonNull(owners.type);
    if (objects.get(id) != null) {
      return;
    } else if (type.hasFactory || type.javaClass != owners.model.binding().javaType()) {
      // A factory or a generated subclass makes it, after this.
      load.constructed.set(id);
      load.bound.set(id, !type.unsaved.isEmpty());
      return;
    }
    Object object;
    try {
      object = create(owners, type, id);
    } catch (SaveException | CellFault e) {
      throw e;
    } catch (RuntimeException e) {
      throw new BindingException(
          "the constructor of " + PathFinder.describe(load.graph, id) + " threw " + e, e);
    }
    objects.set(id, object);
    if (load.constructed.get(id)) {
      load.bound.set(id, hasBindings(object, type));
      work.add(id);
      adoptAll();
    }
  }

  private Object create(LoadedClass owners, ExistingClass type, int id) {
    LibraryHashTables tables = owners.keepsSavedOrder(id) ? type.hashTables() : null;
    Object ordered = tables == null ? null : tables.newOrderKeeper(type.javaClass);
    CustomSerialization custom = owners.serialization();
    if (ordered != null) {
      return ordered;
    } else if (custom != null && custom.adapter != null && custom.adapter.isFilled()) {
      Object made = custom.adapter.create();
      if (made != null && made.getClass() == type.javaClass) {
        return made;
      }
    }
    List<JavaField> fields = type.instantiator.arguments;
    @Nullable Object[] arguments = new Object[fields.size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] =
          Instantiator.isPassed(fields.get(i)) ? stored(owners, fields.get(i), id) : null;
    }
    Object made =
        type.items == null || type.instantiator.runsConstructor()
            ? type.instantiator.create(arguments)
            : null;
    if (type.items == null || (made != null && fits(owners, type.items, id, made))) {
      load.constructed.set(id, type.instantiator.runsConstructor());
      return Objects.requireNonNull(made);
    }
    return type.instantiator.renew(
        SuperCalls.construct(type.javaClass, formOf(owners, type.items, id, made)));
  }

  private @Nullable Object stored(LoadedClass owners, JavaField field, int id) {
    LoadedClass.Level level = owners.levelOf(field);
    Column column = level.columns[field.position];
    Codec codec = level.codec.codec(field.position);
    if (codec == null) {
      return PrimitiveArrays.get(((VectorColumn) column).array(), id - level.firstId);
    }
    @Nullable Object[] one = new Object[1];
    codec.read(column, id - level.firstId, 1, one, load.context);
    return one[0];
  }

  /** Whether a subclass of a collection was constructed with what the saved one was. */
  private boolean fits(LoadedClass owners, JavaField items, int id, Object made) {
    LoadedClass.Level level = owners.levelOf(items);
    LoadSite site = level.site(items.position, id - level.firstId);
    adoptHeld(site, made);
    ColumnCell cell = new ColumnCell(load.graph, site.column, site.row);
    return !SuperCalls.canConstruct()
        || formOf(owners, items, id, made).admits(made, cell.size(), load.probe);
  }

  private CollectionForm formOf(
      LoadedClass owners, JavaField items, int id, @Nullable Object made) {
    LoadedClass.Level level = owners.levelOf(items);
    LoadSite site = level.site(items.position, id - level.firstId);
    CollectionKind kind =
        Objects.requireNonNull(
            CollectionKind.extendedBy(Objects.requireNonNull(owners.type).javaClass));
    Note note = site.note;
    try {
      while (!note.is(kind.word) && !note.isPlain()) {
        note = note.isOnItems() || note.parts().isEmpty() ? note.note(0) : note.parts().get(0);
      }
      int comparator = heldIn(site);
      LoadedClass its = comparator == 0 ? null : load.classOf(comparator);
      if (its != null && its.type != null && its.type.items == null && !its.type.isRecord) {
        make(comparator);
      }
      return load.reader.form(
          site, new ColumnCell(load.graph, site.column, site.row), kind, note, made);
    } catch (IllegalArgumentException e) {
      throw ValueReader.misfit(site, e);
    }
  }

  private static boolean hasBindings(Object object, ExistingClass type) {
    for (Field field : type.unsaved) {
      Object value = Reflection.valueOf(field, object);
      if (value != null && !Items.isScalar(value)) {
        return true;
      }
    }
    return false;
  }

  /** Lets the objects in the fields of those that were just made stand for the saved ones. */
  private void adoptAll() {
    for (Integer id = work.poll(); id != null; id = work.poll()) {
      LoadedClass owners = load.classOf(id);
      Object owner = Objects.requireNonNull(objects.get(id));
      for (JavaField field : Objects.requireNonNull(owners.type).fields) {
        LoadSite.Reuse reuse =
            Instantiator.isPassed(field) || field.isSuper()
                ? LoadSite.Reuse.NONE
                : owners.reuse(field, id);
        Object made = reuse == LoadSite.Reuse.NONE ? null : field.get(owner);
        if (made != null) {
          adoptIn(owners, field, id, made, reuse == LoadSite.Reuse.ALL);
        }
      }
    }
  }

  private void adoptIn(LoadedClass owners, JavaField field, int id, Object made, boolean isBound) {
    LoadedClass.Level level = owners.levelOf(field);
    ColumnCell cell = new ColumnCell(load.graph, level.columns[field.position], id - level.firstId);
    if (field.valueType.holdsObject()) {
      adopt(cell.id, made, id, field.isFinal());
    } else if (isBound
        && NestedObjects.hasObjectItems(field)
        && (made instanceof Object[] || made instanceof List)) {
      @Nullable Object[] items = Items.parts(made);
      for (int i = 0; i < Math.min(items.length, cell.size()); i++) {
        adopt(cell.part(i).id, items[i], id, false);
      }
    }
    if (level.codec.codec(field.position) instanceof ValueCodec) {
      adoptHeld(level.site(field.position, id - level.firstId), made);
    }
  }

  /** Adopts the collection that a note names as an object, or else its comparator. */
  private void adoptHeld(LoadSite site, Object made) {
    int target = heldIn(site);
    Object own = made;
    while (target != 0 && own != null && Wrapper.of(own) != null) {
      own = load.probe.firstReferent(own);
    }
    if (target != 0) {
      Object comparator = Items.comparator(own);
      Object reversed = comparator == null ? null : Comparators.reversedIn(comparator);
      adopt(target, site.field.isSuper() ? null : own, site.ownerId, true);
      adopt(target, reversed != null ? reversed : comparator, site.ownerId, true);
    }
  }

  /** The object that the note on a field names for the field's own value, or 0. */
  private static int heldIn(LoadSite site) {
    try {
      Note note = site.note;
      while (!note.is(Note.OBJECT) && !note.parts().isEmpty()) {
        note = note.parts().get(0);
      }
      return note.is(Note.OBJECT)
          ? Objects.requireNonNull(site.owners).heldId(site.ownerId, note.number(0))
          : 0;
    } catch (IllegalArgumentException e) {
      throw ValueReader.misfit(site, e);
    }
  }

  /** {@code isSure} says that the saved object can only be the one that the constructor made. */
  private void adopt(int id, @Nullable Object made, int ownerId, boolean isSure) {
    if (made == null || id == 0 || id > load.graph.objectCount() || objects.get(id) != null) {
      return;
    }
    LoadedClass owners = load.classOf(id);
    ExistingClass type = owners.type;
    CustomSerialization custom = owners.serialization();
    if (type == null
        || made.getClass() != owners.model.binding().javaType()
        || type.isRecord
        || type.hasFactory
        || owners.keepsSavedOrder(id)
        || (custom != null && (custom.resolves() || made instanceof Externalizable))
        || !(isSure || load.shared.needsConstructors || hasSameFinals(owners, type, id, made))
        || (type.items != null && !fits(owners, type.items, id, made))
        || !load.take(made, Objects.requireNonNull(load.classOf(ownerId).type))) {
      return;
    }
    if (load.outlives(ownerId)) {
      load.backUp(id, made, type);
    }
    objects.set(id, made);
    load.constructed.set(id);
    load.bound.set(id, load.bound.get(ownerId) || hasBindings(made, type));
    work.add(id);
  }

  private boolean hasSameFinals(LoadedClass owners, ExistingClass type, int id, Object made) {
    for (JavaField field : type.fields) {
      if (field.isFinal()
          && Instantiator.isPassed(field)
          && !Items.isSame(field.get(made), stored(owners, field, id))) {
        return false;
      }
    }
    return true;
  }
}
