package dev.savegraph.compiler.java;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import dev.savegraph.binding.DirectBinding;
import dev.savegraph.compiler.java.annotation.JavaAnnotations;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.schema.model.AddOnBase;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.model.ExternDef;
import dev.savegraph.schema.model.Origin;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Field;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/**
 * The Java name of everything in a schema.
 *
 * <p>A name that Java cannot take gets a {@code _} appended, and so does that name followed by any
 * number of {@code _}. So two names never become one, and none depends on what else is declared.
 */
final class JavaNames {
  /** The start of the names of the classes inside the schema class. */
  static final String NESTED_PREFIX = "SavedTypes";

  private static final String BINDING_SUFFIX = "_Binding";

  /** Windows keeps these for devices, with any extension. */
  private static final Pattern DEVICE = Pattern.compile("(?i)con|prn|aux|nul|(com|lpt)[0-9]");

  /** Restricted identifiers, what would hide a library's package, and our own names. */
  private static final Pattern RESERVED_TYPE =
      Pattern.compile(
          "var|yield|record|sealed|permits|java|dev|org|FORMAT|ADD_ON|%s([0-9]*|Source)|.*%s"
              .formatted(NESTED_PREFIX, BINDING_SUFFIX));

  /** The methods of Object, and what would hide a class from equals and hashCode. */
  private static final Set<String> RESERVED_COMPONENTS =
      Set.of(
          ("clone finalize getClass hashCode notify notifyAll toString wait java dev Boolean Byte"
                  + " Character Contents Double Float Integer Long Objects Short")
              .split(" ", -1));

  /** The classes of java.lang that generated code uses. */
  private static final List<String> JAVA_LANG =
      List.of(
          ("Boolean Byte Class Double Enum Float IndexOutOfBoundsException Integer Long Object"
                  + " Override Short String SuppressWarnings")
              .split(" ", -1));

  /** The other classes that a data class may use. */
  private static final List<String> IMPORTED =
      List.of(
          ("ArrayDeque ArrayList Arrays Character Deque Description LinkedHashMap LinkedHashSet Link"
                  + " List Map NullMarked Nullable Set")
              .split(" ", -1));

  private final CheckedSchema checked;
  private final @Nullable AddOnView addOn;
  private final Map<String, ClassName> types = new HashMap<>();
  private final Set<String> simpleNames = new HashSet<>();
  private final Set<String> foldedNames = new HashSet<>();
  private final Set<String> repeatedNames = new HashSet<>();
  private final Set<String> packageRoots = new HashSet<>();
  private final String[] shadowed;

  JavaNames(CheckedSchema given) {
    AddOnBase base = given.base();
    addOn = base == null ? null : new AddOnView(given, base);
    checked = addOn == null ? given : addOn.flattened;
    for (Declaration declaration : schema().declarations()) {
      Origin origin = origin(declaration);
      String javaName = JavaAnnotations.javaName(origin);
      types.put(
          declaration.name(),
          javaName == null
              ? generated(origin, NameSyntax.unqualified(declaration.name()))
              : existing(javaName));
    }
    for (ExternDef extern : checked.externs()) {
      types.put(extern.name(), existing(JavaAnnotations.javaName(checked, extern)));
    }
    for (ClassName type : types.values()) {
      if (!simpleNames.add(type.simpleName())) {
        repeatedNames.add(type.simpleName());
      }
      foldedNames.add(type.simpleName().toLowerCase(Locale.ROOT));
      packageRoots.add(root(type.packageName()));
    }
    // Many games have a Character of their own in the package, which the schema need not name.
    shadowed =
        Stream.concat(
                Stream.of("Character"),
                simpleNames.stream()
                    .filter(name -> JAVA_LANG.contains(name) || repeatedNames.contains(name)))
            .toArray(String[]::new);
  }

  CheckedSchema checked() {
    return checked;
  }

  /** Null unless the schema is an add-on. */
  @Nullable AddOnView addOn() {
    return addOn;
  }

  /** The declarations, but for those of an add-on's bases. */
  List<Declaration> own() {
    return schema().declarations().stream()
        .filter(type -> !AddOnBase.declares(type.name()))
        .toList();
  }

  /** Whether a class has the fields that an add-on adds to another. */
  boolean isAttachment(String type) {
    return addOn != null && addOn.hostOf(type) != null;
  }

  Schema schema() {
    return checked.schema();
  }

  Origin origin(Declaration declaration) {
    return checked.origin(declaration.name());
  }

  /** Whether {@code @java} binds this declaration to a type that is not generated. */
  boolean isExisting(String name) {
    return JavaAnnotations.javaName(checked.origin(name)) != null;
  }

  /** The declarations that get Java sources. */
  List<Declaration> generated() {
    return own().stream().filter(type -> !isExisting(type.name())).toList();
  }

  /**
   * The declarations that the schema class binds: the generated ones, and those with direct
   * members.
   */
  List<Declaration> linked() {
    return own().stream()
        .filter(type -> !isExisting(type.name()) || !direct(type).isEmpty())
        .toList();
  }

  /** The Java names of the members that {@code @direct} stands for; it is bare for all. */
  List<String> direct(Declaration type) {
    List<String> stated = origin(type).annotations().get("direct");
    if (stated == null || !(type instanceof Composite composite)) {
      return List.of();
    } else if (!stated.isEmpty()) {
      return stated;
    }
    boolean isAbstract = type instanceof ClassDef classDef && classDef.isAbstract();
    return Stream.concat(
            isAbstract ? Stream.of() : Stream.of(DirectBinding.EMPTY_CONSTRUCTOR),
            composite.fields().stream().map(field -> existingField(composite, field)))
        .toList();
  }

  String existingField(Composite owner, Field field) {
    String stated = JavaAnnotations.javaName(checked.origin(owner.name(), field.name()));
    return stated == null ? field.name() : stated;
  }

  /** The Java type that stands for a declaration or extern wherever it is used. */
  ClassName type(String name) {
    return Objects.requireNonNull(types.get(name), name);
  }

  /** The generated type that has the members: for a partial class, its base. */
  ClassName dataType(Declaration declaration) {
    Origin origin = origin(declaration);
    return origin.isPartial()
        ? generated(origin, declaration.name() + "Base")
        : type(declaration.name());
  }

  ClassName binding(Composite type) {
    List<String> stated = origin(type).annotations().get("package");
    // Several schemas may bind one existing class.
    String prefix = isExisting(type.name()) ? schema().name() + "_" : "";
    return ClassName.get(
        stated == null ? packageOf(origin(type)) : stated.get(0),
        prefix + type.name() + BINDING_SUFFIX);
  }

  /** The builder yields to a type of the schema, which keeps its name. */
  ClassName builder(ClassDef type) {
    String name = type.name() + "_Builder";
    while (foldedNames.contains(name.toLowerCase(Locale.ROOT))) {
      name += "_";
    }
    return ClassName.get(packageOf(origin(type)), name);
  }

  ClassName schemaClass() {
    return generated(checked.schemaLine(), schema().name() + "Schema");
  }

  /** The simple names that are never imported, as a class of the package may have them too. */
  String[] shadowed() {
    return shadowed;
  }

  /** Whether another class may have the same simple name, so that this one is written in full. */
  boolean isContested(ClassName type) {
    String name = type.simpleName();
    return repeatedNames.contains(name) || JAVA_LANG.contains(name) || IMPORTED.contains(name);
  }

  /** Whether some package in use starts with this word. */
  boolean isPackageRoot(String name) {
    return packageRoots.contains(name);
  }

  /** A name for a variable that hides no type or package from an expression. */
  String variable(String wanted) {
    String name = wanted;
    while (simpleNames.contains(name) || packageRoots.contains(name)) {
      name += "_";
    }
    return name;
  }

  static String field(Composite owner, Field field) {
    return escape(
        NameSyntax.unqualified(field.name()),
        stem -> owner instanceof StructDef && RESERVED_COMPONENTS.contains(stem));
  }

  /** The Java name of a constant of an enum, generated or existing. */
  String constant(String enumName, String name) {
    String stated = JavaAnnotations.javaName(checked.origin(enumName, name));
    return stated != null ? stated : isExisting(enumName) ? name : constant(name);
  }

  static String constant(String name) {
    return escape(name, stem -> false);
  }

  /** The name, unless it is a keyword or {@code isReserved} says so. */
  static String escape(String name, Predicate<String> isReserved) {
    int end = name.length();
    while (end > 0 && name.charAt(end - 1) == '_') {
      end--;
    }
    String stem = name.substring(0, end);
    return stem.isEmpty()
            || SourceVersion.isKeyword(stem, SourceVersion.RELEASE_17)
            || isReserved.test(stem)
        ? name + "_"
        : name;
  }

  /** Where the source of a top-level class lies. */
  static String path(ClassName type) {
    return type.canonicalName().replace('.', '/') + ".java";
  }

  static String root(String packageName) {
    int dot = packageName.indexOf('.');
    return dot < 0 ? packageName : packageName.substring(0, dot);
  }

  private static ClassName generated(Origin origin, String name) {
    String packageName = packageOf(origin);
    Predicate<String> isReserved =
        RESERVED_TYPE
            .asMatchPredicate()
            .or(DEVICE.asMatchPredicate())
            .or(root(packageName)::equals);
    return ClassName.get(packageName, escape(name, isReserved));
  }

  private static String packageOf(Origin origin) {
    return origin.packageName().isEmpty()
        ? ""
        : Arrays.stream(origin.packageName().split("\\.", -1))
            .map(part -> escape(part, DEVICE.asMatchPredicate()))
            .collect(joining("."));
  }

  /** Any split of a name into package and classes is spelled the same in an import. */
  private static ClassName existing(String name) {
    int dot = name.lastIndexOf('.');
    return ClassName.get(name.substring(0, Math.max(dot, 0)), name.substring(dot + 1));
  }
}
