package dev.savegraph.internal.reflect.load;

import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.FieldsCodec;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnCell;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.reflect.bind.CustomSerialization;
import dev.savegraph.internal.reflect.bind.ExistingClass;
import dev.savegraph.internal.reflect.field.CollectionRule;
import dev.savegraph.internal.reflect.field.JavaField;
import dev.savegraph.internal.reflect.field.ReflectedFieldsCodec;
import dev.savegraph.internal.reflect.field.ValueCodec;
import dev.savegraph.internal.reflect.field.ValueType;
import dev.savegraph.internal.reflect.jdk.CollectionKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The objects of exactly one class in a load, with their side fields. */
final class LoadedClass {
  /** The columns that one class of the lineage declares. */
  final class Level {
    final FieldsCodec codec;
    final Column[] columns;

    /** The ID of the object in row 0. */
    final int firstId;

    /** Whether it stands only for the fields that add-ons have added to an existing class. */
    boolean isAdded;

    private final boolean[] isUnused;

    private Level(FieldsCodec codec, Column[] columns, ClassRange range) {
      this.codec = codec;
      this.columns = columns;
      firstId = range.firstId();
      isUnused = new boolean[columns.length];
      for (int i = 0; i < columns.length; i++) {
        isUnused[i] = codec.type.fields().get(i).isSide() && load.isEmpty(columns[i]);
      }
    }

    /** Null for a generated class. */
    @Nullable ReflectedFieldsCodec existing() {
      return codec instanceof ReflectedFieldsCodec own ? own : null;
    }

    /** The index in the pool of a side field's text; 0 if it is null or there is no such field. */
    int textIndex(int side, int id) {
      return isEmpty(side) ? 0 : ((VectorColumn) columns[side]).ints()[id - firstId];
    }

    /** Whether a side field is known to be empty in all rows, or does not exist. */
    boolean isEmpty(int side) {
      return side < 0 || isUnused[side];
    }

    /**
     * Whether some rows of a field are no more than their plain values, and replace what is there.
     */
    boolean isPlain(JavaField field, int from, int count) {
      ValueType valueType = field.valueType;
      CollectionRule rule = valueType.rule;
      boolean isPlainType =
          valueType.isPrimitiveArray()
              || (rule != null
                  && rule.makesPlain()
                  && valueType.hasOnlyLeaves()
                  && !field.isUnmodifiable);
      if (!isPlainType) {
        return false;
      }
      int first = firstId + from;
      int side = ((ReflectedFieldsCodec) codec).notesOf(field.position);
      for (int id = first; !isEmpty(side) && id < first + count; id++) {
        if (textIndex(side, id) != 0) {
          return false;
        }
      }
      int unlike = load.live.isEmpty() && load.bound.isEmpty() ? 1 : count;
      for (int id = first; id < first + unlike; id++) {
        if (reuse(field, id) != LoadSite.Reuse.NONE) {
          return false;
        }
      }
      return rule == null
          || !load.context.lacksNotes
          || !isTakenOver(site(field.position, from).current());
    }

    /** Whether a save without notes gives a plain value the kind of this, from a constructor. */
    private boolean isTakenOver(@Nullable Object made) {
      CollectionKind kind = made == null ? null : CollectionKind.of(made);
      return kind == CollectionKind.LINKED_LIST
          || (kind == CollectionKind.LINKED_HASH_MAP
              && made instanceof LinkedHashMap<?, ?> map
              && load.probe.isAccessOrdered(map));
    }

    /** A field that a {@link ValueCodec} reads. */
    LoadSite site(int field, int row) {
      ReflectedFieldsCodec own = (ReflectedFieldsCodec) codec;
      JavaField member = ((ValueCodec) Objects.requireNonNull(own.codec(field))).field;
      LoadSite site = new LoadSite(member, columns[field], row);
      site.owners = LoadedClass.this;
      site.ownerId = firstId + row;
      site.note = load.note(textIndex(own.notesOf(field), site.ownerId), site);
      site.reuse = reuse(member, site.ownerId);
      return site;
    }
  }

  final ReflectiveLoad load;
  final ClassRange range;
  final ClassModel model;

  /** Null if neither the class nor a base is an existing one. */
  final @Nullable ExistingClass type;

  /** The topmost first. */
  final List<Level> levels = new ArrayList<>();

  /** The level with the side fields of the object as a whole. */
  final @Nullable Level top;

  final int firstId;

  /** One past the last ID. */
  final int endId;

  LoadedClass(ReflectiveLoad load, ClassRange range, ClassModel model) {
    this.load = load;
    this.range = range;
    this.model = model;
    firstId = range.firstId();
    endId = firstId + range.ownCount();
    Level topmost = null;
    int depth = model.levels.length;
    for (ClassRange level = range; level != null; level = level.base()) {
      FieldsCodec whole = model.levels[--depth];
      boolean isExisting = whole.withoutAddOns() instanceof ReflectedFieldsCodec;
      levels.add(
          0,
          isExisting
              ? new Level(whole.withoutAddOns(), whole.withoutAddOns(level.columns()), level)
              : new Level(whole, level.columns(), level));
      topmost = isExisting ? levels.get(0) : topmost;
      if (isExisting && whole.withoutAddOns() != whole && !model.isConstructed) {
        levels.add(0, new Level(whole, level.columns(), level));
        levels.get(0).isAdded = true;
      }
    }
    top = topmost;
    type = top == null ? null : load.bindings.existing(model);
  }

  private ReflectedFieldsCodec topCodec() {
    return (ReflectedFieldsCodec) Objects.requireNonNull(top).codec;
  }

  LoadSite.Reuse reuse(JavaField field, int id) {
    if (model.isConstructed || field.isData()) {
      return LoadSite.Reuse.NONE;
    } else if (load.live.get(id)) {
      return field.isFilledWhenLive() ? LoadSite.Reuse.LIVE : LoadSite.Reuse.NONE;
    } else if (field.isReplaced) {
      return LoadSite.Reuse.NONE;
    } else if (load.isBound(id)) {
      return LoadSite.Reuse.ALL;
    }
    return field.isFinal() || field.isRefilled ? LoadSite.Reuse.FIELD : LoadSite.Reuse.NONE;
  }

  /** Whether no object is a constant, lacks a field, or has written anything itself. */
  boolean hasOnlyFields() {
    return top == null
        || (top.isEmpty(topCodec().constant)
            && top.isEmpty(topCodec().absent)
            && serialization() == null);
  }

  /** The name under which an object was saved; null if it is no constant. */
  @Nullable String constantName(int id) {
    int index = top == null ? 0 : top.textIndex(topCodec().constant, id);
    return index == 0 ? null : load.graph.strings()[index];
  }

  /** The index in the pool of the list of fields that the object's save lacked; 0 if none. */
  int absentIndex(int id) {
    return top == null ? 0 : top.textIndex(topCodec().absent, id);
  }

  /** The objects that an object's notes name. */
  ColumnCell held(int id) {
    Level level = Objects.requireNonNull(top);
    return new ColumnCell(load.graph, level.columns[topCodec().held], id - level.firstId);
  }

  /** The ID of one of those, or 0 if it is no longer there. */
  int heldId(int id, int position) {
    ColumnCell all = held(id);
    ColumnCell one = position >= 0 && position < all.size() ? all.part(position) : null;
    return one == null || one.id == 0 || load.classOf(one.id).model.isBox ? 0 : one.id;
  }

  /** What an object has written itself; null if its class does no such thing. */
  @Nullable LoadSite data(int id) {
    return top == null || serialization() == null
        ? null
        : top.site(topCodec().data, id - top.firstId);
  }

  @Nullable CustomSerialization serialization() {
    return type == null ? null : type.serialization(type.javaClass);
  }

  /** Refuses objects that wrote themselves, if only other classes of their hierarchy still do. */
  void refuseUnreadData() {
    if (top == null || top.isEmpty(topCodec().data) || serialization() != null) {
      return;
    }
    for (int id = firstId; id < endId; id++) {
      if (new ColumnCell(load.graph, top.columns[topCodec().data], id - top.firstId).size() > 0) {
        throw load.failure(id, Note.UNREAD_DATA, null);
      }
    }
  }

  /** Whether an object was saved as a replacement, and so has nothing of its own to load. */
  boolean isReplaced(int id) {
    CustomSerialization custom = serialization();
    if (custom == null || top == null) {
      return false;
    }
    ColumnCell data = new ColumnCell(load.graph, top.columns[topCodec().data], id - top.firstId);
    return data.size() > 0 && custom.isReplacedBy(String.valueOf(data.part(0).text()));
  }

  /** Whether an object is a library's hash table that must load as one in the saved order. */
  boolean keepsSavedOrder(int id) {
    if (type == null || top == null || type.hashTables() == null) {
      return false;
    }
    ColumnCell data = new ColumnCell(load.graph, top.columns[topCodec().data], id - top.firstId);
    return data.size() == 2 && CustomSerialization.SAVED_ORDER.equals(data.part(2).text());
  }

  /** The level that declares a saved field. */
  Level levelOf(JavaField field) {
    for (Level level : levels) {
      ReflectedFieldsCodec own = level.existing();
      if (own != null
          && field.position < own.members.size()
          && own.members.field(field.position) == field) {
        return level;
      }
    }
    throw new IllegalArgumentException(field.name);
  }
}
