package dev.savegraph.derive;

import dev.savegraph.derive.classfile.ClassPath;
import dev.savegraph.derive.classfile.SkeletonLoader;
import dev.savegraph.internal.reflect.Reflection;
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
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Decides whether a Java type becomes a class, struct, enum, interface or extern, and finds its
 * subtypes. Both depend on whether it is the application's own or a library's.
 */
final class TypeClassifier {
  private static final int MAX_STRUCT_FIELDS = 127;

  private final ClassPath classPath;
  private final SkeletonLoader loader;
  private final DeriveReport report;
  private final Set<Path> ownEntries;
  private final Set<String> vendors = new HashSet<>();
  private final Map<Class<?>, List<Class<?>>> subtypes = new HashMap<>();
  private final Map<Class<?>, Boolean> plain = new HashMap<>();

  /** The application is all folders, and the jars with a class in or below a root's package. */
  TypeClassifier(
      ClassPath classPath, SkeletonLoader loader, List<Class<?>> roots, DeriveReport report) {
    this.classPath = classPath;
    this.loader = loader;
    this.report = report;
    ownEntries = new HashSet<>(classPath.folders());
    roots.forEach(root -> vendors.add(vendor(root)));
    Set<String> packages = new HashSet<>();
    roots.forEach(root -> packages.add(root.getPackageName().replace('.', '/') + "/"));
    for (String name : classPath.names()) {
      for (String prefix : packages) {
        if (name.startsWith(prefix) || (prefix.length() == 1 && name.indexOf('/') < 0)) {
          ownEntries.add(classPath.entryOf(name));
        }
      }
    }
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

  /** The start of a package, such as {@code com.acme} or {@code game}. */
  private static String vendor(Class<?> type) {
    return type.getPackageName().replaceAll("^([^.]{1,3}\\.[^.]+|[^.]+).*", "$1");
  }

  boolean isJdk(Class<?> type) {
    return loader.skeleton(type) == null;
  }

  DerivedType.Kind kind(Class<?> type) {
    if (type.isEnum()) {
      return DerivedType.Kind.ENUM;
    } else if (type.isInterface()) {
      boolean isOpen = isOwn(type) || (!isContainer(type) && !subtypes(type).isEmpty());
      return isOpen ? DerivedType.Kind.INTERFACE : DerivedType.Kind.EXTERN;
    } else if (!isBindable(type)) {
      return DerivedType.Kind.EXTERN;
    }
    return isValue(type) ? DerivedType.Kind.STRUCT : DerivedType.Kind.CLASS;
  }

  static boolean isContainer(Class<?> type) {
    return Iterable.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
  }

  static boolean isUnnamed(Class<?> type) {
    return type.getCanonicalName() == null;
  }

  /** Whether a class can be saved by its fields. */
  private boolean isBindable(Class<?> type) {
    if (isJdk(type) || state(type).anyMatch(field -> isJdk(field.getDeclaringClass()))) {
      return false;
    }
    // A library's hash table would come back with its keys in the slots of their old hash codes.
    for (Class<?> level = type; !isJdk(level); level = level.getSuperclass()) {
      if (isContainer(level) && !isSurelyOwn(level)) {
        return false;
      }
    }
    return isOwn(type)
        || isPlain(type)
        || subtypes(type).stream().anyMatch(each -> isOwn(each) && !isUnnamed(each));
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
        && state(type).allMatch(field -> isScalarOrString(field.getType()))
        && Stream.of(type.getInterfaces()).allMatch(TypeMapper::holdsAnything);
  }

  private static boolean isScalarOrString(Class<?> type) {
    return type.isPrimitive() || type.isEnum() || type == String.class;
  }

  private static Stream<Field> state(Class<?> type) {
    return Reflection.instanceFields(type, null).stream().filter(Reflection::holdsState);
  }

  /**
   * The classes below a type, by name: all of the application's, and the plain ones from the jar of
   * the type itself. Other jars are not read, so their size costs no time.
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
    List<Class<?>> found = new ArrayList<>();
    for (String name : names) {
      String binaryName = name.replace('/', '.');
      Class<?> each = loader.find(binaryName);
      if (each == null && ownEntries.contains(classPath.entryOf(name))) {
        report.problem(binaryName + " " + DeriveReport.needs(loader.missingPart(name)));
      } else if (each != null
          && !each.isInterface()
          && !each.getSuperclass().isEnum()
          && (isOwn(each) || (isPlain(each) && !isUnnamed(each)))) {
        found.add(each);
      }
    }
    return found;
  }
}
