package dev.savegraph.compiler.java;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.NameAllocator;
import dev.savegraph.compiler.java.LoopFields.Part;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The body of one generated method that loops over objects, and the names of its variables. */
abstract class LoopMethod {
  final JavaNames names;
  final JavaTypes types;
  final CodeBlock.Builder code = CodeBlock.builder();
  private final NameAllocator variables = new NameAllocator();
  private final Map<Integer, String> arrays = new HashMap<>();
  private final Map<Integer, String> enumTables = new HashMap<>();

  LoopMethod(JavaNames names) {
    this.names = names;
    types = new JavaTypes(names);
    for (String own : "objects from to firstRow in out i row object".split(" ", -1)) {
      variables.newName(own);
    }
  }

  /** The statements that handle these fields for each object. */
  abstract CodeBlock body(ClassDef type, List<Part> fields);

  /** A new variable. None hides a class, since the loops name classes only where a type must be. */
  final String variable(String wanted) {
    return variables.newName(wanted);
  }

  final String variable(Part part, String role) {
    return variable(LoopFields.join(part.name(), role));
  }

  /** Declares the arrays that have a row for each of these parts. */
  final void declareArrays(String source, List<Part> parts) {
    for (Part part : parts.stream().flatMap(Part::inSameRows).toList()) {
      if (!part.isScalarArray()) {
        declareArray(source, part);
      }
    }
  }

  /** Declares the arrays of these parts, and of all the items within them. */
  final void declareAllArrays(String source, List<Part> parts) {
    for (Part part : parts.stream().flatMap(Part::inSameRows).toList()) {
      if (!part.isScalarArray()) {
        declareArray(source, part);
        declareAllArrays(source, part.parts());
      }
    }
  }

  private void declareArray(String source, Part part) {
    String name = part.parts().isEmpty() ? variable(part.name()) : variable(part, "ends");
    arrays.put(part.column(), name);
    code.add("$1T[] $2L = $3L.$1Ts($4L);\n", part.element(), name, source, part.column());
  }

  /** Declares what {@code getter} gives for each enum within these parts. */
  final void declareEnumTables(Class<?> item, String source, String getter, List<Part> parts) {
    for (Part part : parts) {
      if (part.type() instanceof Type.Enumeration) {
        String name = variable(part, getter);
        enumTables.put(part.column(), name);
        code.add("$T[] $L = $L.$L($L);\n", item, name, source, getter, part.column());
      }
      declareEnumTables(item, source, getter, part.parts());
    }
  }

  final String array(Part part) {
    return Objects.requireNonNull(arrays.get(part.column()));
  }

  final String enumTable(Part part) {
    return Objects.requireNonNull(enumTables.get(part.column()));
  }

  final void beginLoop(ClassDef type, String firstRow) {
    code.beginControlFlow("for (int i = from, row = $L; i < to; i++, row++)", firstRow)
        .add("$1T object = ($1T) objects[i];\n", names.dataType(type));
  }
}
