package dev.savegraph.compiler.java;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.savegraph.binding.Description;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Field;
import dev.savegraph.type.Type;
import java.util.List;
import javax.lang.model.element.Modifier;

/** A {@code toString} that follows no reference and lists no collection. */
final class ToStringMethod {
  private static final int MAX_FIELDS = 16;

  private ToStringMethod() {}

  /** For the last of these types, which has the fields of all. */
  static MethodSpec of(JavaNames names, List<? extends Composite> lineage) {
    String name = lineage.get(lineage.size() - 1).name();
    CodeBlock.Builder body =
        CodeBlock.builder().add("return new $T($S)$>$>", Description.class, name);
    int count = 0;
    for (int level = 0; level < lineage.size(); level++) {
      Composite owner = lineage.get(level);
      // The user's half of a partial class on the way down may have a field that hides a saved one.
      boolean mayBeHidden =
          lineage.subList(level, lineage.size() - 1).stream()
              .anyMatch(it -> names.origin(it).isPartial());
      for (Field field : owner.fields()) {
        if (++count <= MAX_FIELDS) {
          String method = method(field.declaredType());
          String member = JavaNames.field(owner, field);
          Object value =
              mayBeHidden ? CodeBlock.of("(($T) this).$L", names.dataType(owner), member) : member;
          body.add("\n.$L($S, $L)", method, field.name(), value);
        }
      }
    }
    if (count > MAX_FIELDS) {
      body.add("\n.omit($L)", count - MAX_FIELDS);
    }
    return MethodSpec.methodBuilder("toString")
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .returns(String.class)
        .addCode(body.add("\n.toString();\n$<$<").build())
        .build();
  }

  /** Overrides the method of {@code SavedObject} by which a reference shows its target's key. */
  static MethodSpec keyAccessor(Composite owner, Field key) {
    return MethodSpec.methodBuilder("key$")
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PROTECTED)
        .returns(JavaTypes.OBJECT)
        .addStatement("return $L", JavaNames.field(owner, key))
        .build();
  }

  private static String method(Type type) {
    if (type instanceof Type.Maybe maybe) {
      return method(maybe.value());
    }
    boolean isLink = type instanceof Type.Reference to && to.kind() == Type.Reference.Kind.LINK;
    return isLink || type instanceof Type.Struct ? "addWhole" : "add";
  }
}
