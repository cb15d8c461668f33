package dev.savegraph.compiler.java;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.StructDef;
import java.util.Locale;
import javax.lang.model.element.Modifier;

/**
 * The hash by which the schema class recognises the classes that were generated with it. It leaves
 * out the schema's name and the lock's numbers, so two schemas can share a class that they declare
 * alike.
 */
final class BindingFingerprint {
  /** No component can have this name, since a schema's names have no dollar sign. */
  private static final String RECORD_METHOD = "fingerprint$";

  private BindingFingerprint() {}

  static CodeBlock of(JavaNames names, Composite type) {
    StringBuilder text = new StringBuilder(names.dataType(type).canonicalName());
    if (type instanceof ClassDef classDef) {
      text.append(classDef.isAbstract() ? " abstract " : " class ").append(classDef.base());
    }
    text.append(names.direct(type));
    for (Field field : type.fields()) {
      text.append('\n').append(names.existingField(type, field));
      text.append(' ').append(field.declaredType()).append(' ').append(field.defaultValue());
    }
    return literal(text.toString());
  }

  /** The runtime computes this one from the constants that the Java enum really has. */
  static CodeBlock of(EnumDef type) {
    return literal(
        type.constants().stream()
            .map(constant -> JavaNames.constant(constant.name()) + "\n")
            .collect(joining()));
  }

  /** A binding passes a record its components by position, so the record must be its own too. */
  static MethodSpec bindingMethod(JavaNames names, Composite type) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder("fingerprint")
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PUBLIC)
            .returns(long.class);
    CodeBlock own = of(names, type);
    if (type instanceof StructDef && !names.isExisting(type.name())) {
      method.addStatement(
          "return $1T.$2L() == $3L ? $3L : 0", names.dataType(type), RECORD_METHOD, own);
    } else {
      method.addStatement("return $L", own);
    }
    return method.build();
  }

  static MethodSpec recordMethod(JavaNames names, StructDef type) {
    return MethodSpec.methodBuilder(RECORD_METHOD)
        .addModifiers(Modifier.STATIC)
        .returns(long.class)
        .addStatement("return $L", of(names, type))
        .build();
  }

  private static CodeBlock literal(String text) {
    return CodeBlock.of("$L", String.format(Locale.ROOT, "0x%016xL", SchemaText.hash(text)));
  }
}
