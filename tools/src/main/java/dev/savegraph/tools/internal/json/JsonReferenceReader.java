package dev.savegraph.tools.internal.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.OutsideObject;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.tools.internal.index.ObjectIndex;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads the three spellings of a reference: to an object, to an outside object, and a link. */
final class JsonReferenceReader {
  private final JsonInput in;
  private final DynamicGraph graph;
  private final Schema schema;
  private final JsonObjectTable objects;

  JsonReferenceReader(JsonInput in, DynamicGraph graph, JsonObjectTable objects) {
    this.in = in;
    this.graph = graph;
    this.objects = objects;
    schema = graph.schema();
  }

  Object read(Type.Reference type) throws IOException {
    boolean isLink = type.kind() == Type.Reference.Kind.LINK;
    String form = isLink ? "{\"$link\": KEY}" : "{\"$ref\": \"ID\"}";
    in.expect(JsonToken.START_OBJECT, form);
    String name = in.nextName();
    if (type.kind() == Type.Reference.Kind.CROSSREF
        && (JsonNotation.CLASS.equals(name) || JsonNotation.KEY.equals(name))) {
      return readOutside(type);
    } else if (!(isLink ? JsonNotation.LINK : JsonNotation.REF).equals(name)) {
      throw in.expected(form);
    }
    in.next();
    Object value =
        isLink
            ? graph.link(type.target(), readKey().as(schema.classDef(type.target()), this))
            : readTarget(type);
    in.next();
    in.expect(JsonToken.END_OBJECT, "} after the only member");
    return value;
  }

  /** The object whose ID is the current token, for a reference of a type or, with null, an any. */
  DynamicObject readTarget(Type.@Nullable Reference type) throws IOException {
    in.expect(JsonToken.VALUE_STRING, "an ID, which is a string");
    JsonObjectTable.Entry target = objects.find(in);
    if (target == null) {
      throw in.error("no object has the $id " + in.found());
    } else if (type != null && !schema.isA(target.type, type.target())) {
      throw in.error(
          in.found() + " is of the class " + target.type.name() + ", which is no " + type.target());
    } else if (type == null || type.kind() == Type.Reference.Kind.STRONG) {
      objects.noteHeld(target);
    }
    return target.object;
  }

  /** The concrete class that the current token names. */
  static ClassDef readClass(JsonInput in, Schema schema) throws IOException {
    return findClass(in.string("the name of a class"), in.place(), in, schema);
  }

  /** The class of a name that stands at {@code place}. It must be able to have objects. */
  static ClassDef findClass(String name, long place, JsonInput in, Schema schema)
      throws InvalidJsonException {
    if (!(schema.find(name) instanceof ClassDef type)) {
      throw in.unknown(
          place,
          schema.name() + " has no class " + Quoting.value(name),
          schema.declarations().stream()
              .filter(known -> known instanceof ClassDef each && !each.isAbstract())
              .map(Declaration::name)
              .toList());
    } else if (type.isAbstract()) {
      throw in.error(place, type.name() + " is abstract; name one of its subclasses");
    }
    return type;
  }

  private Object readOutside(Type.Reference reference) throws IOException {
    long place = in.place();
    ClassDef type = null;
    Key key = null;
    for (String name = in.text(); name != null; name = in.nextName()) {
      if (name.equals(JsonNotation.CLASS) && type == null) {
        in.next();
        type = readClass(in, schema);
        if (!schema.isA(type, reference.target())) {
          throw in.error(type.name() + " is no " + reference.target());
        } else if (schema.keyOwner(type) == null) {
          throw in.error(type.name() + " has no key, so its objects must be in the save");
        }
      } else if (name.equals(JsonNotation.KEY) && key == null) {
        in.next();
        key = readKey();
      } else {
        throw in.expected("one \"$class\" and one \"$key\"");
      }
    }
    if (type == null || key == null) {
      throw in.error(place, "an outside object needs \"$class\" and \"$key\"");
    }
    OutsideObject target = graph.outside(type.name(), key.as(type, this));
    objects.noteOutside(target, place);
    return target;
  }

  private Key readKey() throws IOException {
    boolean isQuoted = in.token() == JsonToken.VALUE_STRING;
    return new Key(isQuoted ? in.text() : in.numeral("a key"), isQuoted, in.place());
  }

  /** A key as it is written. Its class, which may come later, says how to read it. */
  private record Key(String text, boolean isQuoted, long place) {
    Object as(ClassDef owner, JsonReferenceReader reader) throws InvalidJsonException {
      Type type = ObjectIndex.keyField(reader.schema, owner).type();
      Object key = isQuoted ? text : null;
      if (type instanceof Type.Scalar scalar) {
        key =
            isQuoted && !JsonNotation.mayBeQuoted(scalar)
                ? null
                : JsonNotation.integer(text, scalar);
      }
      if (key == null) {
        String shown = isQuoted ? Quoting.value(text) : text;
        throw reader.in.error(
            place, shown + " does not fit the key of " + owner.name() + ", of the type " + type);
      }
      return key;
    }
  }
}
