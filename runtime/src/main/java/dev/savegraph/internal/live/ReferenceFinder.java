package dev.savegraph.internal.live;

import dev.savegraph.internal.codec.BlockPool;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.codec.FieldsCodec;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.type.Type;
import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the targets of the plain references in live values, through their collections, structs and
 * externs. It takes many values of one type at a time, and passes over whatever is invalid.
 */
abstract class ReferenceFinder {
  private static final Type ANY_LIST = new Type.Sequence(Type.Sequence.Kind.LIST, Type.Builtin.ANY);

  final ClassModels bindings;

  /** Values that may hold themselves: what an {@code any} holds, and those of extern types. */
  private final ArrayDeque<Map.Entry<Type, Object>> postponed = new ArrayDeque<>();

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

  ReferenceFinder(ClassModels bindings) {
    this.bindings = bindings;
  }

  /** Takes the targets between two positions, of which any may be null. */
  abstract void meet(@Nullable Object[] targets, int from, int to);

  final void visitFields(FieldCopy copy) {
    for (int field = 0; field < copy.arrays.length; field++) {
      if (holdsObjects(copy.level.layout.children().get(field).layout())) {
        Type type = copy.level.type.fields().get(field).declaredType();
        if (type instanceof Type.Sequence || type instanceof Type.Mapping) {
          visitItems(type, copy.items(field));
        } else {
          visit(type, (Object[]) copy.arrays[field], copy.objects.length);
        }
      }
    }
  }

  final void visitPostponed() {
    for (var value = postponed.poll(); value != null; value = postponed.poll()) {
      visit(value.getKey(), new Object[] {value.getValue()}, 1);
    }
  }

  final void visit(Type type, @Nullable Object[] values, int count) {
    if (type instanceof Type.Reference reference) {
      if (reference.kind() == Type.Reference.Kind.STRONG) {
        meet(values, 0, count);
      }
    } else if (type instanceof Type.Maybe maybe) {
      visit(maybe.value(), values, count);
    } else if (type instanceof Type.Sequence || type instanceof Type.Mapping) {
      visitItems(type, new FlatItems(values, count));
    } else if (type instanceof Type.Struct struct) {
      visitStructs(bindings.fields(bindings.schema().structDef(struct.name())), values, count);
    } else if (type instanceof Type.Extern extern) {
      for (int i = 0; i < count; i++) {
        visitExtern(extern, values[i]);
      }
    } else if (type == Type.Builtin.ANY) {
      for (int i = 0; i < count; i++) {
        visitAny(values, i);
      }
    }
  }

  private void visitItems(Type collection, FlatItems items) {
    if (collection instanceof Type.Mapping map) {
      visit(map.key(), items.keys, items.count);
      visit(map.value(), items.values, Math.min(items.count, items.values.length));
    } else {
      visit(((Type.Sequence) collection).item(), items.keys, items.count);
    }
  }

  private void visitStructs(FieldsCodec fields, @Nullable Object[] values, int count) {
    for (int next = 0; next < count && holdsObjects(fields.layout); ) {
      Object[] structs = new Object[Math.min(count - next, BlockPool.BLOCK)];
      int found = 0;
      for (int end = next + structs.length; next < end; next++) {
        Object value = values[next];
        if (value != null) {
          structs[found++] = value;
        }
      }
      if (found > 0) {
        visitFields(new FieldCopy(fields, Arrays.copyOf(structs, found)));
      }
    }
  }

  private void visitExtern(Type.Extern extern, @Nullable Object value) {
    Object stored =
        value != null && seen.add(value) ? bindings.codecs().toStored(extern, value) : null;
    if (stored != null) {
      postponed.add(new AbstractMap.SimpleEntry<>(extern.storedAs(), stored));
    }
  }

  private void visitAny(@Nullable Object[] values, int position) {
    Object value = values[position];
    if (value == null) {
      return;
    }
    ClassModel model = bindings.modelOf(value);
    if (model == null) {
      // In an existing class, an any also holds sets, queues and arrays.
      if ((value instanceof Collection || value instanceof Object[]) && seen.add(value)) {
        postponed.add(new AbstractMap.SimpleEntry<>(ANY_LIST, value));
      }
    } else if (!model.isBox) {
      meet(values, position, position + 1);
    } else if (holdsObjects(model.levels[0].layout) && seen.add(value)) {
      postponed.add(
          new AbstractMap.SimpleEntry<>(model.type.fields().get(0).declaredType(), value));
    }
  }

  private static boolean holdsObjects(Layout layout) {
    if (layout instanceof Layout.Table table) {
      for (Layout.Child child : table.children()) {
        if (holdsObjects(child.layout())) {
          return true;
        }
      }
      return false;
    }
    return ReferenceRules.isStrong(layout.type());
  }
}
