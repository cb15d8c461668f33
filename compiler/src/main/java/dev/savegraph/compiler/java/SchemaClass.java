package dev.savegraph.compiler.java;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.savegraph.binding.AddOnBinding;
import dev.savegraph.binding.EnumBinding;
import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.binding.TypeBinding;
import dev.savegraph.compiler.backend.EmbeddedSchema;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.schema.model.ExternDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** The class with the {@code FORMAT} of a schema. */
final class SchemaClass {
  /** A constant holds 65,535 bytes, and javac makes one constant of literals joined by plus. */
  private static final int MAX_CONSTANT = 60_000;

  /** How many type numbers one nested class serves. */
  private static final int GROUP_SIZE = 256;

  private static final ClassName SAVE_FORMAT = ClassName.get("dev.savegraph", "SaveFormat");
  private static final ClassName ADD_ON = ClassName.get("dev.savegraph", "AddOn");
  private static final CodeBlock NO_SUCH_TYPE =
      CodeBlock.of("default: throw new $T();\n", IndexOutOfBoundsException.class);

  private final JavaNames names;
  private final @Nullable AddOnView addOn;
  private final Schema schema;
  private final String number;

  SchemaClass(JavaNames names) {
    this.names = names;
    addOn = names.addOn();
    this.schema = addOn == null ? names.schema() : addOn.original.schema();
    this.number = names.variable("number");
  }

  TypeSpec.Builder build() {
    ClassName self = names.schemaClass();
    String doc = names.checked().schemaLine().doc();
    TypeSpec.Builder binding =
        nested("")
            .superclass(addOn == null ? SchemaBinding.class : AddOnBinding.class)
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addCode(
                        "super($L$S, $L$>$>$L);\n$<$<",
                        addOn == null ? "" : JavaText.string(addOn.base.name()) + ", ",
                        schema.name(),
                        schema.version(),
                        text(stepLines() + SchemaText.print(schema)))
                    .build());
    binding.addMethod(
        MethodSpec.methodBuilder("contract")
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PUBLIC)
            .returns(int.class)
            .addStatement("return $L", SchemaBinding.CONTRACT)
            .build());
    List<TypeSpec> groups = addBind(binding);
    if (!names.checked().history().isEmpty()) {
      groups.add(addHistory(binding));
    }
    ExistingTypeCode existing = new ExistingTypeCode(names);
    if (!existing.linkedExterns().isEmpty()) {
      binding.addMethod(externClass(existing.linkedExterns()));
    }
    String annotations = existing.annotations();
    if (!annotations.isEmpty()) {
      binding.addMethod(textMethod("annotations", annotations));
    }
    if (addOn != null) {
      new AddOnCode(names, addOn).addAssumptions(binding);
    }
    groups.add(source());
    ClassName entry = addOn == null ? SAVE_FORMAT : ADD_ON;
    return TypeSpec.classBuilder(self)
        .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
        .addJavadoc(JavaText.doc(doc.isBlank() ? "The schema " + schema + "." : doc))
        .addField(
            FieldSpec.builder(
                    entry,
                    addOn == null ? "FORMAT" : "ADD_ON",
                    Modifier.PUBLIC,
                    Modifier.STATIC,
                    Modifier.FINAL)
                .addJavadoc(
                    addOn == null
                        ? "Saves and loads the objects of this schema.\n"
                        : "Give this to {@code withAddOn} of the format that it extends.\n")
                .initializer("$T.of(new $L())", entry, JavaNames.NESTED_PREFIX)
                .build())
        .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build())
        .addType(binding.build())
        .addTypes(groups);
  }

  private String stepLines() {
    return schema.steps().stream().map(step -> "step " + step + "\n").collect(joining());
  }

  /** Adds {@code history}, and returns the class that has its text. */
  private TypeSpec addHistory(TypeSpec.Builder binding) {
    String suffix = "History";
    binding.addMethod(
        MethodSpec.methodBuilder("history")
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PUBLIC)
            .returns(String.class)
            .addStatement("return $L$L.text()", JavaNames.NESTED_PREFIX, suffix)
            .build());
    return nested(suffix)
        .addJavadoc("A class of its own, so that only a load of an older save reads it.\n")
        .addMethod(
            MethodSpec.methodBuilder("text")
                .addModifiers(Modifier.STATIC)
                .returns(String.class)
                .addCode(
                    "return $T.join(\"\"$>$>$L);\n$<$<",
                    String.class,
                    text(names.checked().history()))
                .build())
        .build();
  }

  private TypeSpec source() {
    TypeSpec.Builder source =
        TypeSpec.classBuilder(EmbeddedSchema.CLASS_NAME)
            .addModifiers(Modifier.STATIC, Modifier.FINAL)
            .addJavadoc("What add-ons are compiled against. No program loads this class.\n");
    int count = 0;
    for (String constant : EmbeddedSchema.toConstants(names.checked().texts())) {
      String lines =
          Stream.of(constant.split("(?<=\n)", -1))
              .filter(line -> !line.isEmpty())
              .map(JavaText::string)
              .collect(joining("\n+ "));
      source.addField(
          FieldSpec.builder(String.class, "PART_" + ++count, Modifier.STATIC, Modifier.FINAL)
              .initializer("$L", lines)
              .build());
    }
    return source.build();
  }

  /** A method of the binding that returns some lines. */
  static MethodSpec textMethod(String name, String text) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .returns(String.class)
        .addCode("return $T.join(\"\"$>$>$L);\n$<$<", String.class, text(text))
        .build();
  }

  /** Lines of text as further arguments, with a literal for each line. */
  private static CodeBlock text(String text) {
    StringBuilder out = new StringBuilder();
    int room = 0;
    int from = 0;
    while (from < text.length()) {
      int length = Math.min(text.indexOf('\n', from) + 1 - from, MAX_CONSTANT);
      out.append(length > room ? ",\n" : "\n    + ");
      room = (length > room ? MAX_CONSTANT : room) - length;
      out.append(JavaText.string(text.substring(from, from + length)));
      from += length;
    }
    return CodeBlock.of("$L", out);
  }

  /** Adds {@code bind}, and returns the further classes that it needs. */
  private List<TypeSpec> addBind(TypeSpec.Builder binding) {
    Map<Integer, List<Declaration>> byGroup =
        names.linked().stream()
            .collect(groupingBy(type -> type.number() / GROUP_SIZE, TreeMap::new, toList()));
    MethodSpec.Builder bind =
        MethodSpec.methodBuilder("bind")
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PUBLIC)
            .returns(TypeBinding.class)
            .addParameter(int.class, number);
    List<TypeSpec> groups = new ArrayList<>();
    if (byGroup.size() <= 1) {
      bind.addStatement("return ($T) create($L)", TypeBinding.class, number);
      binding.addMethod(bind.build()).addMethod(create(names.linked()));
      return groups;
    }
    bind.beginControlFlow("switch ($L / $L)", number, GROUP_SIZE);
    byGroup.forEach(
        (group, types) -> {
          groups.add(nested(group.toString()).addMethod(create(types)).build());
          bind.addCode(
              "case $1L: return ($2T) $3L$1L.create($4L);\n",
              group,
              TypeBinding.class,
              JavaNames.NESTED_PREFIX,
              number);
        });
    binding.addMethod(bind.addCode(NO_SUCH_TYPE).endControlFlow().build());
    return groups;
  }

  private MethodSpec create(List<Declaration> types) {
    MethodSpec.Builder create =
        MethodSpec.methodBuilder("create")
            .addJavadoc("Goes through Object, or the verifier would load every class named here.\n")
            .addModifiers(Modifier.STATIC)
            .returns(JavaTypes.OBJECT)
            .addParameter(int.class, number)
            .beginControlFlow("switch ($L)", number);
    for (Declaration type : types) {
      create.addCode("case $L: return $L;\n", type.number(), newBinding(type));
    }
    return create.addCode(NO_SUCH_TYPE).endControlFlow().build();
  }

  private CodeBlock newBinding(Declaration type) {
    ClassName javaType = names.type(type.name());
    if (type instanceof Composite composite) {
      return checked(
          CodeBlock.of("new $T()", names.binding(composite)),
          BindingFingerprint.of(names, composite));
    } else if (type instanceof EnumDef enumDef) {
      return checked(
          CodeBlock.of(
              "new $1T($2T.class, ($3T<?>[]) ($4T) $2T.values())",
              EnumBinding.class,
              javaType,
              Enum.class,
              JavaTypes.OBJECT),
          BindingFingerprint.of(enumDef));
    }
    return CodeBlock.of("new $T($T.class)", TypeBinding.class, javaType);
  }

  private static CodeBlock checked(CodeBlock binding, CodeBlock fingerprint) {
    return CodeBlock.of("$T.checked($L, $L)", SchemaBinding.class, binding, fingerprint);
  }

  private MethodSpec externClass(List<ExternDef> externs) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder("externClass")
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PUBLIC)
            .returns(
                ParameterizedTypeName.get(
                    ClassName.get(Class.class), WildcardTypeName.subtypeOf(Object.class)))
            .addParameter(String.class, "name")
            .beginControlFlow("switch (name)");
    for (ExternDef extern : externs) {
      method.addCode("case $S: return $T.class;\n", extern.name(), names.type(extern.name()));
    }
    return method.addCode("default: return super.externClass(name);\n").endControlFlow().build();
  }

  private static TypeSpec.Builder nested(String suffix) {
    return TypeSpec.classBuilder(JavaNames.NESTED_PREFIX + suffix)
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL);
  }
}
