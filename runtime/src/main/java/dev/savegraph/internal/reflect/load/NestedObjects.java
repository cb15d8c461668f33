package dev.savegraph.internal.reflect.load;

import dev.savegraph.internal.column.ColumnCell;
import dev.savegraph.internal.reflect.bind.ExistingClass;
import dev.savegraph.internal.reflect.bind.Instantiator;
import dev.savegraph.internal.reflect.field.JavaField;
import dev.savegraph.internal.reflect.field.ValueType;
import java.util.BitSet;
import java.util.List;

/** Which objects of a load the constructor of another may make, so that they wait for it. */
final class NestedObjects {
  private NestedObjects() {}

  /** Whether the constructor of a class may make objects that a load must keep. */
  static boolean mayMakeObjects(ReflectiveLoad load, ExistingClass type) {
    boolean may = false;
    for (JavaField field : type.fields) {
      may |= field.valueType.kind != ValueType.Kind.LEAF || field.valueType.holdsObject();
    }
    boolean isKept = load.shared.needsConstructors || !type.unsaved.isEmpty();
    for (JavaField field : type.fields) {
      isKept |= (field.isFinal() || field.isRefilled) && !Instantiator.isPassed(field);
    }
    return may && isKept;
  }

  /** The objects that are in a field which a constructor may have filled. */
  static BitSet awaited(ReflectiveLoad load) {
    BitSet awaited = new BitSet();
    for (LoadedClass owners : load.classes) {
      ExistingClass type = owners.type;
      for (JavaField field : type == null ? List.<JavaField>of() : type.fields) {
        boolean isBound =
            load.shared.needsConstructors || (type != null && !type.unsaved.isEmpty());
        boolean isDirect =
            field.valueType.holdsObject() && (isBound || field.isFinal() || field.isRefilled);
        if (isDirect || (isBound && hasObjectItems(field))) {
          LoadedClass.Level level = owners.levelOf(field);
          for (int id = owners.firstId; id < owners.endId; id++) {
            mark(
                new ColumnCell(load.graph, level.columns[field.position], id - level.firstId),
                awaited);
          }
        }
      }
      for (int id = owners.firstId; type != null && id < owners.endId; id++) {
        mark(owners.held(id), awaited);
      }
    }
    return awaited;
  }

  static boolean hasObjectItems(JavaField field) {
    return (field.valueType.kind == ValueType.Kind.ARRAY
            || field.valueType.kind == ValueType.Kind.COLLECTION)
        && !field.valueType.parts.isEmpty()
        && field.valueType.part(0).holdsObject();
  }

  private static void mark(ColumnCell cell, BitSet ids) {
    ids.set(cell.id);
    for (int i = 0; cell.id == 0 && i < cell.partCount(); i++) {
      ids.set(cell.part(i).id);
    }
  }
}
