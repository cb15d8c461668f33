package dev.savegraph.internal.reflect.load;

import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.column.ColumnCell;
import dev.savegraph.internal.extern.OrderKeeper;
import dev.savegraph.internal.note.ItemNotes;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.reflect.field.CollectionRule;
import dev.savegraph.internal.reflect.field.ValueType;
import dev.savegraph.internal.reflect.jdk.CollectionForm;
import dev.savegraph.internal.reflect.jdk.CollectionKind;
import dev.savegraph.internal.reflect.jdk.ConstructorItems;
import dev.savegraph.internal.reflect.jdk.FixedCollection;
import dev.savegraph.internal.reflect.jdk.Items;
import dev.savegraph.internal.reflect.jdk.OrderedTables;
import dev.savegraph.internal.reflect.jdk.OrderedView;
import dev.savegraph.internal.reflect.jdk.View;
import dev.savegraph.internal.reflect.jdk.Wrapper;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** The part of {@link ValueReader} that deals with collections, maps and arrays. */
final class ContainerReader {
  /** What a key takes that is only added to make a table grow. */
  private static final int ENTRY_BYTES = 64;

  private final ReflectiveLoad load;
  private final ValueReader values;
  private final CollectionFiller filler;

  ContainerReader(ReflectiveLoad load, ValueReader values) {
    this.load = load;
    this.values = values;
    filler = load.filler;
  }

  Object read(
      LoadSite site,
      ValueType valueType,
      ColumnCell cell,
      Note outer,
      @Nullable Object made,
      SharedValues.@Nullable Group group) {
    ItemNotes items = outer.isOnItems() ? ItemNotes.read(outer, cell) : null;
    Note note = items == null ? outer : items.own;
    if (note.is(Note.ARRAY) || valueType.kind == ValueType.Kind.ARRAY) {
      return array(site, valueType, cell, note, items, made, group);
    }
    boolean isField = cell.column == site.column || valueType == site.field.valueType;
    boolean isSelf = site.field.isSuper() && isField;
    CollectionKind kind = CollectionKind.named(note.word);
    Wrapper wrapper = Wrapper.named(note.word);
    FixedCollection fixed = FixedCollection.named(note.word);
    View view = View.named(note.word);
    Object target;
    if (isSelf) {
      target = self(site, cell, kind, note);
    } else if (!fits(valueType, kind, wrapper, fixed)) {
      if (wrapper != null && wrapper != Wrapper.SET_FROM_MAP) {
        return unwrapped(site, valueType, cell, note.note(0));
      }
      target = usual(site, valueType, cell, made, isField);
    } else if (kind != null && kind.isMap == cell.isMap()) {
      target = collection(site, cell, kind, note, made, isField);
    } else if (wrapper == Wrapper.SET_FROM_MAP && !cell.isMap()) {
      target = setFromMap(site, cell, note.note(0), made);
    } else if (wrapper != null) {
      return wrapped(site, valueType, cell, wrapper, note.note(0), made);
    } else if (fixed != null && fixed.isMap() == cell.isMap()) {
      return fixed(site, cell, fixed, note, parts(site, valueType, cell, items, made), made);
    } else if (view != null) {
      Object shown = view(cell, view, note.number(0));
      if (shown != null) {
        return shown;
      }
      target =
          view == View.KEYS ? new LinkedHashSet<>() : usual(site, valueType, cell, null, false);
    } else if (note.isPlain() || kind != null || fixed != null) {
      target = usual(site, valueType, cell, made, isField);
    } else {
      throw note.misplaced();
    }
    if (group != null) {
      group.value = target;
    }
    @Nullable Object[] parts = parts(site, valueType, cell, items, made);
    Object table =
        Wrapper.of(target) == Wrapper.SET_FROM_MAP ? load.probe.firstReferent(target) : target;
    OrderedView ordered = OrderedTables.viewOf(table);
    if (ordered != null) {
      List<@Nullable Object> keys = new ArrayList<>();
      for (int i = 0; i < parts.length; i += cell.isMap() ? 2 : 1) {
        keys.add(parts[i]);
      }
      ordered.keep(keys);
    }
    boolean isOwn =
        note.size() > 0
            && kind != null
            && kind.setting == CollectionKind.Setting.COMPARATOR
            && note.note(0).is(Note.OWN);
    filler.fill(
        target,
        parts,
        cell,
        site,
        group == null
            && !isSelf
            && valueType.javaClass.isAssignableFrom(
                cell.isMap() ? LinkedHashMap.class : LinkedHashSet.class),
        isOwn);
    return note.isPlain() && isField && site.field.isUnmodifiable
        ? CollectionRule.seal(target)
        : target;
  }

  /** False if the Java type has changed since the save, and cannot hold what the note names. */
  private static boolean fits(
      ValueType valueType,
      @Nullable CollectionKind kind,
      @Nullable Wrapper wrapper,
      @Nullable FixedCollection fixed) {
    Class<?> noted =
        kind != null
            ? kind.javaClass
            : wrapper != null ? wrapper.type() : fixed != null ? fixed.type() : null;
    return noted == null
        || valueType.rule == null
        || valueType.isInsideAdapter
        || valueType.javaClass.isAssignableFrom(noted);
  }

  /** What a wrapper wraps, where the Java type no longer admits the wrapper. */
  private Object unwrapped(LoadSite site, ValueType valueType, ColumnCell cell, Note inner) {
    Object backing = Objects.requireNonNull(values.read(site, valueType, cell, inner, null, null));
    if (!(backing instanceof Object[] items)) {
      return backing;
    }
    Object target = usual(site, valueType, cell, null, false);
    filler.fill(target, items, cell, site, false, false);
    return target;
  }

  /** The object itself, whose class extends the collection. {@link Allocator} has made it fit. */
  private Object self(LoadSite site, ColumnCell cell, @Nullable CollectionKind kind, Note note) {
    Object owner = Objects.requireNonNull(site.owner());
    if (kind != null && kind == CollectionKind.extendedBy(owner.getClass())) {
      prepare(values.form(site, cell, kind, note, owner), owner, cell);
    }
    return owner;
  }

  private Object collection(
      LoadSite site,
      ColumnCell cell,
      CollectionKind kind,
      Note note,
      @Nullable Object made,
      boolean isField) {
    CollectionForm form = values.form(site, cell, kind, note, made);
    boolean isCertain =
        isField
            && site.field.hasOneSource
            && site.owners != null
            && site.owners.type != null
            && site.owners.type.isCertain(site.field);
    // Keeping the saved order takes another class. The save has made sure that nothing is bound to
    // a constructor's table then, but anything may hold a live one.
    boolean mayServe =
        made != null
            && CollectionKind.of(made) == kind
            && (site.reuse == LoadSite.Reuse.LIVE
                || !(form.keepsSavedOrder || made instanceof OrderKeeper));
    if (made != null
        && mayServe
        && site.reuse != LoadSite.Reuse.NONE
        && form.admits(made, cell.size(), isCertain ? null : load.probe)
        && load.mayFill(made, site, isField)) {
      prepare(form, made, cell);
      return made;
    }
    if (kind == CollectionKind.PROPERTIES) {
      Object properties = new Properties();
      prepare(form, properties, cell);
      return properties;
    }
    return form.create(cell.size());
  }

  private void prepare(CollectionForm form, Object made, ColumnCell cell) {
    if (!form.isUsual()) {
      load.budget.charge(
          ENTRY_BYTES * (long) form.slotsFor(cell.size()), "the hash tables of the save");
    }
    form.prepare(made, cell.size());
  }

  private Object setFromMap(LoadSite site, ColumnCell cell, Note note, @Nullable Object made) {
    CollectionKind kind = CollectionKind.named(note.word);
    if (kind == null || !kind.isMap) {
      throw note.misplaced();
    }
    Object own =
        made == null || Wrapper.of(made) != Wrapper.SET_FROM_MAP
            ? null
            : load.probe.firstReferent(made);
    Object map = collection(site, cell, kind, note, own, false);
    return made != null && map == own
        ? made
        : Objects.requireNonNull(Wrapper.SET_FROM_MAP.wrap(map));
  }

  /** The collection for a cell without a note, as every cell is in a save of 0.1.0. */
  private Object usual(
      LoadSite site, ValueType valueType, ColumnCell cell, @Nullable Object made, boolean isField) {
    CollectionRule rule = valueType.rule;
    if (made != null && !(isField && site.field.isUnmodifiable)) {
      boolean isTrusted =
          isField
              && site.isTrusted()
              && CollectionRule.canRefill(made, site.field.isRefilled)
              && (made instanceof Map) == cell.isMap();
      boolean isUsual =
          !isTrusted
              && (rule == null
                  ? made.getClass() == (cell.isMap() ? LinkedHashMap.class : ArrayList.class)
                  : rule.isMade(made)
                      && Items.comparator(made) == null
                      && !(made instanceof BlockingQueue));
      isUsual = isUsual && ((isField && load.context.lacksNotes) || hasUsualForm(made, site, cell));
      if ((isTrusted || isUsual) && load.mayFill(made, site, isField)) {
        return sized(made, cell);
      } else if (isField
          && rule != null
          && rule.makesPlain()
          && (isTrusted || load.context.lacksNotes)) {
        // Savegraph 0.1.0 wrote no notes, and took these two from the constructor.
        CollectionKind kind = CollectionKind.of(made);
        if (cell.isMap()
            ? kind == CollectionKind.LINKED_HASH_MAP
            : kind == CollectionKind.LINKED_LIST && rule.resembles(kind)) {
          return CollectionForm.of(made, Objects.requireNonNull(kind), load.probe)
              .create(cell.size());
        }
      }
    }
    if (rule == null) {
      return cell.isMap() ? new LinkedHashMap<>() : new ArrayList<>(cell.size());
    }
    return sized(rule.create(cell.size()), cell);
  }

  /** Grows a table before it is filled, where growing would change the order of its keys. */
  private Object sized(Object collection, ColumnCell cell) {
    CollectionKind kind = CollectionKind.of(collection);
    if (kind != null && kind.isHashed() && !(collection instanceof OrderKeeper)) {
      new CollectionForm(kind).prepare(collection, cell.size());
    }
    return collection;
  }

  /** A live table may have grown since, and is filled all the same, as others may hold it. */
  private boolean hasUsualForm(Object made, LoadSite site, ColumnCell cell) {
    CollectionKind kind = CollectionKind.of(made);
    boolean hasForm =
        kind == CollectionKind.LINKED_HASH_MAP
            || (kind != null
                && kind.setting == CollectionKind.Setting.TABLE
                && site.reuse != LoadSite.Reuse.LIVE);
    return kind == null
        || !hasForm
        || site.reuse == LoadSite.Reuse.NONE
        || new CollectionForm(kind).admits(made, cell.size(), load.probe);
  }

  private Object wrapped(
      LoadSite site,
      ValueType valueType,
      ColumnCell cell,
      Wrapper wrapper,
      Note inner,
      @Nullable Object made) {
    Object own =
        made == null || Wrapper.of(made) != wrapper ? null : load.probe.firstReferent(made);
    // A failed load cannot refill what a live object only has an unmodifiable view of.
    boolean isOffered = !(site.reuse == LoadSite.Reuse.LIVE && wrapper.isUnmodifiable());
    Object backing = values.read(site, valueType, cell, inner, isOffered ? own : null, null);
    Object result = backing == own ? made : backing == null ? null : wrapper.wrap(backing);
    if (result == null) {
      throw new IllegalArgumentException(wrapper.word + " cannot wrap its value");
    }
    return result;
  }

  private Object fixed(
      LoadSite site,
      ColumnCell cell,
      FixedCollection fixed,
      Note note,
      @Nullable Object[] parts,
      @Nullable Object made) {
    if (fixed == FixedCollection.HEAP) {
      return FixedCollection.heap(parts, values.comparator(site, cell, note.note(0), made));
    } else if (made != null
        && FixedCollection.of(made) == fixed
        && Items.areSame(Items.parts(made), parts)) {
      return made;
    }
    Object built = fixed.build(parts);
    if (built != null) {
      return built;
    }
    Object substitute = new CollectionForm(fixed.substitute()).create(cell.size());
    filler.fill(substitute, parts, cell, site, false, false);
    return CollectionRule.seal(substitute);
  }

  /** Null if the map is gone or has other entries, so that only a copy can be loaded. */
  private @Nullable Object view(ColumnCell cell, View view, int number) {
    SharedValues.Group map = load.shared.group(number);
    if (map != null && load.shared.isView(cell, view, map)) {
      return view.of(values.valueOf(map, null));
    } else if (view == View.ENTRIES) {
      throw new IllegalArgumentException("the map whose entries it shows is no longer in the save");
    }
    return null;
  }

  private Object array(
      LoadSite site,
      ValueType valueType,
      ColumnCell cell,
      Note note,
      @Nullable ItemNotes items,
      @Nullable Object made,
      SharedValues.@Nullable Group group) {
    if (cell.isMap()) {
      throw note.misplaced();
    }
    Class<?> component =
        note.is(Note.ARRAY)
            ? load.bindings.types.classNames.classNamed(note.text(0))
            : valueType.javaClass.getComponentType();
    boolean fits =
        made != null
            && made.getClass().getComponentType() == component
            && Array.getLength(made) == cell.size();
    Object array =
        made != null && fits && load.mayChange(made, site)
            ? made
            : Array.newInstance(component, cell.size());
    if (group != null) {
      group.value = array;
    }
    @Nullable Object[] parts = parts(site, valueType, cell, items, made);
    for (int i = 0; i < parts.length; i++) {
      Object part = parts[i];
      if (array instanceof Object[] cells && (part == null || component.isInstance(part))) {
        cells[i] = part;
      } else if (part == null || !component.isPrimitive()) {
        throw cell.fault("has an item that does not fit its array of " + component.getTypeName());
      } else {
        Array.set(array, i, part);
      }
    }
    filler.setHolderOfAll(parts, array);
    return array;
  }

  /** The items, or the keys and values in turn. {@code made} is the constructor's collection. */
  @Nullable Object[] parts(
      LoadSite site,
      ValueType valueType,
      ColumnCell cell,
      @Nullable ItemNotes items,
      @Nullable Object made) {
    @Nullable Object[] parts = new Object[cell.partCount()];
    int stride = cell.isMap() ? 2 : 1;
    ConstructorItems own =
        made != null
                && !valueType.hasOnlyLeaves()
                && (site.reuse == LoadSite.Reuse.ALL || items != null)
            ? new ConstructorItems(made)
            : null;
    for (int side = 0; side < stride && parts.length > 0; side++) {
      ValueType part = valueType.part(side);
      if (part.kind == ValueType.Kind.LEAF) {
        readLeaves(part, cell, side, parts);
        continue;
      }
      for (int i = side; i < parts.length; i += stride) {
        Object counterpart = own == null ? null : own.at(i, side == 1 ? parts[i - 1] : null);
        parts[i] =
            values.readChecked(
                site, part, cell.part(i), items == null ? Note.PLAIN : items.at(i), counterpart);
      }
    }
    return parts;
  }

  private void readLeaves(ValueType part, ColumnCell cell, int side, @Nullable Object[] parts) {
    int size = cell.size();
    int stride = parts.length / size;
    @Nullable Object[] block =
        parts.length == size && size <= BlockPool.BLOCK
            ? parts
            : new Object[Math.min(size, BlockPool.BLOCK)];
    for (int done = 0; done < size; done += block.length) {
      int count = Math.min(block.length, size - done);
      part.optionalCodec().read(cell.parts(side), cell.start() + done, count, block, load.context);
      for (int i = 0; block != parts && i < count; i++) {
        parts[(done + i) * stride + side] = block[i];
      }
    }
  }
}
