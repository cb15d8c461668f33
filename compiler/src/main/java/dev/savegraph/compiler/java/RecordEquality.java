package dev.savegraph.compiler.java;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.savegraph.binding.Contents;
import dev.savegraph.type.Field;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Modifier;

/**
 * {@code equals} and {@code hashCode} of a struct. Those that a record comes with compare arrays
 * and queues by identity, give grid coordinates few distinct hashes, and their first call costs a
 * new JVM more than a small load does.
 */
final class RecordEquality {
  private final JavaNames names;
  private final JavaTypes types;
  private final StructDef type;

  RecordEquality(JavaNames names, StructDef type) {
    this.names = names;
    this.types = new JavaTypes(names);
    this.type = type;
  }

  List<MethodSpec> methods() {
    CodeBlock.Builder equals =
        CodeBlock.builder().add("return other instanceof $T that$>$>", names.dataType(type));
    CodeBlock.Builder hash = CodeBlock.builder().add("int hash = 0;\n");
    for (Field field : type.fields()) {
      String name = JavaNames.field(type, field);
      equals.add("\n&& $L", same(field.declaredType(), name));
      hash.add("hash = $T.mix(hash, $L);\n", Contents.class, hashed(field.declaredType(), name));
    }
    return List.of(
        method("equals", TypeName.BOOLEAN)
            .addParameter(types.of(new Type.Maybe(Type.Builtin.ANY)), "other")
            .addCode(equals.add(";\n$<$<").build())
            .build(),
        method("hashCode", TypeName.INT).addCode(hash.add("return hash;\n").build()).build());
  }

  private CodeBlock same(Type held, String name) {
    if (held == Type.Scalar.FLOAT32 || held == Type.Scalar.FLOAT64) {
      return CodeBlock.of("$1T.compare(this.$2L, that.$2L) == 0", types.of(held).box(), name);
    } else if (held instanceof Type.Scalar) {
      return CodeBlock.of("this.$1L == that.$1L", name);
    }
    return CodeBlock.of("$1T.equals(this.$2L, that.$2L)", comparer(held), name);
  }

  private static CodeBlock hashed(Type held, String name) {
    return comparer(held) == Contents.class
        ? CodeBlock.of("$T.hashCode(this.$L)", Contents.class, name)
        : CodeBlock.of("this.$L", name);
  }

  private static Class<?> comparer(Type held) {
    return JavaTypes.flatten(held).anyMatch(RecordEquality::hasOnlyIdentity)
        ? Contents.class
        : Objects.class;
  }

  private static boolean hasOnlyIdentity(Type type) {
    return type == Type.Builtin.BYTES
        || (type instanceof Type.Sequence sequence
            && (sequence.kind() == Type.Sequence.Kind.ARRAY
                || sequence.kind() == Type.Sequence.Kind.QUEUE));
  }

  private static MethodSpec.Builder method(String name, TypeName result) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .returns(result);
  }
}
