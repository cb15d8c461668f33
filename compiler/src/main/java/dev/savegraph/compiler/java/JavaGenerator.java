package dev.savegraph.compiler.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.StructDef;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.NullMarked;

/** Generates the Java sources of a schema. */
public final class JavaGenerator {
  private final JavaNames names;
  private final SealedTypes sealed;
  private final Map<String, String> files = new ConcurrentHashMap<>();

  private JavaGenerator(JavaNames names) {
    this.names = names;
    this.sealed = new SealedTypes(names);
  }

  /** The text of each file, which is ASCII, by a path like {@code town/Agent.java}. */
  static Map<String, String> generate(CheckedSchema schema) {
    JavaNames names = new JavaNames(schema);
    JavaGenerator generator = new JavaGenerator(names);
    generator.add(names.schemaClass(), new SchemaClass(names).build());
    names.linked().parallelStream().forEach(generator::addFilesOf);
    return new TreeMap<>(generator.files);
  }

  private void addFilesOf(Declaration declaration) {
    ClassName dataType = names.dataType(declaration);
    if (declaration instanceof Composite type && names.isExisting(type.name())) {
      add(names.binding(type), new BindingClass(names, type).build());
    } else if (declaration instanceof ClassDef type) {
      InitialValues initialValues = new InitialValues(names, type);
      TypeSpec.Builder data = new DataClass(names, type, initialValues).build();
      TypeSpec.Builder binding =
          new BindingClass(names, type).build().addMethods(initialValues.helpers());
      AddOnView addOn = names.addOn();
      String host = addOn == null ? null : addOn.hostOf(type.name());
      if (addOn != null && host != null) {
        new AddOnCode(names, addOn).addAccess(type, host, data, binding);
      }
      add(dataType, sealed.apply(type, data));
      TypeSpec.Builder builder = new BuilderClass(names, type).build();
      if (builder != null) {
        add(names.builder(type), builder);
      }
      add(names.binding(type), binding);
    } else if (declaration instanceof StructDef type) {
      InitialValues initialValues = new InitialValues(names, type);
      add(dataType, new SimpleDeclarations(names).record(type, initialValues));
      add(
          names.binding(type),
          new BindingClass(names, type).build().addMethods(initialValues.helpers()));
    } else if (declaration instanceof EnumDef type) {
      add(dataType, new SimpleDeclarations(names).enumeration(type));
    } else {
      add(dataType, sealed.apply(declaration, new SimpleDeclarations(names).marker(declaration)));
    }
  }

  private void add(ClassName name, TypeSpec.Builder type) {
    type.addAnnotation(NullMarked.class).alwaysQualify(names.shadowed());
    JavaFile file =
        JavaFile.builder(name.packageName(), type.build()).skipJavaLangImports(true).build();
    files.put(JavaNames.path(name), file.toString());
  }

  /** Whether generated code can use this as the name of an existing field. */
  public static boolean canSpell(String name) {
    return name.matches("[\\w$]+") && SourceVersion.isName(name, SourceVersion.RELEASE_17);
  }

  /** What the generated code tells the runtime about existing types. */
  public static String annotations(CheckedSchema schema) {
    return new ExistingTypeCode(new JavaNames(schema)).annotations();
  }

  /** The name of the Java class, generated or not, that stands for each type and extern. */
  public static UnaryOperator<String> classNames(CheckedSchema schema) {
    JavaNames names = new JavaNames(schema);
    return type -> names.type(type).canonicalName();
  }
}
