package dev.savegraph.compiler.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.savegraph.type.Field;
import dev.savegraph.type.StructDef;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** The methods that make a value of a struct: {@code defaults}, and a {@code with} per field. */
final class RecordFactories {
  private final JavaTypes types;
  private final StructDef type;
  private final ClassName record;
  private final List<String> components;

  RecordFactories(JavaNames names, StructDef type) {
    this.types = new JavaTypes(names);
    this.type = type;
    this.record = names.dataType(type);
    this.components = type.fields().stream().map(field -> JavaNames.field(type, field)).toList();
  }

  List<MethodSpec> methods(InitialValues initialValues) {
    List<MethodSpec> methods = new ArrayList<>();
    if (initialValues.countStated() <= InitialValues.MAX_STATED_VALUES) {
      methods.add(defaults(initialValues));
    }
    type.fields().forEach(field -> methods.add(with(field)));
    return methods;
  }

  /** It is no constant, because a struct may hold arrays and collections, which can be changed. */
  private MethodSpec defaults(InitialValues initialValues) {
    String name = "defaults";
    while (components.contains(name)) {
      name += "_";
    }
    return MethodSpec.methodBuilder(name)
        .addJavadoc("A new value in which every field has its default.\n")
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(record)
        .addStatement("return $L", initialValues.ofStruct(type).code())
        .build();
  }

  private MethodSpec with(Field field) {
    // Only a small first letter becomes a capital, so that `x` and `X` get different methods.
    String name = field.name();
    char first = name.charAt(0);
    String suffix =
        Character.isLowerCase(first)
            ? Character.toUpperCase(first) + name.substring(1)
            : "_" + name;
    // The parameter hides the component of its name, so the arguments are the same in each method.
    CodeBlock arguments =
        components.stream().map(each -> CodeBlock.of("$L", each)).collect(CodeBlock.joining(",$W"));
    return MethodSpec.methodBuilder("with" + suffix)
        .addModifiers(Modifier.PUBLIC)
        .returns(record)
        .addParameter(types.of(field.declaredType()), JavaNames.field(type, field))
        .addStatement("return new $T($L)", record, arguments)
        .build();
  }
}
