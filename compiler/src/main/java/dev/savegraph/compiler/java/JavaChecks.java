package dev.savegraph.compiler.java;

import com.palantir.javapoet.ClassName;
import dev.savegraph.compiler.java.annotation.JavaAnnotations;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.model.AddOnBase;
import dev.savegraph.schema.model.ExternDef;
import dev.savegraph.schema.model.Origin;
import dev.savegraph.schema.source.Span;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** Finds what is valid in a schema, but cannot be said in Java however it is escaped. */
final class JavaChecks {
  /** A constructor or static initializer holds 65,535 bytes, and each member takes up to 16. */
  private static final int MAX_MEMBERS = 4_000;

  /** The switch over externs is one method. */
  private static final int MAX_EXTERNS = 1_000;

  /** The parameter slots that the JVM allows the constructor of a record, beside {@code this}. */
  private static final int MAX_STRUCT_UNITS = 254;

  /** What is a {@code long} or {@code double} in Java, and so takes two slots. */
  private static final Set<Type> WIDE =
      Set.of(Type.Scalar.INT64, Type.Scalar.UINT64, Type.Scalar.UINT32, Type.Scalar.FLOAT64);

  /** A class that is generated, or that the user writes for a partial one. */
  private record Claim(ClassName type, Span span) {}

  private final JavaNames names;
  private final List<Diagnostic> problems = new ArrayList<>();
  private final Map<String, Claim> byFoldedName = new HashMap<>();
  private final Set<String> packages = new HashSet<>();
  private final Set<String> invisible = new HashSet<>();

  private JavaChecks(JavaNames names) {
    this.names = names;
  }

  static List<Diagnostic> check(JavaNames names) {
    JavaChecks checks = new JavaChecks(names);
    checks.checkAll();
    return checks.problems;
  }

  private void checkAll() {
    Span schemaLine = names.checked().schemaLine().span();
    addPackage(names.schemaClass(), schemaLine);
    for (Declaration type : names.generated()) {
      addPackage(names.type(type.name()), names.origin(type).span());
    }
    for (Declaration type : names.schema().declarations()) {
      if (AddOnBase.declares(type.name())) {
        ClassName taken = names.type(type.name());
        byFoldedName.put(
            taken.canonicalName().toLowerCase(Locale.ROOT),
            new Claim(taken, names.origin(type).span()));
      }
    }
    claim(names.schemaClass(), schemaLine);
    names.generated().forEach(this::checkType);
    for (Declaration type : names.own()) {
      if (type instanceof StructDef struct) {
        checkRecordSize(struct);
      }
    }
    for (Declaration type : names.linked()) {
      if (type instanceof Composite composite && names.isExisting(type.name())) {
        Span span = names.origin(type).span();
        addPackage(names.binding(composite), span);
        claim(names.binding(composite), span);
        checkVisible(type.name(), names.binding(composite), span);
      }
    }
    ExistingTypeCode existing = new ExistingTypeCode(names);
    names.own().forEach(type -> problems.addAll(existing.check(type)));
    problems.addAll(new SealedTypes(names).check());
    AddOnView addOn = names.addOn();
    if (addOn != null) {
      problems.addAll(new AddOnCode(names, addOn).checkInitialValues());
      for (String host : addOn.base.extensions().keySet()) {
        checkVisible(host, names.schemaClass(), schemaLine);
      }
    }
    List<ExternDef> externs = names.checked().externs();
    List<ExternDef> linked = existing.linkedExterns();
    for (ExternDef extern : externs) {
      Span span = names.checked().origin(extern.name()).span();
      String javaName = JavaAnnotations.javaName(names.checked(), extern);
      if (!SourceVersion.isName(javaName, SourceVersion.RELEASE_17)) {
        add("java-name", span, "`" + javaName + "` is no Java class", "name a class");
      } else if (linked.contains(extern)) {
        checkVisible(extern.name(), names.schemaClass(), span);
      }
    }
    checkLimit(externs.size(), MAX_EXTERNS, "externs", schemaLine, "declare fewer");
  }

  private void checkType(Declaration type) {
    Origin origin = names.origin(type);
    Span span = origin.span();
    ClassName javaType = names.type(type.name());
    if (claim(javaType, span)) {
      if (origin.isPartial()) {
        claim(names.dataType(type), span);
      }
      if (type instanceof Composite composite) {
        claim(names.binding(composite), span);
      }
    }
    checkVisible(type.name(), names.schemaClass(), span);
    if (type instanceof EnumDef enumDef) {
      checkLimit(enumDef.constants().size(), MAX_MEMBERS, "constants", span, "use a class instead");
    } else if (type instanceof Composite composite) {
      checkLimit(composite.fields().size(), MAX_MEMBERS, "fields", span, "move some to a base");
      for (Field field : composite.fields()) {
        Span place = names.checked().origin(type.name(), field.name()).span();
        JavaTypes.namesIn(field.declaredType())
            .forEach(name -> checkVisible(name, javaType, place));
      }
    }
    if (type instanceof ClassDef classDef) {
      classDef.interfaces().forEach(name -> checkVisible(name, javaType, span));
      if (classDef.base() != null) {
        checkVisible(classDef.base(), javaType, span);
      }
      int values = new InitialValues(names, classDef).countStated();
      checkLimit(
          values,
          InitialValues.MAX_STATED_VALUES,
          "values in defaults",
          span,
          "set some from code");
    }
  }

  private void checkRecordSize(StructDef struct) {
    int units =
        struct.fields().stream()
            .mapToInt(field -> WIDE.contains(field.declaredType()) ? 2 : 1)
            .sum();
    if (units > MAX_STRUCT_UNITS) {
      add(
          DiagnosticCode.TOO_LARGE.id(),
          names.origin(struct).span(),
          "struct `" + struct.name() + "` has more fields than a Java record can take",
          "split it or make it a class: the limit is %s, and each int64, uint32, uint64 or float64 counts twice"
              .formatted(MAX_STRUCT_UNITS));
    }
  }

  private void addPackage(ClassName type, Span span) {
    String name = type.packageName();
    if (packages.add(name) && JavaNames.root(name).equals("java")) {
      add("java-name", span, "only the JDK may use the package `" + name + "`", "choose another");
    }
    for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
      packages.add(name.substring(0, dot));
    }
  }

  /** Takes the name of a class, and says whether that was free. */
  private boolean claim(ClassName type, Span span) {
    String name = type.canonicalName();
    Claim earlier = byFoldedName.putIfAbsent(name.toLowerCase(Locale.ROOT), new Claim(type, span));
    if (earlier != null) {
      String message =
          earlier.type().equals(type)
              ? "the Java class `%s` is needed twice".formatted(name)
              : "`%s` and `%s` would be one file on Windows and macOS"
                  .formatted(name, earlier.type());
      problems.add(
          Diagnostic.of("java-name", message, span)
              .withHint("rename one of them, or move it to another package")
              .withRelated(earlier.span(), "the other comes from here"));
      return false;
    }
    if (packages.contains(name) || names.isPackageRoot(type.simpleName())) {
      add("java-name", span, "`" + name + "` would hide a package of that name", "rename one");
      return false;
    }
    return true;
  }

  /** Java has no way to name a class of the unnamed package from another package. */
  private void checkVisible(String name, ClassName user, Span span) {
    if (names.type(name).packageName().isEmpty()
        && !user.packageName().isEmpty()
        && invisible.add(name)) {
      add(
          "java-package",
          span,
          "`%s` is in no package, so `%s` cannot use it".formatted(name, user),
          "give it one: start its file with `package %s;`, or name one in its `@java`"
              .formatted(user.packageName()));
    }
  }

  private void checkLimit(int count, int limit, String things, Span span, String hint) {
    if (count > limit) {
      String message = "`%s` has %s %s, and Java has room for %s";
      add("java-limit", span, message.formatted(span.text(), count, things, limit), hint);
    }
  }

  private void add(String code, Span span, String message, String hint) {
    problems.add(Diagnostic.of(code, message, span).withHint(hint));
  }
}
