package dev.savegraph.compiler.java;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import dev.savegraph.binding.ColumnReader;
import dev.savegraph.binding.ColumnWriter;
import dev.savegraph.compiler.java.LoopFields.Part;
import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/**
 * The methods of a {@code LoopBinding}. Each collection has a loop of its own: the JIT compiles
 * short methods sooner, and the processor can wait for the memory of several objects at once.
 */
final class LoopMethods {
  private static final int MOST_PREFETCHED = 8;

  private LoopMethods() {}

  /** {@code all} is from {@link LoopFields#of}. */
  static List<MethodSpec> of(JavaNames names, ClassDef type, List<Part> all) {
    List<MethodSpec> specs = new ArrayList<>();
    for (boolean writes : List.of(true, false)) {
      String verb = writes ? "write" : "read";
      List<List<Part>> methods = LoopFields.byMethod(all, writes);
      NameAllocator taken = new NameAllocator();
      MethodSpec.Builder whole =
          method(verb, writes).addAnnotation(Override.class).addModifiers(Modifier.PUBLIC);
      List<MethodSpec> parts = new ArrayList<>();
      for (List<Part> fields : methods) {
        CodeBlock body = (writes ? new WriteLoop(names) : new ReadLoop(names)).body(type, fields);
        if (methods.size() == 1) {
          whole.addCode(body);
          break;
        }
        String prefix = fields.size() == 1 ? verb : verb + "FieldsFrom";
        String name = taken.newName(LoopFields.join(prefix, fields.get(0).name()));
        parts.add(
            method(name, writes)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .addCode(body)
                .build());
        whole.addStatement("$L(objects, from, to, $L)", name, writes ? "out" : "firstRow, in");
      }
      specs.add(whole.build());
      specs.addAll(parts);
    }
    List<Part> distant = all.stream().filter(LoopMethods::leadsFar).limit(MOST_PREFETCHED).toList();
    if (!distant.isEmpty()) {
      specs.add(prefetch(names, type, distant));
    }
    if (!type.isAbstract()) {
      specs.add(createAll(names, type));
    }
    return specs;
  }

  /** Whether writing a field looks at strings or objects, which may lie anywhere in the heap. */
  private static boolean leadsFar(Part field) {
    Type type = field.type();
    boolean isSequence =
        TypeParts.is(type, Type.Sequence.Kind.LIST) || TypeParts.is(type, Type.Sequence.Kind.QUEUE);
    return type.withoutMaybe() == Type.Builtin.STRING
        || ReferenceRules.hasKeys(type)
        || (isSequence && field.parts().get(0).referenceKind() != null);
  }

  private static MethodSpec prefetch(JavaNames names, ClassDef type, List<Part> fields) {
    MethodSpec.Builder method =
        method("prefetch", true)
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PUBLIC)
            .beginControlFlow("for (int i = from; i < to; i++)")
            .addStatement("$1T object = ($1T) objects[i]", names.dataType(type));
    fields.forEach(field -> method.addStatement("out.prefetch(object.$L)", field.member()));
    return method.endControlFlow().build();
  }

  /** The inherited method does the same, but with a call that the JIT cannot inline. */
  static MethodSpec createAll(JavaNames names, ClassDef type) {
    return MethodSpec.methodBuilder("createAll")
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .addParameter(ArrayTypeName.of(JavaTypes.OBJECT.annotated(JavaTypes.NULLABLE)), "objects")
        .addParameter(int.class, "from")
        .addParameter(int.class, "to")
        .beginControlFlow("for (int i = from; i < to; i++)")
        .beginControlFlow("if (objects[i] == null)")
        .addStatement("objects[i] = new $T()", names.type(type.name()))
        .endControlFlow()
        .endControlFlow()
        .build();
  }

  private static MethodSpec.Builder method(String name, boolean writes) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(name)
            .addParameter(Object[].class, "objects")
            .addParameter(int.class, "from")
            .addParameter(int.class, "to");
    return writes
        ? method.addParameter(ColumnWriter.class, "out")
        : method.addParameter(int.class, "firstRow").addParameter(ColumnReader.class, "in");
  }
}
