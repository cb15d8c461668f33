package dev.savegraph.compiler.java;

import com.palantir.javapoet.CodeBlock;
import dev.savegraph.compiler.java.LoopFields.Part;
import dev.savegraph.internal.column.FirstUseOrder;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Type;
import java.util.List;

/** A loop that stores fields straight into their columns. */
final class WriteLoop extends LoopMethod {
  private List<Part> ownFields = List.of();

  WriteLoop(JavaNames names) {
    super(names);
  }

  @Override
  CodeBlock body(ClassDef type, List<Part> fields) {
    if (FirstUseOrder.isShared(fields.get(0).layout())) {
      return handOver(type, fields.get(0));
    }
    ownFields = fields;
    declareArrays("out", fields);
    declareEnumTables(char.class, "out", "numbers", fields);
    beginLoop(type, "out.firstRow()");
    for (Part field : fields) {
      write(field, "object." + field.member(), "row", field.type().isNullable());
    }
    return code.endControlFlow().build();
  }

  private CodeBlock handOver(ClassDef type, Part field) {
    int position = type.fields().stream().map(Field::name).toList().indexOf(field.name());
    return code.add("$1T[] values = new $1T[to - from];\n", Object.class)
        .beginControlFlow("for (int i = from; i < to; i++)")
        .add("values[i - from] = (($T) objects[i]).$L;\n", names.dataType(type), field.member())
        .endControlFlow()
        .add("out.writeField($L, values);\n", position)
        .build();
  }

  private void write(Part part, String value, String row, boolean allowsNull) {
    if (part.layout() instanceof Layout.Vector) {
      String stored = stored(part, value, row);
      if (allowsNull) {
        code.add("$L[$L] = $L == null ? 0 :$>$>$W$L;\n$<$<", array(part), row, value, stored);
      } else {
        code.add("$L[$L] = $L;\n", array(part), row, stored);
      }
    } else if (part.isStruct()) {
      String struct = local(part, value);
      for (Part field : part.parts()) {
        write(field, struct + "." + field.member() + "()", row, field.type().isNullable());
      }
    } else if (part.isScalarArray()) {
      code.add("out.append($1L, $2L, $3L, $3L.length);\n", part.column(), row, value);
    } else {
      writeItems(part, local(part, value), row);
    }
  }

  private String stored(Part part, String value, String row) {
    Type type = part.type().withoutMaybe();
    Type.Reference.Kind kind = part.referenceKind();
    if (type instanceof Type.Scalar) {
      return value;
    } else if (type instanceof Type.Enumeration) {
      return enumTable(part) + "[" + value + ".ordinal()]";
    } else if (kind == null) {
      return (type == Type.Builtin.ANY ? "out.any(" : "out.string(") + value + ")";
    }
    String pending = "out.pending(" + part.column() + ", " + row + ", " + value + ")";
    if (kind == Type.Reference.Kind.LINK) {
      return pending;
    }
    String unknown = kind == Type.Reference.Kind.STRONG ? "out.add(" + value + ")" : pending;
    return "out.knows(" + value + ") ? out.known() : " + unknown;
  }

  private void writeItems(Part part, String value, String row) {
    Type type = part.type();
    boolean isArray = TypeParts.is(type, Type.Sequence.Kind.ARRAY);
    String size = type instanceof Type.Maybe ? "1" : value + (isArray ? ".length" : ".size()");
    String at = variable(part, "row");
    code.add("int $L = out.reserve($L, $L, $L);\n", at, part.column(), row, size);
    declareArrays("out", part.parts());
    Part first = part.parts().get(0);
    if (type instanceof Type.Maybe) {
      code.beginControlFlow("if ($L != null)", value);
      write(first, value, at, false);
    } else if (type instanceof Type.Mapping) {
      String entry = variable("entry");
      Part second = part.parts().get(1);
      code.beginControlFlow("for (var $L : $L.entrySet())", entry, value);
      // The casts that javac adds to these two variables prove the types of the entry.
      write(first, declare(first, entry + ".getKey()"), at, first.type() instanceof Type.Maybe);
      write(
          second, declare(second, entry + ".getValue()"), at, second.type() instanceof Type.Maybe);
    } else {
      String item = variable("item");
      if (ownFields.contains(part) && TypeParts.is(type, Type.Sequence.Kind.LIST)) {
        beginOwnList(first, item, value);
      } else {
        code.beginControlFlow("for ($T $L : $L)", types.present(first.type()), item, value);
      }
      // A list loses the entry of a cleared weak reference, so it holds no null for one.
      write(
          first,
          item,
          at,
          isArray ? first.type().isNullable() : first.type() instanceof Type.Maybe);
    }
    code.add("$L++;\n", at).endControlFlow().add("$L[$L] = $L;\n", array(part), row, at);
    if (ReferenceRules.hasKeys(type)) {
      code.add("out.checkKeys($L, $L, $L);\n", part.column(), row, value);
    }
  }

  /** The list of a class's own field is always an {@code ArrayList}, so an index is fastest. */
  private void beginOwnList(Part items, String item, String list) {
    String index = variable("index");
    code.beginControlFlow(
        "for (int $1L = 0, $2L = $3L.size(); $1L < $2L; $1L++)", index, variable("size"), list);
    if (items.referenceKind() != null) {
      code.add("out.prefetchAhead($L, $L);\n", list, index);
    }
    code.add("$T $L = $L.get($L);\n", types.present(items.type()), item, list, index);
  }

  /** A variable with the value of an expression, unless that is one already. */
  private String local(Part part, String value) {
    return value.contains(".") ? declare(part, value) : value;
  }

  private String declare(Part part, String value) {
    String name =
        variable(part.member().isEmpty() ? value.endsWith("Key()") ? "key" : "value" : part.name());
    code.add("$T $L = $L;\n", types.present(part.type()), name, value);
    return name;
  }
}
