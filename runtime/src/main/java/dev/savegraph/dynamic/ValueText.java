package dev.savegraph.dynamic;

import dev.savegraph.binding.Description;
import dev.savegraph.internal.shape.FieldSlot;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.type.Type;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Values as short text, which follows no reference and opens no collection. */
final class ValueText {
  private static final int MAX_FIELDS = 16;

  private ValueText() {}

  static String withFields(DynamicFields holder) {
    Description text = new Description(holder.typeName());
    List<String> names = holder.fieldNames();
    for (String name : names.subList(0, Math.min(MAX_FIELDS, names.size()))) {
      FieldSlot slot = holder.shape.slot(name);
      Object value = holder.read(slot);
      Type type = slot.type();
      // Only its type bounds how deep a struct is: one in an any may hold the next.
      if (value instanceof DynamicStruct && type instanceof Type.Struct) {
        text.addWhole(name, value);
      } else if (ValueCoercion.shapeOf(value) != null) {
        text.addWhole(name, of(value));
      } else {
        text.add(name, value);
      }
    }
    return (names.size() > MAX_FIELDS ? text.omit(names.size() - MAX_FIELDS) : text).toString();
  }

  static String of(@Nullable Object value) {
    if (value instanceof DynamicObject object && !(value instanceof OutsideObject)) {
      Object key = object.key();
      return key instanceof Long || key instanceof String
          ? object.typeName() + " " + Quoting.value(key)
          : "a " + object.typeName();
    } else if (value instanceof DynamicStruct struct) {
      return "a " + struct.typeName();
    } else if (value instanceof Character) {
      return Quoting.value(value.toString());
    } else if (value instanceof String
        || value instanceof Number
        || value instanceof Boolean
        || value instanceof DynamicLink
        || value instanceof OutsideObject
        || value instanceof DynamicConstant) {
      return Quoting.value(value);
    } else if (value instanceof Map || value instanceof Collection) {
      return value instanceof Map ? "a map" : value instanceof Set ? "a set" : "a list";
    }
    return value == null ? "null" : "a " + value.getClass().getTypeName();
  }
}
