package dev.savegraph.compiler.java;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.savegraph.binding.SavedObject;
import dev.savegraph.compiler.java.InitialValues.Value;
import dev.savegraph.schema.model.AddOnBase;
import dev.savegraph.schema.model.Origin;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** The class with the fields of a schema's class. */
final class DataClass {
  /** With more initial values, the constructor could pass the 8,000 bytes that the JIT compiles. */
  private static final int MAX_CONSTRUCTOR_WEIGHT = 500;

  private static final int ASSIGNMENTS_PER_METHOD = 16;

  private final JavaNames names;
  private final ClassDef type;
  private final InitialValues initialValues;
  private final TypeSpec.Builder out;

  DataClass(JavaNames names, ClassDef type, InitialValues initialValues) {
    this.names = names;
    this.type = type;
    this.initialValues = initialValues;
    this.out = TypeSpec.classBuilder(names.dataType(type)).addModifiers(Modifier.PUBLIC);
  }

  TypeSpec.Builder build() {
    Origin origin = names.origin(type);
    out.addJavadoc(JavaText.doc(origin.doc()));
    if (origin.isPartial()) {
      out.addJavadoc(
          "$LThe saved fields of {@code $L}, which you write: it extends this class$L.\n",
          origin.doc().isBlank() ? "" : "\n<p>",
          names.type(type.name()).simpleName(),
          type.isAbstract() ? "" : "\nand has a constructor without arguments that is not private");
    }
    if (type.isAbstract() || origin.isPartial()) {
      out.addModifiers(Modifier.ABSTRACT);
    }
    if (type.base() != null) {
      out.superclass(names.type(type.base()));
    } else if (!names.isAttachment(type.name())) {
      out.superclass(SavedObject.class);
    }
    type.interfaces().forEach(name -> out.addSuperinterface(names.type(name)));
    addFields();
    List<ClassDef> lineage = names.schema().lineage(type);
    // An existing base has a toString of its own, and fields that may be out of reach.
    boolean isAllGenerated = lineage.stream().noneMatch(level -> names.isExisting(level.name()));
    if (isAllGenerated && type.keyIndex() >= 0) {
      out.addMethod(ToStringMethod.keyAccessor(type, type.fields().get(type.keyIndex())));
    }
    // A later release of an add-on's base may not have the fields of this one.
    List<ClassDef> own =
        lineage.stream().filter(level -> !AddOnBase.declares(level.name())).toList();
    return isAllGenerated ? out.addMethod(ToStringMethod.of(names, own)) : out;
  }

  private void addFields() {
    Map<String, Value> values = new LinkedHashMap<>();
    for (Field field : type.fields()) {
      Value value = initialValues.of(field);
      if (value != null) {
        values.put(field.name(), value);
      }
    }
    boolean isWide =
        values.values().stream().mapToInt(Value::weight).sum() > MAX_CONSTRUCTOR_WEIGHT;
    JavaTypes types = new JavaTypes(names);
    List<CodeBlock> assignments = new ArrayList<>();
    for (Field field : type.fields()) {
      Type declared = field.declaredType();
      String name = JavaNames.field(type, field);
      FieldSpec.Builder spec =
          FieldSpec.builder(types.of(declared), name, Modifier.PUBLIC)
              .addJavadoc(JavaText.doc(names.checked().origin(type.name(), field.name()).doc()));
      Value value = values.get(field.name());
      if (value != null && JavaTypes.isCollection(declared)) {
        boolean isCrowded = isWide && value.weight() > 1;
        spec.addModifiers(Modifier.FINAL)
            .initializer((isCrowded ? initialValues.outline(declared, value) : value).code());
      } else if (value != null && isWide) {
        assignments.add(CodeBlock.of("$L = $L;\n", name, value.code()));
      } else if (value != null) {
        spec.initializer(value.code());
      }
      out.addField(spec.build());
    }
    if (!assignments.isEmpty()) {
      addConstructor(assignments);
    }
  }

  private void addConstructor(List<CodeBlock> assignments) {
    MethodSpec.Builder constructor = MethodSpec.constructorBuilder().addModifiers(Modifier.PUBLIC);
    int number = 0;
    for (List<CodeBlock> some : Chunks.of(assignments, ASSIGNMENTS_PER_METHOD)) {
      String name = "setDefaults" + ++number;
      MethodSpec.Builder method = MethodSpec.methodBuilder(name).addModifiers(Modifier.PRIVATE);
      some.forEach(method::addCode);
      out.addMethod(method.build());
      constructor.addStatement("$L()", name);
    }
    out.addMethod(constructor.build());
  }
}
