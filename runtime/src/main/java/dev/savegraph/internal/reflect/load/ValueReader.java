package dev.savegraph.internal.reflect.load;

import dev.savegraph.binding.Contents;
import dev.savegraph.internal.codec.DeferredWork;
import dev.savegraph.internal.codec.ReadContext;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.ColumnCell;
import dev.savegraph.internal.extern.ExternCodec;
import dev.savegraph.internal.extern.JdkValues;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.reflect.field.ValueType;
import dev.savegraph.internal.reflect.jdk.CollectionForm;
import dev.savegraph.internal.reflect.jdk.CollectionKind;
import dev.savegraph.internal.reflect.jdk.Comparators;
import dev.savegraph.internal.reflect.jdk.Items;
import dev.savegraph.internal.reflect.jdk.Wrapper;
import dev.savegraph.internal.text.Quoting;
import java.lang.reflect.Array;
import java.util.Collections;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes the value of a field from its cell and its note. Where the two no longer agree, as after an
 * edit by another program, it loads what the cell holds, or refuses.
 */
final class ValueReader {
  private final ReflectiveLoad load;
  private final ReadContext context;
  private final ContainerReader containers;

  ValueReader(ReflectiveLoad load) {
    this.load = load;
    context = load.context;
    containers = new ContainerReader(load, this);
  }

  static CellFault misfit(LoadSite site, IllegalArgumentException cause) {
    return new CellFault(
        site.column,
        site.row,
        "does not fit the side field that says how Java rebuilds it: "
            + Quoting.line(String.valueOf(cause.getMessage()))
            + ". To load its plain value, empty that side field",
        cause);
  }

  @Nullable Object read(LoadSite site) {
    ColumnCell cell = new ColumnCell(load.graph, site.column, site.row);
    try {
      boolean needsCurrent =
          site.reuse != LoadSite.Reuse.NONE
              || site.field.valueType.isContainer()
              || !site.note.isPlain();
      Object value =
          read(
              site,
              site.field.valueType,
              cell,
              site.note,
              needsCurrent ? site.current() : null,
              null);
      load.filler.setHolder(value, site, null);
      return value;
    } catch (IllegalArgumentException e) {
      throw misfit(site, e);
    }
  }

  /**
   * @param made what a constructor has put in this place
   * @param group the shared value that this is, which learns of it before its items are read
   */
  @Nullable Object read(
      LoadSite site,
      ValueType valueType,
      ColumnCell cell,
      Note note,
      @Nullable Object made,
      SharedValues.@Nullable Group group) {
    return note.isPlain()
        ? plain(site, valueType, cell, note, made, group)
        : noted(site, valueType, cell, note, made, group);
  }

  /** The same for a value that goes into its place as it is. */
  @Nullable Object readChecked(
      LoadSite site, ValueType valueType, ColumnCell cell, Note note, @Nullable Object made) {
    Object value = read(site, valueType, cell, note, made, null);
    if (value != null && !note.isPlain() && !valueType.javaClass.isInstance(value)) {
      throw cell.fault(
          "is a "
              + value.getClass().getTypeName()
              + ", not a "
              + valueType.javaClass.getTypeName());
    }
    return value;
  }

  private @Nullable Object noted(
      LoadSite site,
      ValueType valueType,
      ColumnCell cell,
      Note note,
      @Nullable Object made,
      SharedValues.@Nullable Group group) {
    if (note.is(Note.OBJECT)
        && valueType.kind != ValueType.Kind.ANY
        && valueType.kind != ValueType.Kind.CODE) {
      return object(site, valueType, cell, note);
    } else if (cell.isNull) {
      boolean isCode =
          valueType.kind == ValueType.Kind.ANY || valueType.kind == ValueType.Kind.CODE;
      return isCode && isCode(note) ? code(site, cell, note, made) : null;
    } else if (note.is(Note.SHARED) || note.is(Note.COPY) || note.is(Note.SAME)) {
      SharedValues.Group shared = load.shared.group(note.number(0));
      boolean isEmpty = note.is(Note.SAME) && cell.size() == 0;
      if (shared != null
          && (isEmpty || (!note.is(Note.SAME) && load.shared.isCopy(cell, shared)))) {
        return valueOf(shared, shared.isAt(cell) ? made : null);
      } else if (isEmpty) {
        throw new IllegalArgumentException("the value that it shares is no longer in the save");
      } else if (note.is(Note.SHARED) && site.owners != null) {
        SharedValues.Group variant = load.shared.variant(site, valueType, cell, note);
        return valueOf(variant, variant.isAt(cell) ? made : null);
      }
      return read(
          site,
          valueType,
          cell,
          note.is(Note.SHARED) || shared == null ? note.note(1) : Note.PLAIN,
          made,
          null);
    } else if (note.is(Note.STATIC)) {
      return staticValue(site, valueType, cell, note);
    }
    return plain(site, valueType, cell, isCode(note) ? Note.PLAIN : note, made, group);
  }

  /** {@code made} is from the caller that has come to the group's own cell. */
  Object valueOf(SharedValues.Group group, @Nullable Object made) {
    Object known = group.value;
    if (known != null) {
      return known;
    } else if (group.isLoading) {
      throw group.cell.fault("holds itself, so it cannot be made");
    }
    group.isLoading = true;
    LoadSite site = group.site;
    // When its note was read, no constructor had run yet.
    site.reuse = Objects.requireNonNull(site.owners).reuse(site.field, site.ownerId);
    Object own = made != null || !group.isWhole ? made : site.current();
    for (int i = 0; made == null && i < group.depth && own != null; i++) {
      own = Wrapper.of(own) == null ? null : load.probe.firstReferent(own);
    }
    group.value = read(site, group.valueType, group.cell, group.note, own, group);
    if (group.value == null) {
      throw group.note.misplaced();
    }
    return group.value;
  }

  private @Nullable Object plain(
      LoadSite site,
      ValueType valueType,
      ColumnCell cell,
      Note note,
      @Nullable Object made,
      SharedValues.@Nullable Group group) {
    if (cell.isNull) {
      return null;
    } else if (valueType.kind == ValueType.Kind.EXTERN) {
      return extern(site, valueType, cell, note.is(Note.EXTERN) ? note : Note.PLAIN, made);
    } else if (valueType.kind == ValueType.Kind.ANY && note.is(Note.EXTERN)) {
      ValueType extern = load.bindings.externs.valueTypeNamed(note.text(0));
      if (extern == null) {
        throw cell.fault(
            "is a " + Quoting.value(note.text(0)) + ", which is no extern with an adapter");
      }
      return extern(site, extern, cell, note, made);
    } else if (valueType.isPrimitiveArray()) {
      return primitives(site, leaf(valueType, cell), made);
    } else if (cell.isContainer()) {
      return containers.read(site, valueType, cell, note, made, group);
    }
    return valueType.kind == ValueType.Kind.ANY
        ? load.object(cell.id, cell)
        : leaf(valueType, cell);
  }

  private Object leaf(ValueType valueType, ColumnCell cell) {
    @Nullable Object[] one = new Object[1];
    valueType.codec().read(cell.column, cell.row, 1, one, context);
    return Objects.requireNonNull(one[0]);
  }

  private Object primitives(LoadSite site, Object loaded, @Nullable Object made) {
    int length = Array.getLength(loaded);
    if (made == null
        || made.getClass() != loaded.getClass()
        || Array.getLength(made) != length
        || !load.mayChange(made, site)) {
      return loaded;
    }
    System.arraycopy(loaded, 0, made, 0, length);
    return made;
  }

  private Object extern(
      LoadSite site, ValueType valueType, ColumnCell cell, Note note, @Nullable Object made) {
    ExternCodec extern = valueType.extern().inField(site.field.field, site.owner());
    int waiting = context.waiting.size();
    Object stored = read(site, valueType.part(0), cell, note.note(2), null, null);
    if (stored == null) {
      throw note.misplaced();
    }
    String variant = note.isPlain() ? "" : note.text(1);
    Object value = extern.fromStored(stored, variant, waiting, cell.column, cell.row, context);
    if (made != null && made.getClass() == value.getClass() && made != value) {
      boolean isStandard =
          extern.adapter.isImmutable() || JdkValues.ofValue(made.getClass()) != null;
      if (isStandard
          && (extern.adapter.isImmutable() || load.mayChange(made, site))
          && extern.adapter.copyInto(made, value)) {
        return made;
      }
    }
    return value;
  }

  /** An object of the schema where a collection or an extern is declared. */
  private @Nullable Object object(LoadSite site, ValueType valueType, ColumnCell cell, Note note) {
    boolean isOmitted = note.size() > 1;
    int id = site.owners == null ? 0 : site.owners.heldId(site.ownerId, note.number(0));
    boolean isEdited =
        isOmitted
            ? cell.size() > 0 || (cell.text() != null && !"".equals(cell.text()))
            : cell.isNull;
    if (id == 0 && isOmitted && !isEdited) {
      throw new IllegalArgumentException("the object that it stands for is no longer in the save");
    } else if (id == 0 || isEdited) {
      return plain(site, valueType, cell, Note.PLAIN, null, null);
    }
    Object object = load.object(id, cell);
    if (!isOmitted && cell.isContainer()) {
      if (cell.size() > 0 && isEmptyConstant(id, object)) {
        return plain(site, valueType, cell, Note.PLAIN, null, null);
      }
      @Nullable Object[] shown = containers.parts(site, valueType, cell, null, null);
      context
          .deferred()
          .add(DeferredWork.Stage.LAST, new CollectionFiller.ShownCheck(object, shown, site));
    }
    return object;
  }

  /** Such as Kotlin's {@code emptyList()}, which a program too must replace to add an item. */
  private boolean isEmptyConstant(int id, @Nullable Object object) {
    LoadedClass owners = load.classOf(id);
    return object != null
        && owners.type != null
        && owners.type.isFixed
        && owners.constantName(id) != null
        && Items.parts(object).length == 0;
  }

  /** A static collection, array or value serves only while it holds what was saved. */
  private @Nullable Object staticValue(
      LoadSite site, ValueType valueType, ColumnCell cell, Note note) {
    Object constant = load.constant(note.text(0));
    int waiting = context.waiting.size();
    Object copy = read(site, valueType, cell, note.note(1), null, null);
    DeferredWork.fillIfPossible(context.waiting.subList(waiting, context.waiting.size()));
    if (constant == null || copy == null) {
      return copy;
    }
    ValueType extern = load.bindings.externs.valueTypeOf(constant);
    boolean isSame =
        (extern == null || copy.getClass() != constant.getClass())
            ? Contents.equals(copy, constant)
            : Objects.deepEquals(
                extern.extern().adapter.toStored(copy), extern.extern().adapter.toStored(constant));
    return isSame ? constant : copy;
  }

  private static boolean isCode(Note note) {
    return note.is(Note.OWN)
        || note.is(Note.CONSTANT)
        || note.is(Note.OBJECT)
        || note.is(Comparators.REVERSED)
        || Comparators.named(note.word) != null;
  }

  /** A lambda or a comparator. */
  Object code(LoadSite site, ColumnCell cell, Note note, @Nullable Object made) {
    Object found = Comparators.named(note.word);
    if (note.is(Note.OWN)) {
      if (made == null) {
        throw cell.fault(
            "needs the lambda or comparator that a constructor put there, but now none does");
      }
      return made;
    } else if (note.is(Note.CONSTANT)) {
      found = load.constant(note.text(0));
      if (found == null) {
        throw cell.fault(
            "needs the constant "
                + Quoting.value(note.text(0))
                + ", which the program no longer has");
      }
    } else if (note.is(Note.OBJECT)) {
      int id = site.owners == null ? 0 : site.owners.heldId(site.ownerId, note.number(0));
      if (id == 0) {
        throw new IllegalArgumentException(
            "the comparator or other object that it needs is no longer in the save, as happens when"
                + " its class is removed");
      }
      found = load.object(id, cell);
    } else if (note.is(Comparators.REVERSED)
        && code(site, cell, note.note(0), null) instanceof Comparator<?> order) {
      found =
          made != null && Comparators.reversedIn(made) == order
              ? made
              : Collections.reverseOrder(order);
    }
    if (found == null) {
      throw note.misplaced();
    }
    return found;
  }

  /** The form that a note on a modifiable collection describes. */
  CollectionForm form(
      LoadSite site, ColumnCell cell, CollectionKind kind, Note note, @Nullable Object made) {
    CollectionForm form = CollectionForm.parse(kind, note);
    if (kind.setting == CollectionKind.Setting.ENUM) {
      form.enumClass = load.bindings.types.classNames.classNamed(note.text(0));
      if (!form.enumClass.isEnum()) {
        throw note.misplaced();
      }
    } else if (kind.setting == CollectionKind.Setting.COMPARATOR) {
      form.comparator = comparator(site, cell, note.note(0), made);
    }
    load.budget.charge(
        Integer.BYTES * (long) form.slotsFor(cell.size()), "the hash tables of the save");
    return form;
  }

  @Nullable Comparator<?> comparator(
      LoadSite site, ColumnCell cell, Note note, @Nullable Object made) {
    if (note.isPlain()) {
      return null;
    } else if (code(site, cell, note, Items.comparator(made)) instanceof Comparator<?> order) {
      return order;
    }
    throw note.misplaced();
  }
}
