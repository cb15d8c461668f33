package dev.savegraph.internal.reflect.load;

import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnCell;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.reflect.bind.ReflectedSchema;
import dev.savegraph.internal.reflect.field.ReflectedFieldsCodec;
import dev.savegraph.internal.reflect.field.ValueCodec;
import dev.savegraph.internal.reflect.field.ValueType;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which fields of a load refer to objects and boxes that do not exist from its start. */
final class LateReferences {
  private final ReflectiveLoad load;

  /** The boxes of lists and maps in fields of existing classes, which are read with their notes. */
  private final BitSet readByField = new BitSet();

  private final Set<LoadedClass> inPlace = new HashSet<>();
  private final IdentityHashMap<Column, Boolean> waits = new IdentityHashMap<>();
  private final IdentityHashMap<Type, Boolean> settled = new IdentityHashMap<>();
  private final Map<Integer, Set<String>> names = new HashMap<>();

  /** Makes the boxes and records that refer to no object at once. */
  LateReferences(ReflectiveLoad load) {
    this.load = load;
    for (LoadedClass owners : load.classes) {
      LoadedClass.Level level = owners.levels.get(owners.levels.size() - 1);
      for (int field = 0; level.existing() != null && field < level.columns.length; field++) {
        if (level.codec.codec(field) instanceof ValueCodec codec) {
          claimBoxes(codec.field.valueType, level.columns[field]);
        }
      }
      if (owners.model.isConstructed
          && owners.serialization() == null
          && isSelfContained(owners, level)) {
        inPlace.add(owners);
        makeAll(owners, level);
      }
    }
  }

  private boolean isSelfContained(LoadedClass owners, LoadedClass.Level level) {
    List<VectorColumn> vectors = new ArrayList<>();
    for (int field = 0; field < level.columns.length; field++) {
      level.columns[field].collect(Element.ID, vectors);
      if (load.shared.sites.containsKey(level.columns[field])) {
        return false;
      }
    }
    boolean isSuch = true;
    for (VectorColumn vector : vectors) {
      isSuch &= vector.rows() == 0;
    }
    for (int id = owners.firstId; owners.type != null && id < owners.endId; id++) {
      isSuch &= owners.constantName(id) == null;
    }
    return isSuch;
  }

  private void makeAll(LoadedClass owners, LoadedClass.Level level) {
    for (int id = owners.firstId; id < owners.endId; id += BlockPool.BLOCK) {
      int count = Math.min(BlockPool.BLOCK, owners.endId - id);
      @Nullable Object[] block = load.context.scratch.borrow(count);
      load(level, null, id, count, block);
      load.context.objects.write(id, count, block);
      load.context.scratch.release(1);
    }
  }

  /** Loads the fields that one class declares into a block of objects. */
  void load(
      LoadedClass.Level level,
      boolean @Nullable [] wanted,
      int id,
      int count,
      @Nullable Object[] block) {
    ReflectedFieldsCodec own = level.existing();
    if (level.isAdded) {
      level.codec.readAddOns(level.columns, id - level.firstId, count, block, load.context);
    } else if (own == null) {
      level.codec.read(level.columns, id - level.firstId, count, block, load.context);
    } else {
      FieldsReader.read(
          own, wanted, level, level.columns, id - level.firstId, count, block, load.context);
    }
  }

  private void claimBoxes(ValueType valueType, Column outer) {
    Column column =
        outer instanceof TableColumn table && table.layout().type() instanceof Type.Maybe
            ? table.items()
            : outer;
    if (valueType.kind == ValueType.Kind.ANY) {
      for (int row = 0; row < column.rows(); row++) {
        claimBoxes(new ColumnCell(load.graph, column, row));
      }
    } else if (valueType.kind == ValueType.Kind.EXTERN) {
      claimBoxes(valueType.part(0), column);
    } else {
      for (int i = 0; i < valueType.parts.size(); i++) {
        claimBoxes(
            valueType.part(i),
            i == 0 ? ((TableColumn) column).items() : ((TableColumn) column).values());
      }
    }
  }

  private void claimBoxes(ColumnCell cell) {
    if (cell.isContainer()) {
      readByField.set(cell.id);
      for (int i = 0; i < cell.partCount(); i++) {
        claimBoxes(cell.part(i));
      }
    }
  }

  boolean isReadByField(int id) {
    return readByField.get(id);
  }

  /** Whether all of this class's boxes or records have been made. */
  boolean isInPlace(LoadedClass owners) {
    return inPlace.contains(owners);
  }

  /** Whether a value of this type is made by code that may look into the objects that it holds. */
  boolean isSettled(Type type) {
    Boolean known = settled.get(type);
    if (known == null) {
      ReflectedSchema types = load.bindings.types;
      known = false;
      for (Type part : TypeParts.all(types.schema(), type)) {
        known |=
            TypeParts.holdsObjects(types.schema(), part)
                && (part instanceof Type.Extern extern
                    ? Objects.requireNonNull(load.bindings.externs.adapter(extern)).isBuilt()
                    : part instanceof Type.Struct struct
                        ? types.isExisting(struct.name())
                        : part == Type.Builtin.ANY && load.bindings.externs.isAnyBuilt());
      }
      settled.put(type, known);
    }
    return known;
  }

  /** Whether some object must wait with this field. */
  boolean mayWait(LoadedClass.Level level, int field) {
    Column column = level.columns[field];
    Boolean known = waits.get(column);
    if (known == null) {
      known = isSettled(level.codec.type.fields().get(field).declaredType());
      if (!known && !load.unmade.isEmpty()) {
        List<Integer> needed = new ArrayList<>();
        collect(column, 0, column.rows(), needed);
        known = !needed.isEmpty() || hasNotes(level, field);
      }
      waits.put(column, known);
    }
    return known;
  }

  private static boolean hasNotes(LoadedClass.Level level, int field) {
    int side = level.codec instanceof ReflectedFieldsCodec own ? own.notesOf(field) : -1;
    return !level.isEmpty(side);
  }

  /** The unmade objects and boxes that one field of an object refers to, or its note does. */
  List<Integer> neededBy(LoadedClass owners, LoadedClass.Level level, int field, int id) {
    List<Integer> needed = new ArrayList<>(0);
    int row = id - level.firstId;
    collect(level.columns[field], row, row + 1, needed);
    if (level.codec instanceof ReflectedFieldsCodec own && own.codec(field) instanceof ValueCodec) {
      LoadSite site = level.site(field, row);
      try {
        collectHeld(site.note, owners, id, needed);
      } catch (IllegalArgumentException e) {
        throw ValueReader.misfit(site, e);
      }
    }
    return needed;
  }

  private void collectHeld(Note note, LoadedClass owners, int id, List<Integer> needed) {
    int held = note.is(Note.OBJECT) ? owners.heldId(id, note.number(0)) : 0;
    if (load.unmade.get(held)) {
      needed.add(held);
    }
    for (Note part : note.parts()) {
      collectHeld(part, owners, id, needed);
    }
  }

  private void collect(Column column, int from, int to, List<Integer> needed) {
    if (column instanceof TableColumn table) {
      boolean hasEnds = table.layout().hasEnds();
      for (int i = hasEnds ? 1 : 0; from < to && i < table.children().length; i++) {
        collect(
            table.children()[i],
            hasEnds ? table.start(from) : from,
            hasEnds ? table.start(to) : to,
            needed);
      }
    } else if (column instanceof VectorColumn vector && vector.element() == Element.ID) {
      int[] ids = vector.ints();
      for (int row = from; row < to; row++) {
        if (load.unmade.get(ids[row])) {
          needed.add(ids[row]);
        } else if (readByField.get(ids[row])) {
          ColumnCell box = new ColumnCell(load.graph, vector, row);
          collect(box.column, box.row, box.row + 1, needed);
        }
      }
    }
  }

  /** The words of a string in the pool. */
  Set<String> namesIn(int index) {
    if (!names.containsKey(index)) {
      names.put(index, new HashSet<>(Arrays.asList(load.graph.strings()[index].split(" ", -1))));
    }
    return names.get(index);
  }
}
