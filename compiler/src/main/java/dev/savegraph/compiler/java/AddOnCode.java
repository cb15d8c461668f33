package dev.savegraph.compiler.java;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.savegraph.binding.Attachments;
import dev.savegraph.binding.ExtensionBinding;
import dev.savegraph.internal.convert.FieldDefaults;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.model.AddOnBase;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Field;
import dev.savegraph.type.Literal;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** The Java that only an add-on has: access to its added fields, and its {@code assumptions}. */
final class AddOnCode {
  /** No field or type of a schema has a dollar sign. */
  private static final String ATTACHMENTS = "ATTACHMENTS$";

  private final JavaNames names;
  private final AddOnView addOn;

  AddOnCode(JavaNames names, AddOnView addOn) {
    this.names = names;
    this.addOn = addOn;
  }

  /** Completes the class of an extension's attachments, and its binding. */
  void addAccess(ClassDef type, String hostName, TypeSpec.Builder data, TypeSpec.Builder binding) {
    ClassName self = names.type(type.name());
    ClassName host = names.type(hostName);
    data.addModifiers(Modifier.FINAL)
        .addJavadoc(
            "$LThe fields that $L adds to each {@code $L}.\n",
            names.origin(type).doc().isBlank() ? "" : "\n<p>",
            names.schema().name(),
            host.simpleName())
        .addField(
            FieldSpec.builder(Attachments.class, ATTACHMENTS, Modifier.STATIC, Modifier.FINAL)
                .initializer("new $T($T.class, $T.class)", Attachments.class, host, self)
                .build())
        .addMethod(
            MethodSpec.methodBuilder("of")
                .addJavadoc(
                    "Those of one object. They start as their defaults, and live as long as it does.\n")
                .addAnnotation(
                    AnnotationSpec.builder(SuppressWarnings.class)
                        .addMember("value", "$S", "rawtypes")
                        .build())
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(self)
                .addParameter(host, "host")
                .addStatement("$T found = $L.find(host)", JavaTypes.OBJECT, ATTACHMENTS)
                .addStatement(
                    "return ($1T) (found != null ? found : $2L.attach(host, new $1T()))",
                    self,
                    ATTACHMENTS)
                .build());
    binding
        .addSuperinterface(ExtensionBinding.class)
        .addMethod(
            override("attachments", TypeName.get(Attachments.class))
                .addStatement("return $T.$L", self, ATTACHMENTS)
                .build());
  }

  /** Adds the methods of {@code AddOnBinding}. */
  void addAssumptions(TypeSpec.Builder binding) {
    Map<String, Set<String>> assumed = assumptions();
    StringBuilder text = new StringBuilder();
    MethodSpec.Builder classes =
        override(
                "assumedClass",
                ParameterizedTypeName.get(
                    (ClassName) ClassName.get(Class.class).annotated(JavaTypes.NULLABLE),
                    WildcardTypeName.subtypeOf(Object.class)))
            .addParameter(String.class, "type")
            .beginControlFlow("switch (type)");
    assumed.forEach(
        (name, members) -> {
          text.append(name)
              .append(' ')
              .append(SchemaText.keyword(requireNonNull(names.schema().find(name))));
          members.forEach(member -> text.append(' ').append(member));
          text.append('\n');
          if (!names.isExisting(name)) {
            classes.addCode("case $S: return $T.class;\n", name, names.type(name));
          }
        });
    binding
        .addMethod(SchemaClass.textMethod("assumptions", text.toString()))
        .addMethod(classes.addCode("default: return null;\n").endControlFlow().build());
  }

  /** The types of the bases that the add-on names, each with the members that its code names. */
  private Map<String, Set<String>> assumptions() {
    Map<String, Set<String>> assumed = new TreeMap<>();
    for (Declaration type : addOn.original.schema().declarations()) {
      assume(type.name(), assumed);
      if (type instanceof ClassDef it) {
        it.interfaces().forEach(name -> assume(name, assumed));
      }
      boolean hasInitialValues =
          type instanceof ClassDef
              && (AddOnBase.declares(type.name()) || !names.isExisting(type.name()));
      for (Field field : type instanceof Composite it ? it.fields() : List.<Field>of()) {
        JavaTypes.namesIn(field.type()).forEach(name -> assume(name, assumed));
        JavaTypes.namesIn(field.declaredType()).forEach(name -> assume(name, assumed));
        if (hasInitialValues || field.defaultValue() != null) {
          assumeValue(field.declaredType(), field.defaultValue(), assumed);
        }
      }
    }
    return assumed;
  }

  private Set<String> assume(String name, Map<String, Set<String>> assumed) {
    return AddOnBase.declares(name) && names.schema().find(name) != null
        ? assumed.computeIfAbsent(name, any -> new LinkedHashSet<>())
        : new HashSet<>();
  }

  /** Follows a default, stated or not, to the constants and the constructors that it takes. */
  private void assumeValue(
      Type declared, @Nullable Literal stated, Map<String, Set<String>> assumed) {
    if (stated == Literal.Null.NULL || (stated == null && declared.isNullable())) {
      return;
    }
    Type type = declared.withoutMaybe();
    List<Literal> items = stated instanceof Literal.Items all ? all.items() : List.of();
    if (type instanceof Type.Enumeration named) {
      Literal value = stated != null ? stated : FieldDefaults.of(type, names.schema());
      assume(named.name(), assumed).add(((Literal.Atom) requireNonNull(value)).text());
    } else if (type instanceof Type.Struct named
        && (stated != null || !names.isExisting(named.name()))) {
      List<Field> fields = names.schema().structDef(named.name()).fields();
      for (int i = 0; i < fields.size(); i++) {
        Field field = fields.get(i);
        assume(named.name(), assumed)
            .add(field.name() + "=" + SchemaText.unqualified(field.type()));
        assumeValue(
            field.declaredType(), stated == null ? field.defaultValue() : items.get(i), assumed);
      }
    } else {
      List<Type> parts = JavaTypes.parts(type);
      for (int i = 0; !parts.isEmpty() && i < items.size(); i++) {
        assumeValue(parts.get(i % parts.size()), items.get(i), assumed);
      }
    }
  }

  /** Finds the added fields that would start as null, which the first save would then refuse. */
  List<Diagnostic> checkInitialValues() {
    List<Diagnostic> problems = new ArrayList<>();
    for (Declaration type : names.generated()) {
      for (Field field :
          addOn.hostOf(type.name()) == null ? List.<Field>of() : ((ClassDef) type).fields()) {
        if (startsAsNull(field.declaredType())) {
          problems.add(
              DiagnosticCode.INVALID_EXTENSION
                  .at(
                      names.checked().origin(type.name(), field.name()).span(),
                      "generated code cannot make a `%s` for each new `%s`"
                          .formatted(field.declaredType(), addOn.hostOf(type.name())))
                  .withHint("make its type `%s?`".formatted(field.declaredType())));
        }
      }
    }
    return problems;
  }

  private boolean startsAsNull(Type type) {
    return type instanceof Type.Extern
        || (type instanceof Type.Struct struct
            && (names.isExisting(struct.name())
                || names.schema().structDef(struct.name()).fields().stream()
                    .anyMatch(field -> startsAsNull(field.declaredType()))));
  }

  private static MethodSpec.Builder override(String name, TypeName returned) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .returns(returned);
  }
}
