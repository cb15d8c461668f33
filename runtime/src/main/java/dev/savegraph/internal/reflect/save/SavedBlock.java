package dev.savegraph.internal.reflect.save;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.reflect.bind.CustomSerialization;
import dev.savegraph.internal.reflect.bind.ExistingClass;
import dev.savegraph.internal.reflect.bind.Instantiator;
import dev.savegraph.internal.reflect.field.JavaField;
import dev.savegraph.internal.reflect.field.ReflectedFieldsCodec;
import dev.savegraph.internal.text.Quoting;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The side fields of a block of objects as a whole, which are known once all their fields are read.
 */
final class SavedBlock {
  final ExistingClass type;

  /** For each object, whether it is saved by a name. Null if none is. */
  private boolean @Nullable [] isNamed;

  private final ReflectiveSave save;
  private final ReflectedFieldsCodec top;
  private final Column[] columns;
  private final @Nullable Object[] objects;
  private final int count;
  private final Map<Integer, List<Object>> held = new HashMap<>();
  private final Map<Integer, Map<Field, @Nullable Object>> snapshots = new HashMap<>();

  /** Writes all but the held objects. The columns are those of the topmost existing class. */
  SavedBlock(
      ReflectiveSave save,
      ExistingClass type,
      ReflectedFieldsCodec top,
      Column[] columns,
      @Nullable Object[] objects,
      int count) {
    this.save = save;
    this.type = type;
    this.top = top;
    // The caller may use its array again, and the owner of a value is asked for until the end.
    this.objects = Arrays.copyOf(objects, count);
    this.count = count;
    this.columns = columns;
    VectorColumn names = (VectorColumn) columns[top.constant];
    int first = names.rows() - count;
    boolean mayBeNamed = save.statics.readFor(type);
    for (int i = 0; mayBeNamed && i < count; i++) {
      String name = save.statics.nameOfObject(Objects.requireNonNull(objects[i]), type);
      if (name != null) {
        isNamed = isNamed == null ? new boolean[count] : isNamed;
        isNamed[i] = true;
        names.ints()[first + i] = save.context.internString(name);
      }
    }
  }

  @Nullable Object object(int index) {
    return objects[index];
  }

  boolean isNamed(int index) {
    return isNamed != null && isNamed[index];
  }

  /** Runs the objects' own serialization, which may change their fields before those are read. */
  @Nullable Object[] ownData() {
    @Nullable Object[] data = new Object[count];
    for (int i = 0; i < count; i++) {
      Object object = Objects.requireNonNull(objects[i]);
      CustomSerialization custom =
          isNamed(i) && type.isFixed ? null : type.serialization(object.getClass());
      data[i] = custom == null ? new LinkedHashMap<>() : write(custom, object, i);
    }
    return data;
  }

  private Map<String, @Nullable Object> write(
      CustomSerialization custom, Object object, int index) {
    Map<Field, @Nullable Object> snapshot = new HashMap<>();
    Map<String, @Nullable Object> data;
    try {
      data = custom.write(object, !isNamed(index) && !save.replacements.contains(object), snapshot);
    } catch (IOException | RuntimeException e) {
      throw save.refusal(object, "could not write itself: " + Quoting.line(e.toString()), e);
    }
    Object replacement = data.get(CustomSerialization.REPLACEMENT);
    if (replacement != null && replacement.getClass() == object.getClass()) {
      save.replacements.add(replacement);
    } else if (custom.adapter == null
        && custom.replaces()
        && !isNamed(index)
        && !data.containsKey(CustomSerialization.REPLACEMENT)
        && !save.types.savesAllFields(object.getClass())) {
      throw save.refusal(
          object,
          "is not replaced by its `writeReplace`, so the schema must list all its fields",
          null);
    }
    if (save.order.mustReplace(object, type, isNamed(index))) {
      data.put(CustomSerialization.SAVED_ORDER, true);
    }
    if (!snapshot.isEmpty()) {
      snapshots.put(index, snapshot);
    }
    return data;
  }

  /** Corrects a block of one field's values by what the objects are and have written. */
  void adjust(JavaField field, Object array, int firstRow) {
    if (isNamed == null && snapshots.isEmpty()) {
      return;
    }
    for (Map.Entry<Integer, Map<Field, @Nullable Object>> snapshot : snapshots.entrySet()) {
      Object value = snapshot.getValue().get(field.field);
      if (array instanceof Object[] cells) {
        cells[snapshot.getKey()] =
            snapshot.getValue().getOrDefault(field.field, cells[snapshot.getKey()]);
      } else if (value != null) {
        PrimitiveArrays.set(array, firstRow + snapshot.getKey(), value);
      }
    }
    // A load never reads these, so they need not be what a save can hold.
    for (int i = 0; isNamed != null && type.isFixed && i < count; i++) {
      if (isNamed[i] && field.valueType.isOptional && !Instantiator.isPassed(field)) {
        ((Object[]) array)[i] = null;
      }
    }
  }

  /** Keeps an object in the save for the notes of another, and returns its position there. */
  int hold(int index, Object object) {
    List<Object> list = held.get(index);
    if (list == null) {
      list = new ArrayList<>();
      held.put(index, list);
    }
    if (list.isEmpty() || list.get(list.size() - 1) != object) {
      list.add(object);
    }
    return list.size() - 1;
  }

  void writeHeld() {
    if (held.isEmpty()) {
      FieldsWriter.addEmptyRows(columns[top.held], count);
      return;
    }
    Object[] lists = new Object[count];
    for (int i = 0; i < count; i++) {
      lists[i] = held.getOrDefault(i, List.of());
    }
    Objects.requireNonNull(top.codec(top.held))
        .write(lists, count, columns[top.held], save.context);
  }
}
