package dev.savegraph.compiler.java;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.savegraph.binding.Block;
import dev.savegraph.binding.ClassBinding;
import dev.savegraph.binding.DirectBinding;
import dev.savegraph.binding.LoopBinding;
import dev.savegraph.binding.StructBinding;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Field;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.Modifier;

/** The binding of a class or struct: a line or two for each field, around a loop over a block. */
final class BindingClass {
  /** Keeps each loop small enough for the JIT to compile well. */
  private static final int FIELDS_PER_METHOD = 32;

  private static final Set<String> OWN_VARIABLES = Set.of("objects", "object", "block", "i", "row");
  private static final TypeName OBJECTS = ArrayTypeName.of(JavaTypes.OBJECT);

  /**
   * A field, and the local variable with its array.
   *
   * @param member the name of the Java field or component
   */
  private record Column(int position, Type type, String member, String array) {
    boolean isScalar() {
      return type instanceof Type.Scalar;
    }

    String cell() {
      return array + (isScalar() ? "[row]" : "[i]");
    }
  }

  private final JavaNames names;
  private final JavaTypes types;
  private final Composite type;
  private final List<Column> columns = new ArrayList<>();
  private final boolean isExisting;
  private final TypeSpec.Builder out;

  BindingClass(JavaNames names, Composite type) {
    this.names = names;
    this.types = new JavaTypes(names);
    this.type = type;
    this.out = TypeSpec.classBuilder(names.binding(type));
    isExisting = names.isExisting(type.name());
    for (Field field : type.fields()) {
      String array = JavaNames.escape(field.name(), OWN_VARIABLES::contains);
      String member = isExisting ? names.existingField(type, field) : JavaNames.field(type, field);
      columns.add(new Column(columns.size(), field.declaredType(), member, array));
    }
  }

  TypeSpec.Builder build() {
    ClassName javaType = names.type(type.name());
    MethodSpec.Builder constructor =
        MethodSpec.constructorBuilder().addStatement("super($T.class)", javaType);
    if (!names.binding(type).packageName().equals(names.schemaClass().packageName())) {
      out.addModifiers(Modifier.PUBLIC);
      constructor.addModifiers(Modifier.PUBLIC);
    }
    out.addModifiers(Modifier.FINAL).addMethod(constructor.build());
    out.addMethod(BindingFingerprint.bindingMethod(names, type));
    if (isExisting) {
      addDirectMembers();
      return out;
    }
    var loops = type instanceof ClassDef owner ? LoopFields.of(names, owner) : null;
    if (loops != null && columns.stream().anyMatch(c -> mayHaveRawType(c.type()))) {
      out.addAnnotation(
          AnnotationSpec.builder(SuppressWarnings.class)
              .addMember("value", "{$S, $S}", "rawtypes", "unchecked")
              .build());
    } else if (columns.stream().anyMatch(this::needsUncheckedCast)) {
      out.addAnnotation(JavaTypes.UNCHECKED);
    }
    if (type instanceof ClassDef classDef) {
      out.superclass(loops == null ? ClassBinding.class : LoopBinding.class);
      if (!classDef.isAbstract()) {
        addCreate();
      }
      if (loops != null) {
        out.addMethods(LoopMethods.of(names, classDef, loops));
      }
      addCopying("save", columns, BindingClass::readField);
      addCopying("load", columns, this::loadField);
    } else {
      out.superclass(StructBinding.class);
      addCopying("save", columns, c -> CodeBlock.of("$L = object.$L();\n", c.cell(), c.member()));
      addConstructing("load");
    }
    return out;
  }

  private void addDirectMembers() {
    List<String> direct = names.direct(type);
    out.superclass(DirectBinding.class)
        .addJavadoc(
            "If this does not compile, the Java class has changed: update {@code $L} in the"
                + " schema,\nor take the member out of its {@code @direct}.\n",
            type.name())
        .addAnnotation(
            AnnotationSpec.builder(SuppressWarnings.class)
                .addMember(
                    "value", "{$S, $S, $S, $S}", "deprecation", "rawtypes", "removal", "unchecked")
                .build());
    if (direct.contains(DirectBinding.EMPTY_CONSTRUCTOR)) {
      addCreate();
    }
    if (direct.contains(DirectBinding.FULL_CONSTRUCTOR)) {
      addConstructing("construct");
    }
    List<Column> fields = columns.stream().filter(c -> direct.contains(c.member())).toList();
    addCopying("save", fields, BindingClass::readField);
    addCopying("load", fields, this::loadField);
  }

  private void addCreate() {
    out.addMethod(
        override(MethodSpec.methodBuilder("create"))
            .returns(JavaTypes.OBJECT)
            .addStatement("return new $T()", names.type(type.name()))
            .build());
    if (type instanceof ClassDef created && names.isExisting(type.name())) {
      out.addMethod(LoopMethods.createAll(names, created));
    }
  }

  private void addConstructing(String name) {
    CodeBlock arguments = columns.stream().map(this::loaded).collect(CodeBlock.joining(",$W"));
    CodeBlock create =
        CodeBlock.of("objects[i] = new $T($L);\n", names.type(type.name()), arguments);
    out.addMethod(override(blockMethod(name)).addCode(loop(columns, create)).build());
  }

  private static CodeBlock readField(Column column) {
    return CodeBlock.of("$L = object.$L;\n", column.cell(), column.member());
  }

  private CodeBlock loadField(Column column) {
    return isFilledInPlace(column)
        ? readField(column)
        : CodeBlock.of("object.$L = $L;\n", column.member(), loaded(column));
  }

  private CodeBlock loaded(Column column) {
    if (isExisting && !column.isScalar()) {
      return CodeBlock.of("cast($L)", column.cell());
    }
    TypeName target = types.present(column.type());
    return column.isScalar() || target.equals(JavaTypes.OBJECT)
        ? CodeBlock.of("$L", column.cell())
        : CodeBlock.of("($T) $L", target, column.cell());
  }

  private boolean isFilledInPlace(Column column) {
    return !isExisting && type instanceof ClassDef && JavaTypes.isCollection(column.type());
  }

  /** Whether the loops make a generic array or cast to a link, anywhere within this type. */
  private boolean mayHaveRawType(Type type) {
    if (type instanceof Type.Struct struct) {
      return names.schema().structDef(struct.name()).fields().stream()
          .anyMatch(field -> mayHaveRawType(field.declaredType()));
    }
    return (!JavaTypes.isCollection(type) && JavaTypes.isGeneric(types.present(type)))
        || JavaTypes.parts(type).stream().anyMatch(this::mayHaveRawType);
  }

  private boolean needsUncheckedCast(Column column) {
    return !isFilledInPlace(column) && JavaTypes.isGeneric(types.present(column.type()));
  }

  /** Adds a method that takes a step for each field of each object. */
  private void addCopying(String name, List<Column> fields, Function<Column, CodeBlock> step) {
    MethodSpec.Builder whole = override(blockMethod(name));
    List<MethodSpec> parts = new ArrayList<>();
    for (List<Column> some : Chunks.of(fields, FIELDS_PER_METHOD)) {
      CodeBlock.Builder body =
          CodeBlock.builder().add("$1T object = ($1T) objects[i];\n", names.dataType(type));
      some.stream().map(step).forEach(body::add);
      CodeBlock loop = loop(some, body.build());
      if (fields.size() <= FIELDS_PER_METHOD) {
        whole.addCode(loop);
      } else {
        String part = name + (parts.size() + 1);
        parts.add(blockMethod(part).addModifiers(Modifier.PRIVATE).addCode(loop).build());
        whole.addStatement("$L(objects, block)", part);
      }
    }
    out.addMethod(whole.build()).addMethods(parts);
  }

  private CodeBlock loop(List<Column> some, CodeBlock body) {
    CodeBlock.Builder code = CodeBlock.builder();
    for (Column column : some) {
      TypeName item = column.isScalar() ? types.of(column.type()) : JavaTypes.OBJECT;
      String getter = column.isScalar() ? item + "s" : "values";
      code.add("$T[] $L = block.$L($L);\n", item, column.array(), getter, column.position());
    }
    return code.beginControlFlow(
            some.stream().anyMatch(Column::isScalar)
                ? "for (int i = 0, row = block.firstRow(); i < block.count(); i++, row++)"
                : "for (int i = 0; i < block.count(); i++)")
        .add(body)
        .endControlFlow()
        .build();
  }

  private static MethodSpec.Builder blockMethod(String name) {
    return MethodSpec.methodBuilder(name)
        .addParameter(OBJECTS, "objects")
        .addParameter(Block.class, "block");
  }

  private static MethodSpec.Builder override(MethodSpec.Builder method) {
    return method.addAnnotation(Override.class).addModifiers(Modifier.PUBLIC);
  }
}
