package dev.savegraph.internal.reflect;

import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.codec.ReadContext;
import dev.savegraph.internal.codec.WriteContext;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An {@code any} in a field of an existing class. It refuses lists and maps inside the value that
 * would load as another class, or that another field shares.
 */
final class ExistingAnyCodec extends Codec {
  private final Codec any;
  private final ReflectedSchema bound;
  private final CollectionRule lists;
  private final CollectionRule maps;

  ExistingAnyCodec(Codec any, ReflectedSchema bound) {
    this.any = any;
    this.bound = bound;
    lists = CollectionRule.plain(new Type.Sequence(Type.Sequence.Kind.LIST, Type.Builtin.ANY));
    maps = CollectionRule.plain(new Type.Mapping(Type.Builtin.ANY, Type.Builtin.ANY));
  }

  @Override
  public void write(@Nullable Object[] values, int count, Column out, WriteContext context) {
    int first = out.rows();
    any.write(values, count, out, context);
    for (int i = 0; i < count; i++) {
      Object value = values[i];
      if (value != null && isValue(value, context)) {
        inspect(value, out, first + i, context);
      }
    }
  }

  @Override
  public void read(Column in, int from, int count, @Nullable Object[] values, ReadContext context) {
    any.read(in, from, count, values, context);
  }

  /** Whether this is a value that can change, or can hold one. */
  private boolean isValue(Object value, WriteContext context) {
    ClassModel model = context.bindings.modelOf(value);
    if (model == null || !model.isBox) {
      return false;
    }
    Type type = model.type.fields().get(0).declaredType();
    return type instanceof Type.Struct struct
        ? bound.isExclusive(struct.name())
        : value instanceof List
            || value instanceof Map
            || (value instanceof byte[] bytes && bytes.length > 0);
  }

  private void inspect(Object outermost, Column out, int row, WriteContext context) {
    AliasCheck aliases = AliasCheck.of(context);
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<@Nullable Object> work = new ArrayList<>();
    work.add(outermost);
    while (!work.isEmpty()) {
      Object value = work.remove(work.size() - 1);
      if (value == null || !isValue(value, context)) {
        continue;
      }
      aliases.add(new Object[] {value}, out, row, null);
      CollectionRule rule = value instanceof List ? lists : value instanceof Map ? maps : null;
      if (rule == null || !seen.add(value)) {
        continue;
      }
      if (!rule.standsFor(value) && !(aliases.areCopied && rule.isCopiable(value))) {
        throw new CellFault(
            out,
            row,
            "holds a "
                + value.getClass().getName()
                + ", but `any` loads only plain lists and maps; give it a field of its own type"
                + (rule.isCopiable(value) ? ", or mark the field `@copied` to load one" : ""));
      } else if (value instanceof Map<?, ?> map) {
        work.addAll(map.keySet());
        work.addAll(map.values());
      } else {
        work.addAll((List<?>) value);
      }
    }
  }
}
