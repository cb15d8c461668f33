package dev.savegraph.derive;

import dev.savegraph.compiler.java.annotation.JavaAnnotations;
import dev.savegraph.derive.classfile.ClassPath;
import dev.savegraph.derive.classfile.ConstructorStores;
import dev.savegraph.derive.classfile.ConstructorStores.Mark;
import dev.savegraph.derive.classfile.MethodCode;
import dev.savegraph.derive.classfile.ProgramCode;
import dev.savegraph.internal.extern.KotlinLazy;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Type;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A new field of a class that the schema has already. An older save lacks it, so it must get its
 * initial value from a default or from a constructor, which a load does not run for every class.
 */
final class AddedField {
  private static final int MAX_TEXT = 10_000;

  /** The collections that behave as the one does which a load makes for a default. */
  private static final String PLAIN = "java/util/(ArrayList|ArrayDeque|(Linked)?Hash(Set|Map))";

  private final TypeDiscovery discovery;
  private final ProgramCode code;
  private final Field field;

  /** The classes of which an older save may have objects that now have the field. */
  private final List<DerivedType> owners;

  AddedField(TypeDiscovery discovery, DerivedType derived, Field field) {
    this.discovery = discovery;
    this.field = field;
    code = discovery.code;
    owners = knownClasses().filter(it -> derived.java.isAssignableFrom(it.java)).toList();
  }

  private Stream<DerivedType> knownClasses() {
    return discovery.types().stream()
        .filter(it -> !it.isNew && it.kind == DerivedType.Kind.CLASS && discovery.isBound(it));
  }

  /**
   * Sees to it that the field gets its initial value, if need be with {@code @constructor}.
   *
   * @return what follows the field's type: a default or nothing; null if neither will do
   */
  @Nullable String initialise(Type type) {
    List<DerivedType> bare = owners.stream().filter(this::runsNoConstructor).toList();
    if (bare.isEmpty() || isLazyOfItsOwner()) {
      return "";
    }
    Object value = initialValue();
    if (value == Mark.NULL) {
      return "";
    }
    String literal = literal(type, value);
    if (literal != null) {
      return " = " + literal;
    }
    Map<DerivedType, List<String>> constructors = new LinkedHashMap<>();
    for (DerivedType owner : bare) {
      List<String> arguments = new ConstructorFinder(discovery, owner).harmless(savedBefore(owner));
      if (arguments == null) {
        return null;
      }
      constructors.put(owner, arguments);
    }
    constructors.forEach((owner, arguments) -> owner.annotate("constructor", arguments));
    return "";
  }

  private boolean runsNoConstructor(DerivedType owner) {
    Map<String, List<String>> stated = discovery.old.origin(owner.name).annotations();
    if (!ConstructorFinder.isNeeded(owner.java)
        || owner.addedAnnotations.containsKey("constructor")
        // The format refuses such a class unless it has a factory.
        || stated.containsKey("initializes")) {
      return false;
    }
    Map<String, Class<?>> types = new HashMap<>();
    savedBefore(owner).forEach((saved, name) -> types.put(name, saved.getType()));
    Class<?>[] parameters =
        stated.getOrDefault("constructor", List.of()).stream()
            .map(name -> types.getOrDefault(name, void.class))
            .toArray(Class<?>[]::new);
    return Reflection.constructor(owner.java, parameters) == null;
  }

  /** The schema's name for each field that a class and its bases had before this run. */
  private Map<Field, String> savedBefore(DerivedType owner) {
    Map<Field, String> saved = new HashMap<>();
    for (DerivedType level : knownClasses().toList()) {
      if (level.java.isAssignableFrom(owner.java)
          && discovery.old.schema().find(level.name) instanceof ClassDef known) {
        List<Field> fields = Reflection.instanceFields(level.java, level.base);
        for (dev.savegraph.type.Field member : known.fields()) {
          Field java = Reflection.findAmong(fields, javaName(level.name, member.name()));
          if (java != null) {
            saved.put(java, member.name());
          }
        }
      }
    }
    return saved;
  }

  private String javaName(String type, String member) {
    return Objects.requireNonNullElse(
        JavaAnnotations.javaName(discovery.old.origin(type, member)), member);
  }

  /** A load finds the block of Kotlin's {@code by lazy} itself, but can pass it only the object. */
  private boolean isLazyOfItsOwner() {
    String owner = org.objectweb.asm.Type.getDescriptor(field.getDeclaringClass());
    return code.methodsOf(field.getDeclaringClass()).stream()
        .filter(it -> KotlinLazy.isBlockOf(field, it.self.name()))
        .anyMatch(it -> it.self.descriptor().replace(owner, "").startsWith("()"));
  }

  /** What the field has after any constructor. {@code NULL} also stands for a primitive's zero. */
  private Object initialValue() {
    String declarer = ClassPath.internalName(field.getDeclaringClass());
    Set<Object> values = new HashSet<>();
    boolean isRead = false;
    for (MethodCode method : construction()) {
      isRead |= code.has(method.reads, field);
      if (method.isConstructor() && method.self.owner().equals(declarer)) {
        List<Object> stored = ConstructorStores.of(method, field, code);
        stored.forEach(value -> values.add(isZero(value) ? Mark.NULL : value));
        boolean delegates =
            method.calls.stream()
                .anyMatch(it -> it.name().equals("<init>") && it.owner().equals(declarer));
        if (stored.isEmpty() && !delegates) {
          values.add(Mark.NULL);
        }
      } else if (code.has(method.writes, field)) {
        return Mark.UNKNOWN;
      }
    }
    Object value = values.size() == 1 ? values.iterator().next() : Mark.UNKNOWN;
    // Code that reads a new collection may fill it.
    return isRead && value != Mark.NULL && TypeClassifier.isContainer(field.getType())
        ? Mark.UNKNOWN
        : value;
  }

  private boolean isZero(Object value) {
    return field.getType().isPrimitive() && Set.<Object>of(0, 0L, 0f, 0d).contains(value);
  }

  /** The constructors of the owners and their bases, and their methods that those lead to. */
  private List<MethodCode> construction() {
    List<MethodCode> rest = new ArrayList<>();
    owners.stream()
        .flatMap(it -> Stream.<Class<?>>iterate(it.java, Objects::nonNull, Class::getSuperclass))
        .distinct()
        .forEach(level -> rest.addAll(code.methodsOf(level)));
    List<MethodCode> found =
        new ArrayList<>(rest.stream().filter(MethodCode::isConstructor).toList());
    rest.removeAll(found);
    for (int i = 0; i < found.size(); i++) {
      for (MethodCode.Member call : found.get(i).calls) {
        List<MethodCode> called =
            rest.stream().filter(it -> it.self.signature().equals(call.signature())).toList();
        found.addAll(called);
        rest.removeAll(called);
      }
    }
    return found;
  }

  /** How the schema writes a value of {@link ConstructorStores}; null if it cannot. */
  private @Nullable String literal(Type type, Object value) {
    Type held = type.withoutMaybe();
    if (value == Mark.NULL) {
      return type.isNullable() ? "null" : null;
    } else if (held instanceof Type.Scalar scalar) {
      return scalar(scalar, value);
    } else if (held == Type.Builtin.STRING && value instanceof String text) {
      return text.length() > MAX_TEXT ? null : quoted(text, '"');
    } else if (held instanceof Type.Enumeration named && value instanceof MethodCode.Member it) {
      return constant(named.name(), it);
    } else if (!(held instanceof Type.Sequence || held instanceof Type.Mapping)) {
      return null;
    } else if (isEmptyCollection(value)) {
      return held instanceof Type.Mapping ? "{}" : "[]";
    } else if (held instanceof Type.Sequence list && value instanceof ConstructorStores.Listed it) {
      List<@Nullable String> items = new ArrayList<>();
      it.items().forEach(item -> items.add(literal(list.item(), item)));
      return items.contains(null) ? null : items.toString();
    }
    return null;
  }

  private boolean isEmptyCollection(Object value) {
    return value instanceof ConstructorStores.Made made
        ? made.type().matches(PLAIN) || made.type().equals(ClassPath.internalName(field.getType()))
        : value.equals(new ConstructorStores.Listed(List.of()));
  }

  private static @Nullable String scalar(Type.Scalar type, Object value) {
    if (value instanceof MethodCode.Member it && it.owner().equals("java/lang/Boolean")) {
      return String.valueOf(it.name().equals("TRUE"));
    }
    if (!(value instanceof Number number)) {
      return null;
    }
    return switch (type) {
      case BOOL -> String.valueOf(number.intValue() != 0);
      case CHAR -> quoted(String.valueOf((char) number.intValue()), '\'');
      default -> number.toString().replace("Infinity", "inf").replace("NaN", "nan");
    };
  }

  private static String quoted(String text, char quote) {
    StringBuilder out = new StringBuilder().append(quote);
    for (int point : text.codePoints().toArray()) {
      if (!Quoting.isVisible(point)) {
        Character.toString(point).chars().forEach(unit -> out.append("\\u%04X".formatted(unit)));
      } else {
        out.append(point == quote || point == '\\' ? "\\" : "").appendCodePoint(point);
      }
    }
    return out.append(quote).toString();
  }

  /** The schema's name for the constant of an enum that a static field is, if it is one. */
  private @Nullable String constant(String type, MethodCode.Member source) {
    Class<?> java = discovery.loader.find(source.owner().replace('/', '.'));
    if (java == null
        || !java.isEnum()
        || Stream.of(java.getEnumConstants())
            .noneMatch(it -> ((Enum<?>) it).name().equals(source.name()))) {
      return null;
    } else if (discovery.old.schema().find(type) instanceof EnumDef known) {
      return known.constants().stream()
          .map(it -> it.name())
          .filter(name -> javaName(type, name).equals(source.name()))
          .findFirst()
          .orElse(null);
    }
    return source.name().matches("\\w+") && !discovery.exclusions.has(java, source.name())
        ? source.name()
        : null;
  }
}
