package dev.savegraph.tools.internal.json;

import dev.savegraph.internal.convert.FieldDefaults;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Field;
import dev.savegraph.type.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** All fields of a class or struct, by any name that JSON may give them. */
final class JsonFields {
  private final String typeName;
  private final List<Field> all = new ArrayList<>();
  private final Map<String, Integer> positions = new HashMap<>();
  private final BitSet withoutDefault = new BitSet();

  JsonFields(Schema schema, Composite type) {
    typeName = type.name();
    for (Composite level : TypeParts.levels(schema, type)) {
      for (Field field : level.fields()) {
        int position = all.size();
        all.add(field);
        positions.put(field.name(), position);
        field.formerNames().forEach(former -> positions.putIfAbsent(former, position));
        withoutDefault.set(position, FieldDefaults.of(field, schema) == null);
      }
    }
  }

  /** The field that the current token names, whose position it adds to {@code given}. */
  Field take(JsonInput in, boolean isSide, BitSet given) throws IOException {
    Integer position = positions.get(in.text());
    if (position == null || all.get(position).isSide() != isSide) {
      throw in.unknown(
          typeName + (isSide ? " has no side field" : " has no field"),
          all.stream().filter(field -> field.isSide() == isSide).map(Field::name).toList());
    } else if (given.get(position)) {
      throw in.repeated();
    }
    given.set(position);
    return all.get(position);
  }

  /** Refuses the JSON object at {@code place} if it lacks a field that has no default. */
  void requireAll(BitSet given, JsonInput in, long place) throws InvalidJsonException {
    for (int i = withoutDefault.nextSetBit(0); i >= 0; i = withoutDefault.nextSetBit(i + 1)) {
      if (!given.get(i)) {
        throw in.error(
            place, typeName + "." + all.get(i).name() + " is missing, and has no default");
      }
    }
  }
}
