package dev.savegraph.compiler.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.savegraph.binding.ObjectBuilder;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Type;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * The builder of a class, which makes an object in one expression.
 *
 * <p>It is a top-level class, because a user's half of a partial class inherits every member of the
 * data class. A method there could clash with one of the user's, and a nested class would hide the
 * user's class of the same name.
 */
final class BuilderClass {
  /** Every subclass repeats the methods for these, and a class file holds 65,535 constants. */
  private static final int MAX_INHERITED_FIELDS = 1_000;

  /** The methods of Object that take one argument. */
  private static final Set<String> RESERVED = Set.of("equals", "wait");

  private final JavaNames names;
  private final JavaTypes types;
  private final ClassDef type;
  private final ClassName builder;

  BuilderClass(JavaNames names, ClassDef type) {
    this.names = names;
    this.types = new JavaTypes(names);
    this.type = type;
    this.builder = names.builder(type);
  }

  /** Null for a class that has no objects of its own, or no field to set. */
  TypeSpec.@Nullable Builder build() {
    if (type.isAbstract() || names.isAttachment(type.name())) {
      return null;
    }
    List<MethodSpec> setters = setters();
    if (setters.isEmpty()) {
      return null;
    }
    ClassName built = names.type(type.name());
    return TypeSpec.classBuilder(builder)
        .addJavadoc(
            "Makes one {@code $L}. A field that is not set keeps its default.\n",
            built.simpleName())
        .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
        .superclass(ParameterizedTypeName.get(ClassName.get(ObjectBuilder.class), built))
        .addMethod(
            MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PUBLIC)
                .addStatement("super(new $T())", built)
                .build())
        .addMethods(setters);
  }

  private List<MethodSpec> setters() {
    List<ClassDef> lineage = names.schema().lineage(type);
    int inherited =
        lineage.stream().mapToInt(level -> level.fields().size()).sum() - type.fields().size();
    // The user's half of a partial class may declare a field that hides a saved one.
    boolean mayBeHidden = lineage.stream().anyMatch(level -> names.origin(level).isPartial());
    // An add-on's field may hide one that it inherits, and then takes over its method.
    Map<String, MethodSpec> byName = new LinkedHashMap<>();
    for (ClassDef level : inherited > MAX_INHERITED_FIELDS ? List.of(type) : lineage) {
      for (Field field : level.fields()) {
        if (isGeneratedMember(level, field) && canName(level, field)) {
          MethodSpec setter = setter(level, field, mayBeHidden);
          byName.put(setter.name(), setter);
        }
      }
    }
    return List.copyOf(byName.values());
  }

  /** A field that another add-on adds to a class lies in that add-on's own class. */
  private boolean isGeneratedMember(ClassDef owner, Field field) {
    return !names.isExisting(owner.name())
        && Objects.equals(NameSyntax.addOnOf(field.name()), NameSyntax.addOnOf(owner.name()));
  }

  /** A class that the user writes may be visible only in the package of the field's owner. */
  private boolean canName(ClassDef owner, Field field) {
    String home = names.dataType(owner).packageName();
    return home.equals(builder.packageName())
        || JavaTypes.namesIn(field.declaredType())
            .filter(name -> names.isExisting(name) || names.checked().origin(name).isPartial())
            .noneMatch(name -> names.type(name).canonicalName().startsWith(home + "."));
  }

  private MethodSpec setter(ClassDef owner, Field field, boolean mayBeHidden) {
    String name = JavaNames.field(owner, field);
    ClassName declaring = names.dataType(owner);
    CodeBlock target =
        mayBeHidden && !declaring.equals(names.type(type.name()))
            ? CodeBlock.of("(($T) object()).$L", declaring, name)
            : CodeBlock.of("object().$L", name);
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(
                JavaNames.escape(NameSyntax.unqualified(field.name()), RESERVED::contains))
            .addJavadoc(JavaText.doc(names.checked().origin(owner.name(), field.name()).doc()))
            .addModifiers(Modifier.PUBLIC)
            .returns(builder);
    Type declared = field.declaredType();
    if (JavaTypes.isCollection(declared)) {
      boolean isMap = declared instanceof Type.Mapping;
      TypeName[] items =
          ((ParameterizedTypeName) types.present(declared))
              .typeArguments().stream().map(WildcardTypeName::subtypeOf).toArray(TypeName[]::new);
      ClassName source = ClassName.get(isMap ? Map.class : Collection.class);
      method
          .addParameter(ParameterizedTypeName.get(source, items), "items")
          .addStatement("$L.clear()", target)
          .addStatement("$L.$L(items)", target, isMap ? "putAll" : "addAll");
    } else {
      method.addParameter(types.of(declared), "value").addStatement("$L = value", target);
    }
    return method.addStatement("return this").build();
  }
}
