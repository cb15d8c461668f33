package dev.savegraph.derive;

import dev.savegraph.derive.classfile.ClassPath;
import dev.savegraph.derive.classfile.ProgramCode;
import dev.savegraph.derive.classfile.SkeletonLoader;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.jdk.CollectionKind;
import dev.savegraph.internal.reflect.serial.SerialMethods;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a Java type becomes a class, struct, enum, interface or extern, and finds its
 * subtypes. Both depend on whether it is the application's own or a library's.
 */
final class TypeClassifier {
  private static final int MAX_STRUCT_FIELDS = 127;

  final ProgramCode code;
  private final ClassPath classPath;
  private final SkeletonLoader loader;
  private final DeriveReport report;
  private final LibraryAdapters adapters;
  private final Set<Path> ownEntries;
  private final Set<String> vendors = new HashSet<>();
  private final Map<Class<?>, List<Class<?>>> subtypes = new HashMap<>();
  private final Map<Class<?>, List<Class<?>>> created = new HashMap<>();
  private final Map<Class<?>, Boolean> plain = new HashMap<>();

  /**
   * The application is all folders, and the jars with a class in or below the package of one of its
   * roots. A further root from another vendor's jar is just one class of a library: to take all of
   * that library for the application would put hundreds of its classes into the schema.
   */
  TypeClassifier(
      ClassPath classPath, SkeletonLoader loader, List<Class<?>> roots, DeriveReport report) {
    this.classPath = classPath;
    this.loader = loader;
    this.report = report;
    ownEntries = new HashSet<>(classPath.folders());
    roots.stream()
        .filter(root -> root == roots.get(0) || isOwn(root))
        .forEach(root -> vendors.add(vendor(root)));
    Set<String> packages = new HashSet<>();
    roots.stream()
        .filter(root -> vendors.contains(vendor(root)))
        .forEach(root -> packages.add(root.getPackageName().replace('.', '/') + "/"));
    for (String name : classPath.names()) {
      for (String prefix : packages) {
        if (name.startsWith(prefix) || (prefix.length() == 1 && name.indexOf('/') < 0)) {
          ownEntries.add(classPath.entryOf(name));
        }
      }
    }
    adapters = new LibraryAdapters(classPath);
    code = new ProgramCode(classPath, this::isOwn);
  }

  boolean isOwn(Class<?> type) {
    return isOwn(ClassPath.internalName(type));
  }

  boolean isOwn(String internalName) {
    return ownEntries.contains(classPath.entryOf(internalName));
  }

  /**
   * Also tests the package, since the application's jar or folder may have its libraries inside.
   */
  boolean isSurelyOwn(Class<?> type) {
    return isOwn(type) && vendors.contains(vendor(type));
  }

  /** Whether two classes lie in one jar. */
  boolean areTogether(Class<?> one, Class<?> other) {
    return Objects.equals(
        classPath.entryOf(ClassPath.internalName(one)),
        classPath.entryOf(ClassPath.internalName(other)));
  }

  /** The start of a package, such as {@code com.acme} or {@code game}. */
  private static String vendor(Class<?> type) {
    return type.getPackageName().replaceAll("^([^.]{1,3}\\.[^.]+|[^.]+).*", "$1");
  }

  boolean isJdk(Class<?> type) {
    return loader.skeleton(type) == null;
  }

  /** What a jar offers for exactly this class. */
  LibraryAdapters.@Nullable Offer adapterOf(Class<?> type) {
    return adapters.of(type);
  }

  /** The class itself or its nearest superclass whose state an offered adapter saves. */
  @Nullable Class<?> adaptedBase(Class<?> type) {
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      LibraryAdapters.Offer offer = adapters.of(level);
      if (offer != null && offer.storedAs() == null) {
        return level;
      }
    }
    return null;
  }

  /** The fields that an offered adapter stands for, if it leaves the others to the schema. */
  List<String> adaptedFields(Class<?> type) {
    LibraryAdapters.Offer offer = adapters.of(type);
    return offer == null ? List.of() : offer.only();
  }

  DerivedType.Kind kind(Class<?> type) {
    if (type.isEnum()) {
      return DerivedType.Kind.ENUM;
    } else if (adapters.of(type) != null && adaptedBase(type) != type) {
      return DerivedType.Kind.EXTERN;
    } else if (type.isInterface()) {
      boolean isOpen =
          isOwn(type) || !subtypes(type).isEmpty() || (!isJdk(type) && !isResource(type));
      return isOpen && !ExternSuggester.isStandard(type)
          ? DerivedType.Kind.INTERFACE
          : DerivedType.Kind.EXTERN;
    } else if (!isBindable(type)) {
      return DerivedType.Kind.EXTERN;
    }
    return isValue(type) ? DerivedType.Kind.STRUCT : DerivedType.Kind.CLASS;
  }

  static boolean isContainer(Class<?> type) {
    return (Iterable.class.isAssignableFrom(type) && type != Path.class)
        || Map.class.isAssignableFrom(type);
  }

  static boolean isUnnamed(Class<?> type) {
    return type.getCanonicalName() == null;
  }

  static boolean hasInterfaceNamed(@Nullable Class<?> type, String simpleName) {
    return type != null
        && (type.getSimpleName().equals(simpleName)
            || hasInterfaceNamed(type.getSuperclass(), simpleName)
            || Stream.of(type.getInterfaces())
                .anyMatch(each -> hasInterfaceNamed(each, simpleName)));
  }

  /** Whether a class can be saved by its fields, or by its own serialization. */
  private boolean isBindable(Class<?> type) {
    Class<?> adapted = adaptedBase(type);
    if (isJdk(type)
        || (adapted == null
            && state(type)
                .anyMatch(
                    field ->
                        isJdk(field.getDeclaringClass())
                            && !(field.getDeclaringClass() == Random.class
                                && new SerialMethods(type).isRandom)))) {
      return false;
    } else if (adapted != null || isSerialized(type)) {
      return true;
    }
    for (Class<?> level = type; !isJdk(level); level = level.getSuperclass()) {
      if (!isSurelyOwn(level) && isOpaqueTable(level)) {
        return false;
      }
    }
    return isOwn(type)
        || !isResource(type)
        || subtypes(type).stream().anyMatch(each -> isOwn(each) && !isUnnamed(each));
  }

  /**
   * Whether a container would come back with its keys in the slots of their old hash codes. The
   * runtime mends that only through the methods of Map and Set.
   */
  private boolean isOpaqueTable(Class<?> type) {
    return isContainer(type)
        && !Map.class.isAssignableFrom(type)
        && !Set.class.isAssignableFrom(type)
        && Stream.of(type.getDeclaredFields()).anyMatch(field -> field.getType().isArray())
        && code.methodsOf(type).stream()
            .anyMatch(
                it ->
                    !it.self.name().equals("hashCode")
                        && it.callsAny("hashCode", "identityHashCode"));
  }

  /** Whether a library's class stands for something outside the heap, such as a texture. */
  private boolean isResource(Class<?> type) {
    return AutoCloseable.class.isAssignableFrom(type)
        || hasInterfaceNamed(type, "Disposable")
        || (!isPlain(type) && code.methodsOf(type).stream().anyMatch(method -> method.isNative));
  }

  /**
   * Whether a library's class is saved by its fields, though nothing shows that it is mere data.
   */
  boolean mayBeHandle(Class<?> type) {
    return !isOwn(type)
        && kind(type) == DerivedType.Kind.CLASS
        && !isPlain(type)
        && !isContainer(type)
        && !Serializable.class.isAssignableFrom(type)
        && adaptedBase(type) == null;
  }

  /** Whether a save must run the serialization methods of a class. */
  boolean isSerialized(Class<?> type) {
    return adaptedBase(type) == null && new SerialMethods(type).exist() && !isArrayTable(type);
  }

  /**
   * Whether a library's collection keeps all that it has in transient arrays. Saving those keeps
   * its order, which its own {@code readObject} would not.
   */
  boolean isArrayTable(Class<?> type) {
    List<Class<?>> kept =
        Reflection.instanceFields(type, null).stream()
            .filter(
                field ->
                    Modifier.isTransient(field.getModifiers()) && !field.getType().isPrimitive())
            .<Class<?>>map(Field::getType)
            .toList();
    SerialMethods methods = new SerialMethods(type);
    return isContainer(type)
        && !isSurelyOwn(type)
        && CollectionKind.extendedBy(type) == null
        && !methods.replaces()
        && !methods.levels.isEmpty()
        && kept.stream().anyMatch(Class::isArray)
        && kept.stream()
            .allMatch(
                it ->
                    it.isArray()
                        ? it.getComponentType().isPrimitive() || it == Object[].class
                        : it.isInterface() && isContainer(it));
  }

  /** Whether the objects of a class write all their state themselves, or always write another. */
  boolean writesItselfWhole(Class<?> type) {
    SerialMethods methods = new SerialMethods(type);
    boolean mayStay = false;
    for (Class<?> level = type; level != null && isOwn(level); level = level.getSuperclass()) {
      mayStay |=
          code.methodsOf(level).stream()
              .anyMatch(it -> it.self.name().equals("writeReplace") && it.returnsThis);
    }
    return (adaptedBase(type) == type && adaptedFields(type).isEmpty())
        || (isSerialized(type) && (methods.isExternal || (methods.replaces() && !mayStay)));
  }

  /** Whether a class has a {@code writeObject} that takes the place of its fields. */
  boolean skipsItsFields(Class<?> type) {
    return code.methodsOf(type).stream()
        .anyMatch(
            it ->
                it.self.signature().equals("writeObject(Ljava/io/ObjectOutputStream;)V")
                    && !it.callsAny("defaultWriteObject", "putFields"));
  }

  /** Whether a library's class is mere data, such as a vector or a colour. */
  private boolean isPlain(Class<?> type) {
    if (type.isArray()) {
      return isPlain(type.getComponentType());
    } else if (isScalarOrString(type)) {
      return true;
    }
    if (plain.putIfAbsent(type, false) == null) {
      plain.put(
          type,
          !isJdk(type)
              && !isContainer(type)
              && (type.isRecord() || Reflection.constructor(type) != null)
              && Reflection.instanceFields(type, null).stream()
                  .allMatch(field -> Reflection.holdsState(field) && isPlain(field.getType())));
    }
    return plain.getOrDefault(type, false);
  }

  /** Whether nothing is lost with the identity of this class's objects. */
  private boolean isValue(Class<?> type) {
    long fields = state(type).count();
    return type.isRecord()
        && fields > 0
        && fields <= MAX_STRUCT_FIELDS
        && !isSerialized(type)
        && state(type).allMatch(field -> isScalarOrString(field.getType()))
        && Stream.of(type.getInterfaces()).allMatch(TypeMapper::holdsAnything)
        && !code.mayUseIdentity(type);
  }

  private static boolean isScalarOrString(Class<?> type) {
    return type.isPrimitive() || type.isEnum() || type == String.class;
  }

  private static Stream<Field> state(Class<?> type) {
    return Reflection.instanceFields(type, null).stream().filter(Reflection::holdsState);
  }

  /** The classes at or below a type that the application, or a library for it, makes objects of. */
  List<Class<?>> created(Class<?> type) {
    return created.computeIfAbsent(
        type,
        key ->
            code.createdBelow(type, this::find).stream()
                .<@Nullable Class<?>>map(this::find)
                .filter(
                    each ->
                        each != null
                            && !Reflection.isAbstract(each)
                            && !each.getSuperclass().isEnum())
                .toList());
  }

  private @Nullable Class<?> find(String internalName) {
    return loader.find(internalName.replace('/', '.'));
  }

  /**
   * The classes below a type, by name: all of the application's, those of libraries that it can
   * make, and the plain ones from the jar of the type itself. Of the JDK's interfaces, which all
   * sorts of code implements, only the application's named classes count.
   */
  List<Class<?>> subtypes(Class<?> type) {
    List<Class<?>> known = subtypes.get(type);
    if (known == null) {
      known = Modifier.isFinal(type.getModifiers()) || type.isEnum() ? List.of() : search(type);
      subtypes.put(type, known);
    }
    return known;
  }

  private List<Class<?>> search(Class<?> type) {
    Path home = classPath.entryOf(ClassPath.internalName(type));
    Set<String> names = new TreeSet<>();
    Deque<String> work = new ArrayDeque<>(List.of(ClassPath.internalName(type)));
    while (!work.isEmpty()) {
      String parent = work.remove();
      classPath.children(parent, ownEntries).stream().filter(names::add).forEach(work::add);
      if (home != null && !ownEntries.contains(home)) {
        classPath.children(parent, Set.of(home)).stream().filter(names::add).forEach(work::add);
      }
    }
    List<Class<?>> made = isJdk(type) ? List.of() : created(type);
    made.stream().filter(each -> each != type).map(ClassPath::internalName).forEach(names::add);
    names.removeIf(code::isSavegraph);
    List<Class<?>> found = new ArrayList<>();
    for (String name : names) {
      Class<?> each = find(name);
      if (each == null && ownEntries.contains(classPath.entryOf(name))) {
        report.problem(name.replace('/', '.') + " " + DeriveReport.needs(loader.missingPart(name)));
      } else if (each != null
          && !each.isInterface()
          && !each.getSuperclass().isEnum()
          && (isUnnamed(each)
              ? !isJdk(type) && (isOwn(each) || made.contains(each))
              : isOwn(each) || isPlain(each) || made.contains(each))) {
        found.add(each);
      }
    }
    return found;
  }
}
