package dev.savegraph.derive;

import dev.savegraph.compiler.java.annotation.JavaAnnotations;
import dev.savegraph.derive.classfile.ClassPath;
import dev.savegraph.derive.classfile.ClassSkeleton;
import dev.savegraph.derive.classfile.ConstructorStores;
import dev.savegraph.derive.classfile.MethodCode;
import dev.savegraph.internal.reflect.classes.AnonymousClasses;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.jdk.CollectionKind;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Named;
import dev.savegraph.type.Type;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds to one type the fields or constants that its Java type has and the schema lacks, and reports
 * those that Java no longer has.
 */
final class MemberDeriver {
  /** What {@code @java} calls the items of the JDK's collection that a class extends. */
  private static final String SUPER = "super";

  private final TypeDiscovery discovery;
  private final DerivedType derived;
  private final @Nullable Declaration known;

  /** The Java names in {@code @ignore}. */
  private final List<String> ignored;

  /** The schema's members, by their Java names. */
  private final Map<String, Named> listed = new LinkedHashMap<>();

  private final List<Field> addedFields = new ArrayList<>();
  private @Nullable Set<String> takenNames;

  MemberDeriver(TypeDiscovery discovery, DerivedType derived) {
    this.discovery = discovery;
    this.derived = derived;
    known = derived.isNew ? null : discovery.old.schema().find(derived.name);
    ignored = known == null ? List.of() : ignoredBy(discovery.old, derived.name);
    for (Named member : known == null ? List.<Named>of() : TypeParts.members(known)) {
      String stated = JavaAnnotations.javaName(discovery.old.origin(derived.name, member.name()));
      listed.put(stated == null ? member.name() : stated, member);
    }
  }

  static List<String> ignoredBy(CheckedSchema schema, String type) {
    return schema.origin(type).annotations().getOrDefault("ignore", List.of());
  }

  static Stream<String> allNames(Named named) {
    return Stream.concat(Stream.of(named.name()), named.formerNames().stream());
  }

  static void reserveNames(Declaration type, DerivedType derived) {
    List<Named> all = new ArrayList<>(TypeParts.members(type));
    if (type instanceof Composite composite) {
      all.addAll(composite.removed());
    } else if (type instanceof EnumDef enumDef) {
      all.addAll(enumDef.removed());
    }
    all.stream().flatMap(MemberDeriver::allNames).forEach(derived.takenNames::add);
  }

  void complete() {
    if (derived.kind == DerivedType.Kind.ENUM && derived.java.isEnum()) {
      addConstants();
    } else if (derived.kind == DerivedType.Kind.CLASS || derived.kind == DerivedType.Kind.STRUCT) {
      addFields();
      describeSeries();
    }
  }

  /** Says what lets the runtime notice that another anonymous class has taken this one's number. */
  private void describeSeries() {
    String last = AnonymousClasses.lastOfSeries(derived.java, discovery.loader);
    ClassSkeleton skeleton = discovery.loader.skeleton(derived.java);
    if (last != null
        && skeleton != null
        && derived.kind == DerivedType.Kind.CLASS
        && (derived.isNew
            || !discovery.old.origin(derived.name).annotations().containsKey("anonymous"))) {
      // The methods of lambdas have numbers themselves.
      String method = skeleton.enclosingMethod;
      List<String> stated =
          method != null && method.matches("\\w+") ? List.of(last, method) : List.of(last);
      // A namesake of the method can look to the check as if the class had left it.
      boolean isMisread = AnonymousClasses.hasShifted(derived.java, stated, discovery.loader);
      derived.annotate("anonymous", isMisread ? List.of(last) : stated);
    }
  }

  private void addConstants() {
    List<String> constants =
        Stream.of(derived.java.getEnumConstants()).map(each -> ((Enum<?>) each).name()).toList();
    Map<String, Named> gone = new LinkedHashMap<>(listed);
    constants.forEach(gone::remove);
    gone.values().forEach(member -> reportGone(member, "removed " + member.name() + " -> OTHER;"));
    for (String constant : constants) {
      if (isNew(constant, discovery.exclusions.has(derived.java, constant))) {
        if (gone.isEmpty()) {
          add(constant, "", "");
        } else {
          holdBack(constant, gone.values().iterator().next());
        }
      }
    }
  }

  private void addFields() {
    Class<?> type = derived.java;
    TypeClassifier classes = discovery.classes;
    List<Field> fields = Reflection.instanceFields(type, derived.base);
    Map<String, Named> gone = new LinkedHashMap<>(listed);
    gone.keySet()
        .removeIf(name -> name.equals(SUPER) || Reflection.findAmong(fields, name) != null);
    gone.values().forEach(member -> reportGone(member, "removed " + member.name() + ";"));
    if (!type.isInterface()) {
      discovery.openArguments(type.getGenericSuperclass());
    }
    boolean isSerialized = discovery.isSerialized(derived);
    if (isSerialized) {
      discovery.hidden.writtenBy(type);
    } else if (classes.isSerialized(type)) {
      discovery.report.note(
          derived.name
              + " has serialization methods; write `@serialized` on it to have them called");
    }
    if ((isSerialized || classes.adaptedBase(type) == type) && classes.writesItselfWhole(type)) {
      return;
    }
    for (Field field : fields) {
      String name = Reflection.nameAmong(fields, field);
      boolean isExcluded =
          discovery.exclusions.has(type, field.getName())
              || discovery.exclusions.has(field.getDeclaringClass(), field.getName())
              || classes.adaptedFields(type).contains(name)
              || (isSerialized
                  && !listed.containsKey(name)
                  && classes.skipsItsFields(field.getDeclaringClass()));
      if (listed.get(name) instanceof dev.savegraph.type.Field saved) {
        derived.savedFields.put(field, saved.name());
        follow(field, saved.declaredType());
      }
      if (field.getDeclaringClass() != Random.class
          && (Reflection.holdsState(field) || isNeededThoughTransient(field))
          && isNew(name, isExcluded)) {
        addField(field, name, gone.values());
      }
      if (derived.kind == DerivedType.Kind.CLASS && derived.savedFields.containsKey(field)) {
        protectBorrowed(field, name);
      }
    }
    if (CollectionKind.extendedBy(type) != null
        && (derived.base == null || CollectionKind.extendedBy(derived.base) == null)
        && isNew(SUPER, false)) {
      addItems();
    }
    DirectAccessFinder direct = new DirectAccessFinder(discovery, derived, addedFields);
    if (derived.isNew) {
      direct.ofNewType();
    } else {
      direct.ofKnownType(listed.keySet());
    }
  }

  /**
   * A load fills what a constructor has put into a field. If that is borrowed and the field has got
   * another value since, filling it would change it for the whole program.
   */
  private void protectBorrowed(Field field, String name) {
    Class<?> held = field.getType();
    if (held.isPrimitive() || held.isEnum() || held == String.class) {
      return;
    }
    boolean isBorrowed = false;
    boolean isReassigned = false;
    for (MethodCode method : discovery.code.usersOf(field)) {
      boolean isOwnConstructor =
          method.isConstructor()
              && method.self.owner().equals(ClassPath.internalName(field.getDeclaringClass()));
      isReassigned |= !isOwnConstructor && discovery.code.has(method.writes, field);
      isBorrowed |=
          method.isConstructor()
              && ConstructorStores.of(method, field, discovery.code)
                  .contains(ConstructorStores.Mark.BORROWED);
    }
    List<String> stated =
        known == null
            ? List.of()
            : discovery.old.origin(derived.name).annotations().getOrDefault("replaces", List.of());
    if (isBorrowed && isReassigned && !stated.contains(name)) {
      derived.annotate("replaces", List.of(name));
    }
  }

  /**
   * Whether a library's class would not get a transient field back, which its user cannot change.
   */
  private boolean isNeededThoughTransient(Field field) {
    Class<?> type = derived.java;
    if (!derived.isNew
        || discovery.classes.isSurelyOwn(type)
        || discovery.classes.isJdk(field.getDeclaringClass())) {
      return false;
    }
    return discovery.classes.isArrayTable(type)
        ? !field.getType().isInterface()
        : ConstructorFinder.isNeeded(type)
            && !Serializable.class.isAssignableFrom(type)
            && ConstructorFinder.isInitialised(field, discovery.code);
  }

  private void addItems() {
    try {
      String type = ": " + TypeMapper.inheritedItems(discovery, derived.java) + ";";
      derived.hasItems = true;
      add(SUPER, "", type);
    } catch (TypeMapper.Unmapped e) {
      derived.annotate("ignore", List.of(SUPER));
    }
  }

  /** Finds the new classes behind a saved field that its type in the schema does not lead to. */
  private void follow(Field field, Type saved) {
    discovery.hidden.behind(field);
    List<Type> parts = TypeParts.all(discovery.old.schema(), saved);
    if (parts.contains(Type.Builtin.ANY)) {
      try {
        new TypeMapper(discovery, field).type();
      } catch (TypeMapper.Unmapped e) {
        // The user wrote this field's type, so it needs no mapping.
      }
    } else if (saved.toString().matches("\\w+\\??")
        && !TypeClassifier.isContainer(field.getType())) {
      discovery.openArguments(field.getGenericType());
    }
  }

  private void addField(Field field, String name, Collection<Named> gone) {
    TypeMapper mapper = new TypeMapper(discovery, field);
    Type type;
    try {
      type = mapper.type();
    } catch (TypeMapper.Unmapped e) {
      if (e.getMessage() == null) {
        derived.annotate("ignore", List.of(name));
      } else {
        String message = "%s.%s is not mapped: %s, or leave it out with `--ignore %s.%s`";
        String owner = derived.java.getSimpleName();
        undecided(name, message.formatted(owner, name, e.getMessage(), owner, field.getName()));
      }
      return;
    }
    for (Named member : gone) {
      if (member instanceof dev.savegraph.type.Field old && isAlike(old.declaredType(), type)) {
        holdBack(name, member);
        return;
      }
    }
    // Saves from before the field have no object to give it.
    boolean hasNoZero = type instanceof Type.Reference || type == Type.Builtin.ANY;
    Type written = !derived.isNew && hasNoZero ? new Type.Maybe(type) : type;
    boolean isRefilled =
        derived.kind == DerivedType.Kind.CLASS
            && !derived.java.isRecord()
            && ConstructorFinder.getsOneLambda(field, discovery.code);
    String annotations = isRefilled ? "@refilled " : "";
    String initial =
        derived.isNew ? "" : new AddedField(discovery, derived, field).initialise(written);
    if (initial == null) {
      String message =
          "%s.%s is not added yet, as an older save would leave it zero, empty or null: a load runs"
              + " no constructor of its class, and its initial value is no constant. Add a"
              + " constructor without arguments, which may be private; or write `%s: %s;` into the"
              + " schema, and give it a value with a default, a migration or `AfterLoad`";
      undecided(name, message.formatted(derived.name, name, proposal(name, annotations), written));
      return;
    }
    addedFields.add(field);
    derived.savedFields.put(field, add(name, annotations, ": " + written + initial + ";"));
    discovery.hidden.behind(field);
  }

  private static boolean isAlike(Type one, Type other) {
    return one.toString().replace("?", "").equals(other.toString().replace("?", ""));
  }

  /** Whether a Java member is still to be declared. One that is to be left out is ignored here. */
  private boolean isNew(String javaName, boolean isExcluded) {
    Named saved = listed.get(javaName);
    if (saved != null && isExcluded) {
      String message = "%s.%s is in the schema; to stop saving it, write `removed` in its place";
      discovery.report.problem(message.formatted(derived.name, saved.name()));
    } else if (isExcluded && !ignored.contains(javaName)) {
      derived.annotate("ignore", List.of(javaName));
    }
    return saved == null && !isExcluded && !ignored.contains(javaName);
  }

  /** Returns the name of the member in the schema. */
  private String add(String javaName, String annotations, String rest) {
    if (takenNames == null) {
      takenNames = discovery.namesInFamily(derived);
    }
    String name = nameFor(javaName, takenNames);
    derived.takenNames.add(name);
    derived.added.put(name, head(javaName, annotations, name) + rest);
    return name;
  }

  /** How the user can declare a member, up to its name. */
  private String proposal(String javaName, String annotations) {
    return head(javaName, annotations, nameFor(javaName, discovery.namesInFamily(derived)));
  }

  private static String nameFor(String javaName, Set<String> taken) {
    return NameAllocator.member(
        javaName.equals(SUPER) ? "items" : javaName.substring(javaName.indexOf('.') + 1), taken);
  }

  private static String head(String javaName, String annotations, String name) {
    return (name.equals(javaName) ? "" : "@java(\"" + javaName + "\") ") + annotations + name;
  }

  private void reportGone(Named member, String removal) {
    derived.gone.add(member.name());
    String message = "%s.%s is gone from Java; to drop what saves hold, write `%s` in its place";
    discovery.report.problem(message.formatted(derived.name, member.name(), removal));
  }

  /**
   * Leaves out a new member that may be a renamed one. Once the lock had it as a new member,
   * {@code @was} could no longer give it the old data.
   */
  private void holdBack(String javaName, Named gone) {
    String message = "%s.%s is not added yet, as it may be `%s` renamed; if so, write `%s` there";
    String renamed = proposal(javaName, "@was(\"" + gone.name() + "\") ");
    undecided(javaName, message.formatted(derived.name, javaName, gone.name(), renamed));
  }

  private void undecided(String javaName, String problem) {
    derived.undecided.add(javaName);
    discovery.report.problem(problem);
  }
}
