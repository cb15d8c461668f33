package dev.savegraph.compiler.java;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.savegraph.compiler.java.LoopFields.Part;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.List;

/** A loop that gives fields their values straight from the columns. */
final class ReadLoop extends LoopMethod {
  ReadLoop(JavaNames names) {
    super(names);
  }

  @Override
  CodeBlock body(ClassDef type, List<Part> fields) {
    declareAllArrays("in", fields);
    declareEnumTables(Object.class, "in", "constants", fields);
    beginLoop(type, "firstRow");
    for (Part field : fields) {
      if (JavaTypes.isCollection(field.type())) {
        fill(field, "object." + field.member(), "row", declareStart(field, "row"));
      } else {
        code.add("object.$L = $L;\n", field.member(), typed(field, "row"));
      }
    }
    return code.endControlFlow().build();
  }

  /** An expression for one row, of the Java type of its part. */
  private CodeBlock typed(Part part, String row) {
    CodeBlock value = untyped(part, row);
    boolean isObject =
        part.isScalarArray()
            || part.referenceKind() != null
            || part.type() instanceof Type.Enumeration;
    return isObject ? CodeBlock.of("($T) $L", types.present(part.type()), value) : value;
  }

  /** The same without a cast, which would have to look at the object. */
  private CodeBlock untyped(Part part, String row) {
    Type type = part.type();
    if (part.isStruct()) {
      List<CodeBlock> fields = new ArrayList<>();
      for (Part field : part.parts()) {
        fields.add(typed(field, row));
      }
      return CodeBlock.of(
          "new $T($>$>$Z$L$<$<)", types.present(type), CodeBlock.join(fields, ",$W"));
    } else if (part.isScalarArray()) {
      return CodeBlock.of("in.copyOf($L, $L)", part.column(), row);
    } else if (part.layout() instanceof Layout.Table) {
      return CodeBlock.of("$L", declareValue(part, row));
    }
    String cell = array(part) + "[" + row + "]";
    if (type instanceof Type.Scalar) {
      return CodeBlock.of("$L", cell);
    } else if (type instanceof Type.Enumeration) {
      return CodeBlock.of("$L[$L]", enumTable(part), cell);
    }
    boolean isLink = part.referenceKind() == Type.Reference.Kind.LINK;
    boolean isString = type.withoutMaybe() == Type.Builtin.STRING;
    return CodeBlock.of("in.$L($L)", isLink ? "link" : isString ? "string" : "object", cell);
  }

  /** Declares a variable with a new optional, array or collection. */
  private String declareValue(Part part, String row) {
    Type type = part.type();
    String start = declareStart(part, row);
    String end = array(part) + "[" + row + "]";
    String size = end + " - " + start;
    String value = variable(part.name());
    Part item = part.parts().get(0);
    TypeName javaType = types.present(type);
    if (type instanceof Type.Maybe) {
      code.add("$T $L = null;\n", javaType, value).beginControlFlow("if ($L > $L)", end, start);
      code.add("$L = $L;\n", value, typed(item, start)).endControlFlow();
    } else if (TypeParts.is(type, Type.Sequence.Kind.ARRAY)) {
      code.add("$T $L = $L;\n", javaType, value, newArray(javaType, size));
      String at = beginItems(part, start, end);
      code.add("$L[$L - $L] = $L;\n", value, at, start, typed(item, at)).endControlFlow();
    } else {
      String room = ReferenceRules.hasKeys(type) ? "in.capacity(" + size + ")" : size;
      code.add("$T $L = new $T<>($L);\n", javaType, value, JavaTypes.implementation(type), room);
      fill(part, value, row, start);
    }
    return value;
  }

  private static CodeBlock newArray(TypeName array, String length) {
    TypeName item = ((ArrayTypeName) array).componentType();
    String brackets = "";
    while (item instanceof ArrayTypeName inner) {
      item = inner.componentType();
      brackets += "[]";
    }
    TypeName raw = item instanceof ParameterizedTypeName generic ? generic.rawType() : item;
    return CodeBlock.of("new $T[$L]$L", raw.withoutAnnotations(), length, brackets);
  }

  /** Replaces the content of a list, queue, set or map. */
  private void fill(Part part, String target, String row, String start) {
    Type type = part.type();
    String end = array(part) + "[" + row + "]";
    Part first = part.parts().get(0);
    boolean isList = TypeParts.is(type, Type.Sequence.Kind.LIST);
    String size = isList || type instanceof Type.Mapping ? ", " + end + " - " + start : "";
    String emptied = "in.emptied(" + target + size + ")";
    if (isList
        && first.referenceKind() != null
        && first.referenceKind() != Type.Reference.Kind.LINK) {
      code.add("in.addObjects($L, $L, $L, $L);\n", emptied, array(first), start, end);
      return;
    }
    String items = variable(type instanceof Type.Mapping ? "entries" : "items");
    code.add("var $L = $L;\n", items, emptied);
    String at = beginItems(part, start, end);
    if (type instanceof Type.Mapping) {
      code.add("$L.put($L, $L);\n", items, untyped(first, at), untyped(part.parts().get(1), at));
    } else {
      code.add("$L.add($L);\n", items, untyped(first, at));
    }
    code.endControlFlow();
    if (ReferenceRules.hasKeys(type)) {
      code.add("in.checkSize($L, $L, $L.size());\n", part.column(), row, items);
    }
  }

  private String declareStart(Part part, String row) {
    String start = variable(part, "start");
    code.add("int $L = in.start($L, $L);\n", start, array(part), row);
    return start;
  }

  private String beginItems(Part part, String start, String end) {
    String at = variable(part, "row");
    code.beginControlFlow(
        "for (int $1L = $2L, $3L = $4L; $1L < $3L; $1L++)", at, start, variable(part, "end"), end);
    return at;
  }
}
