package dev.savegraph.tools.internal.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.DynamicStruct;
import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.convert.ConversionRule;
import dev.savegraph.internal.keys.HashCollisions;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Field;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON values as those of the untyped graph. Each method starts at a value's first token and
 * ends at its last. The graph would refuse a misfit too, but it knows no line and column.
 */
final class JsonValueReader {
  private final HashCollisions collisions = new HashCollisions();
  private final JsonInput in;
  private final DynamicGraph graph;
  private final Schema schema;
  private final JsonReferenceReader references;
  private final Map<String, JsonFields> fieldsByType = new HashMap<>();
  private int boxDepth;

  private interface Setter {
    void set(String field, @Nullable Object value);
  }

  JsonValueReader(JsonInput in, DynamicGraph graph, JsonObjectTable objects) {
    this.in = in;
    this.graph = graph;
    schema = graph.schema();
    references = new JsonReferenceReader(in, graph, objects);
  }

  void readObject(JsonObjectTable.Entry entry) throws IOException {
    readFields(entry.type, entry.object::set);
  }

  void readRoots() throws IOException {
    readMap((Type.Mapping) Layouts.ROOTS)
        .forEach((name, value) -> graph.roots().put((String) name, value));
  }

  private void readFields(Composite type, Setter setter) throws IOException {
    if (in.token() != JsonToken.START_OBJECT) {
      throw in.expected("an object with the fields of " + type.name());
    }
    long start = in.place();
    JsonFields fields = fieldsByType.get(type.name());
    if (fields == null) {
      fields = new JsonFields(schema, type);
      fieldsByType.put(type.name(), fields);
    }
    BitSet given = new BitSet();
    for (String name = in.nextName(); name != null; name = in.nextName()) {
      boolean isClass = type instanceof ClassDef;
      if (isClass && (name.equals(JsonNotation.ID) || name.equals(JsonNotation.CLASS))) {
        in.skipValue();
      } else if (isClass && name.equals(JsonNotation.SIDE)) {
        in.next();
        in.expect(JsonToken.START_OBJECT, "an object of side fields");
        while (in.nextName() != null) {
          readField(fields.take(in, /* isSide= */ true, given), setter);
        }
      } else {
        readField(fields.take(in, /* isSide= */ false, given), setter);
      }
    }
    fields.requireAll(given, in, start);
  }

  private void readField(Field field, Setter setter) throws IOException {
    in.next();
    setter.set(field.name(), read(field.declaredType(), null));
  }

  private @Nullable Object read(Type declared, @Nullable Type holder) throws IOException {
    if (in.token() == JsonToken.VALUE_NULL) {
      if (!ConversionRule.admitsNull(declared, holder)) {
        throw in.error(
            "null is not allowed here; the type is " + (holder == null ? declared : holder));
      }
      return null;
    }
    Type type = declared.withoutMaybe();
    if (type instanceof Type.Scalar scalar) {
      return readScalar(scalar);
    } else if (type == Type.Builtin.STRING) {
      return in.string("a string");
    } else if (type instanceof Type.Reference reference) {
      return references.read(reference);
    } else if (type instanceof Type.Sequence sequence) {
      return readSequence(sequence);
    } else if (type instanceof Type.Mapping map) {
      return readMap(map);
    } else if (type instanceof Type.Struct struct) {
      DynamicStruct[] value = {graph.struct(struct.name())};
      readFields(
          schema.structDef(struct.name()), (field, part) -> value[0] = value[0].with(field, part));
      return value[0];
    } else if (type instanceof Type.Enumeration enumeration) {
      return readConstant(enumeration.name());
    }
    return type == Type.Builtin.BYTES ? in.bytes() : readAny();
  }

  private Object readScalar(Type.Scalar type) throws IOException {
    if (type == Type.Scalar.BOOL) {
      return in.bool();
    } else if (type == Type.Scalar.CHAR) {
      if (in.token() != JsonToken.VALUE_STRING || in.text().length() != 1) {
        throw in.expected("a char, which is a string of one UTF-16 unit");
      }
      return in.text().charAt(0);
    }
    Integer small = type == Type.Scalar.INT32 ? in.smallInteger() : null;
    if (small != null) {
      return small;
    }
    boolean isQuoted = in.token() == JsonToken.VALUE_STRING;
    String text = in.numeral("a number");
    if (type.isInteger()) {
      if (isQuoted && !JsonNotation.mayBeQuoted(type)) {
        throw in.expected("a number");
      }
      Object value = JsonNotation.integer(text, type);
      if (value == null) {
        throw in.error(in.found() + " does not fit the type " + type);
      }
      return value;
    }
    boolean isSingle = type == Type.Scalar.FLOAT32;
    Object value =
        isQuoted
            ? JsonNotation.specialFloat(text, isSingle)
            : JsonNotation.floating(text, isSingle);
    if (value == null && isQuoted) {
      throw in.expected("a number, \"NaN\", \"Infinity\" or \"-Infinity\"");
    } else if (value == null) {
      String nearest = JsonNotation.nearestFloat(text, isSingle);
      String hint = nearest == null ? "" : "; the nearest that does is " + nearest;
      throw in.error(text + " does not fit the type " + type + hint);
    }
    return value;
  }

  private Object readConstant(String type) throws IOException {
    try {
      return graph.constant(type, in.string("the name of a constant"));
    } catch (IncompatibleSaveException e) {
      throw in.error(e.getMessage());
    }
  }

  private Object readSequence(Type.Sequence type) throws IOException {
    in.expect(JsonToken.START_ARRAY, "an array");
    boolean isSet = type.kind() == Type.Sequence.Kind.SET;
    Collection<@Nullable Object> items = isSet ? new LinkedHashSet<>() : new ArrayList<>();
    KeyCounts counts = isSet ? new KeyCounts() : null;
    while (in.nextItem()) {
      long place = isSet ? in.place() : 0;
      Object item = read(type.item(), type);
      if (!items.add(item)) {
        throw in.error(place, "the set already has this item");
      } else if (counts != null) {
        counts.add(item, place);
      }
    }
    // In the Java type that the graph has for it, which matters for equality inside a key.
    return type.kind() == Type.Sequence.Kind.QUEUE ? new ArrayDeque<>(items) : items;
  }

  private Map<@Nullable Object, @Nullable Object> readMap(Type.Mapping type) throws IOException {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    Type keyType = type.key().withoutMaybe();
    boolean takesNames = keyType == Type.Builtin.STRING || keyType == Type.Builtin.ANY;
    if (takesNames && in.token() != JsonToken.START_ARRAY) {
      in.expect(JsonToken.START_OBJECT, "an object");
      for (String name = in.nextName(); name != null; name = in.nextName()) {
        if (map.containsKey(name)) {
          throw in.repeated();
        }
        in.next();
        map.put(name, read(type.value(), type));
      }
      return map;
    }
    in.expect(JsonToken.START_ARRAY, "an array of [key, value] pairs");
    KeyCounts counts = new KeyCounts();
    while (in.nextItem()) {
      in.expect(JsonToken.START_ARRAY, "a [key, value] pair");
      long place = in.place();
      requireItem(true, place);
      Object key = read(type.key(), type);
      if (map.containsKey(key)) {
        throw in.error(place, "the map already has this key");
      }
      counts.add(key, place);
      requireItem(true, place);
      map.put(key, read(type.value(), type));
      requireItem(false, place);
    }
    return map;
  }

  private void requireItem(boolean wanted, long pair) throws IOException {
    if (in.nextItem() != wanted) {
      throw in.error(pair, "a [key, value] pair has two items");
    }
  }

  /**
   * Refuses so many keys with one hash code that a hash table would need quadratic time. Comparable
   * keys, such as strings and numbers, cannot cause that.
   */
  private final class KeyCounts {
    private final Map<Integer, Integer> counts = new HashMap<>();

    void add(@Nullable Object key, long place) throws InvalidJsonException {
      if (key != null
          && !(key instanceof Comparable || key instanceof DynamicObject)
          && !collisions.admitOneMore(counts.merge(key.hashCode(), 1, Integer::sum))) {
        throw in.error(place, "there are " + HashCollisions.PROBLEM);
      }
    }
  }

  private Object readAny() throws IOException {
    JsonToken token = Objects.requireNonNull(in.token());
    if (token.isNumeric()) {
      Object value = JsonNotation.integer(in.text(), Type.Scalar.INT32);
      if (value == null) {
        throw in.error(
            "a bare number in an any is an int32; write {\"float64\": %s} or {\"int64\": ...}"
                .formatted(in.text()));
      }
      return value;
    } else if (token == JsonToken.START_ARRAY) {
      return readBox(Objects.requireNonNull(boxType("list")));
    } else if (token != JsonToken.START_OBJECT) {
      return token.isBoolean() ? (Object) in.bool() : in.string("a value");
    }
    String name = in.nextName();
    Type type = name == null ? null : boxType(name);
    if (type == null && !JsonNotation.REF.equals(name)) {
      throw in.expected("\"$ref\" or the type of a value, as in {\"int64\": 1} or {\"map\": {}}");
    }
    in.next();
    Object value = type == null ? references.readTarget(null) : readBox(type);
    in.next();
    in.expect(JsonToken.END_OBJECT, "} after the only member");
    return value;
  }

  private @Nullable Type boxType(String name) {
    Declaration declared = schema.find(name);
    ClassDef box = declared == null ? null : Boxes.classFor(declared);
    for (ClassDef builtIn : Boxes.BUILT_IN) {
      box = builtIn.name().equals("$" + name) ? builtIn : box;
    }
    return box == null || !Boxes.isBox(box) ? null : box.fields().get(0).type();
  }

  private Object readBox(Type type) throws IOException {
    if (++boxDepth > Boxes.MAX_NESTING) {
      throw in.error("at most " + Boxes.MAX_NESTING + " values of type any may lie in each other");
    }
    Object value = Objects.requireNonNull(read(type, null));
    boxDepth--;
    return value;
  }
}
