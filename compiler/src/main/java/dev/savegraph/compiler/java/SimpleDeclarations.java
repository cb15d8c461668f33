package dev.savegraph.compiler.java;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.List;
import javax.lang.model.element.Modifier;

/**
 * Generates the record of a struct, the enum of an enum, and the empty interface of an interface.
 */
final class SimpleDeclarations {
  private final JavaNames names;

  SimpleDeclarations(JavaNames names) {
    this.names = names;
  }

  TypeSpec.Builder record(StructDef type, InitialValues initialValues) {
    TypeSpec.Builder out = start(TypeSpec.recordBuilder(names.dataType(type)), type);
    JavaTypes types = new JavaTypes(names);
    MethodSpec.Builder components = MethodSpec.constructorBuilder();
    String gap = names.origin(type).doc().isBlank() ? "" : "\n";
    for (Field field : type.fields()) {
      String name = JavaNames.field(type, field);
      components.addParameter(types.of(field.declaredType()), name);
      CodeBlock doc = docOf(type, field.name());
      if (!doc.toString().isEmpty()) {
        out.addJavadoc("$L@param $L $L", gap, name, doc);
        gap = "";
      }
    }
    out.recordConstructor(components.build());
    out.addMethods(new RecordFactories(names, type).methods(initialValues));
    out.addMethods(new RecordEquality(names, type).methods());
    out.addMethod(BindingFingerprint.recordMethod(names, type));
    boolean isPlain =
        type.fields().stream()
            .map(Field::declaredType)
            .allMatch(held -> held instanceof Type.Scalar || held instanceof Type.Enumeration);
    return isPlain ? out : out.addMethod(ToStringMethod.of(names, List.of(type)));
  }

  TypeSpec.Builder enumeration(EnumDef type) {
    TypeSpec.Builder out = start(TypeSpec.enumBuilder(names.dataType(type)), type);
    for (EnumDef.Constant constant : type.constants()) {
      out.addEnumConstant(
          JavaNames.constant(constant.name()),
          TypeSpec.anonymousClassBuilder("").addJavadoc(docOf(type, constant.name())).build());
    }
    return out;
  }

  TypeSpec.Builder marker(Declaration type) {
    return start(TypeSpec.interfaceBuilder(names.dataType(type)), type);
  }

  private TypeSpec.Builder start(TypeSpec.Builder out, Declaration type) {
    return out.addModifiers(Modifier.PUBLIC).addJavadoc(JavaText.doc(names.origin(type).doc()));
  }

  private CodeBlock docOf(Declaration type, String member) {
    return JavaText.doc(names.checked().origin(type.name(), member).doc());
  }
}
