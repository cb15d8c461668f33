package dev.savegraph.derive;

import dev.savegraph.compiler.java.JavaGenerator;
import dev.savegraph.compiler.java.annotation.JavaAnnotations;
import dev.savegraph.derive.classfile.ProgramCode;
import dev.savegraph.derive.classfile.SkeletonLoader;
import dev.savegraph.internal.reflect.classes.Generics;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.serial.SerialMethods;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.model.ExternDef;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Type;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds every Java type that a save can hold. It starts from the roots and from the types that the
 * schema already binds, and follows fields and subclasses.
 */
final class TypeDiscovery {
  final SkeletonLoader loader;
  final TypeClassifier classes;
  final Exclusions exclusions;
  final DeriveReport report;
  final CheckedSchema old;
  final ProgramCode code;
  final HiddenTypes hidden;

  private final Set<String> awaited;
  private final NameAllocator names = new NameAllocator();
  private final Map<Class<?>, DerivedType> derivedTypes = new LinkedHashMap<>();
  private final Map<String, DerivedType> byName = new HashMap<>();
  private final Set<Class<?>> opened = new HashSet<>();
  private final Set<Class<?>> forcedExterns = new HashSet<>();
  private final Deque<Runnable> work = new ArrayDeque<>();

  /** The schema's types whose class is gone, by the simple name that it had. */
  private final Map<String, String> vanished = new HashMap<>();

  TypeDiscovery(
      SchemaSoFar existing,
      SkeletonLoader loader,
      TypeClassifier classes,
      Exclusions exclusions,
      DeriveReport report) {
    old = existing.schema();
    awaited = existing.awaited();
    this.loader = loader;
    this.classes = classes;
    this.exclusions = exclusions;
    this.report = report;
    code = classes.code;
    hidden = new HiddenTypes(this);
  }

  List<DerivedType> run(List<Class<?>> roots, List<Class<?>> externs) {
    forcedExterns.addAll(externs);
    adoptSchema();
    for (Class<?> type : externs) {
      DerivedType known = derivedTypes.get(type);
      if (known != null && known.kind != DerivedType.Kind.EXTERN) {
        String message =
            "`--extern` does not change %s, which the schema already has; replace its declaration"
                + " with `@java(\"%s\") extern %1$s = string;` or another stored type";
        report.problem(message.formatted(known.name, type.getCanonicalName()));
      }
    }
    for (Class<?> root : roots) {
      String obstacle = obstacle(root);
      if (obstacle == null) {
        open(root);
      } else {
        report.problem(root.getName() + " cannot be saved: " + obstacle);
      }
    }
    while (!work.isEmpty()) {
      work.remove().run();
    }
    List<DerivedType> all = List.copyOf(derivedTypes.values());
    List<DerivedType> interfaces =
        all.stream().filter(d -> d.kind == DerivedType.Kind.INTERFACE).toList();
    all.stream()
        .filter(d -> d.kind == DerivedType.Kind.CLASS)
        .forEach(
            d -> {
              listParents(d, interfaces);
              new ConstructorFinder(this, d).run();
            });
    return all;
  }

  private void adoptSchema() {
    UnaryOperator<String> classNames = JavaGenerator.classNames(old);
    List<Declaration> declared =
        old.schema().declarations().stream().filter(it -> !awaited.contains(it.name())).toList();
    Stream.concat(declared.stream(), old.schema().removed().stream())
        .flatMap(MemberDeriver::allNames)
        .forEach(names::reserve);
    for (ExternDef extern : old.externs()) {
      names.reserve(extern.name());
      DerivedType derived =
          adopt(extern.name(), JavaAnnotations.javaName(old, extern), DerivedType.Kind.EXTERN);
      if (derived != null) {
        derived.parameters = extern.parameters();
      }
    }
    for (Declaration type : declared) {
      DerivedType derived = adopt(type.name(), classNames.apply(type.name()), kindOf(type));
      if (derived != null) {
        MemberDeriver.reserveNames(type, derived);
        if (type instanceof ClassDef classDef && classDef.base() != null) {
          derived.base = loader.find(classNames.apply(classDef.base()));
        }
        if (isBound(derived)) {
          work.add(() -> new MemberDeriver(this, derived).complete());
        }
      }
      if (type instanceof Composite composite) {
        composite.fields().forEach(field -> work.add(() -> openTargets(field.declaredType())));
      }
    }
  }

  private @Nullable DerivedType adopt(String name, String javaName, DerivedType.Kind kind) {
    Class<?> java = loader.find(javaName);
    if (java == null) {
      vanished.put(javaName.substring(javaName.lastIndexOf('.') + 1), name);
      return null;
    }
    return register(new DerivedType(java, name, kind, false));
  }

  private static DerivedType.Kind kindOf(Declaration type) {
    if (type instanceof Composite) {
      return type instanceof ClassDef ? DerivedType.Kind.CLASS : DerivedType.Kind.STRUCT;
    }
    return type instanceof EnumDef ? DerivedType.Kind.ENUM : DerivedType.Kind.INTERFACE;
  }

  boolean isBound(DerivedType derived) {
    return derived.isNew || JavaAnnotations.javaName(old.origin(derived.name)) != null;
  }

  private DerivedType register(DerivedType derived) {
    derivedTypes.putIfAbsent(derived.java, derived);
    byName.put(derived.name, derived);
    return derived;
  }

  private void openTargets(Type type) {
    for (Type part : TypeParts.all(old.schema(), type.stored())) {
      DerivedType target = part instanceof Type.Reference to ? byName.get(to.target()) : null;
      if (target != null) {
        open(target.java);
      }
    }
  }

  Collection<DerivedType> types() {
    return derivedTypes.values();
  }

  boolean isDeclared(Class<?> type) {
    return derivedTypes.containsKey(type);
  }

  /** The member names that a new member of this type must avoid. */
  Set<String> namesInFamily(DerivedType derived) {
    Set<String> taken = new HashSet<>();
    for (DerivedType other : derivedTypes.values()) {
      if (other.java.isAssignableFrom(derived.java) || derived.java.isAssignableFrom(other.java)) {
        taken.addAll(other.takenNames);
      }
    }
    return taken;
  }

  /** Why no schema type can stand for this one, with the fix. */
  @Nullable String obstacle(Class<?> type) {
    if (isDeclared(type) || forcedExterns.contains(type)) {
      return null;
    } else if (type.isEnum() && type.getEnumConstants().length == 0) {
      return type.getName() + " has no constants; give it one";
    }
    return null;
  }

  /**
   * Declares a type that a field or root has, and all classes below it. Null stands for an
   * interface that has values among them, so that only an {@code any} can hold it.
   */
  @Nullable DerivedType open(Class<?> type) {
    DerivedType.Kind kind = kind(type);
    boolean isAny =
        kind == DerivedType.Kind.INTERFACE
            && !isDeclared(type)
            && classes.subtypes(type).stream().anyMatch(this::isValue);
    DerivedType derived = isAny ? null : declare(type);
    if ((kind == DerivedType.Kind.CLASS || kind == DerivedType.Kind.INTERFACE)
        && opened.add(type)) {
      work.add(() -> declareSubtypes(type, isAny));
    }
    return derived;
  }

  /** Declares the classes among the arguments of a generic class, whose fields hold them. */
  void openArguments(java.lang.reflect.Type type) {
    if (type instanceof GenericArrayType array) {
      openArguments(array.getGenericComponentType());
    } else if (type instanceof ParameterizedType generic) {
      for (java.lang.reflect.Type argument : generic.getActualTypeArguments()) {
        Class<?> raw = Generics.erase(argument);
        if (!raw.isArray()
            && (raw.isEnum() || !classes.isJdk(raw))
            && !exclusions.has(raw)
            && obstacle(raw) == null
            && kind(raw) != DerivedType.Kind.EXTERN) {
          open(raw);
        }
        openArguments(argument);
      }
    }
  }

  private DerivedType.Kind kind(Class<?> type) {
    DerivedType known = derivedTypes.get(type);
    if (known != null) {
      return known.kind;
    } else if (forcedExterns.contains(type)) {
      return DerivedType.Kind.EXTERN;
    }
    Class<?> base = type.getSuperclass();
    boolean hasExternBase =
        base != null
            && classes.adaptedBase(type) == null
            && (forcedExterns.contains(base) || isDeclared(base))
            && isExtern(base);
    return hasExternBase ? DerivedType.Kind.EXTERN : classes.kind(type);
  }

  boolean isForcedExtern(Class<?> type) {
    return forcedExterns.contains(type);
  }

  boolean isExtern(Class<?> type) {
    return kind(type) == DerivedType.Kind.EXTERN;
  }

  private boolean isValue(Class<?> type) {
    return !exclusions.has(type) && (type.isEnum() || kind(type) == DerivedType.Kind.STRUCT);
  }

  /** No adapter could save that, as in the generator behind Kotlin's {@code Random.Default}. */
  private static boolean hasStatePerThread(Class<?> type) {
    return Reflection.instanceFields(type, null).stream()
        .filter(Reflection::holdsState)
        .anyMatch(field -> ThreadLocal.class.isAssignableFrom(field.getType()));
  }

  private void declareSubtypes(Class<?> type, boolean isAny) {
    List<Class<?>> subtypes = classes.subtypes(type);
    if (subtypes.isEmpty()
        && Reflection.isAbstract(type)
        && classes.isOwn(type)
        && !Reflection.isFunctional(type)) {
      report.note("no class on the class path implements " + type.getName() + "; only null saves");
    }
    for (Class<?> each : subtypes) {
      if (each != type
          && !type.isInterface()
          && !classes.isOwn(type)
          && classes.isSerialized(type)
          && classes.writesItselfWhole(type)
          && new SerialMethods(each).replaces()) {
        // The runtime saves it as its base, so only what it is replaced with needs a class.
        Stream.<Class<?>>iterate(each, it -> it != type, Class::getSuperclass)
            .forEach(hidden::writtenBy);
        continue;
      } else if (exclusions.has(each) || (!classes.isOwn(each) && hasStatePerThread(each))) {
        continue;
      }
      String obstacle = obstacle(each);
      if (obstacle == null && isExtern(each)) {
        obstacle = "it needs an adapter, and only a field of its own type can have one";
      } else if (obstacle == null && !isAny && isValue(each)) {
        obstacle = "it is a value; change the type of such fields to `any`";
      }
      if (obstacle == null) {
        declare(each);
      } else if (classes.isOwn(each)) {
        String message = "a save fails if a field of type %s holds a %s: %s";
        report.note(message.formatted(type.getSimpleName(), each.getName(), obstacle));
      }
    }
  }

  private DerivedType declare(Class<?> type) {
    DerivedType known = derivedTypes.get(type);
    if (known != null) {
      return known;
    }
    DerivedType.Kind kind = kind(type);
    String moved = vanished.remove(type.getSimpleName());
    if (moved != null) {
      String message = "%s seems to have moved; if so, write `@java(\"%s\")` on it";
      report.problem(message.formatted(moved, type.getCanonicalName()));
      return register(new DerivedType(type, moved, kind, false));
    }
    Class<?> base = kind == DerivedType.Kind.CLASS ? type.getSuperclass() : null;
    while (base != null && !isDeclared(base) && !canBeBase(base)) {
      base = base.getSuperclass();
    }
    if (base != null && declare(base).kind != DerivedType.Kind.CLASS) {
      base = null;
    }
    DerivedType derived = register(new DerivedType(type, names.claim(type), kind, true));
    derived.base = base;
    LibraryAdapters.Offer offer = classes.adapterOf(type);
    if (kind == DerivedType.Kind.EXTERN) {
      ExternSuggester.suggest(derived, offer == null ? null : offer.storedAs());
    } else if (kind == DerivedType.Kind.CLASS
        && classes.isSerialized(type)
        && (base == null || !isSerialized(declare(base)))) {
      derived.annotate("serialized", List.of());
    }
    if (offer != null && offer.field() != null) {
      derived.annotate("adapter", List.of(offer.field()));
    }
    derived.isAbstract =
        kind == DerivedType.Kind.CLASS
            && Reflection.isAbstract(type)
            && !(classes.writesItselfWhole(type) && new SerialMethods(type).replaces());
    work.add(() -> new MemberDeriver(this, derived).complete());
    return derived;
  }

  /** Whether the schema has a class, or one of its bases, run its serialization methods. */
  boolean isSerialized(DerivedType derived) {
    DerivedType base = derivedTypes.get(derived.base);
    return (derived.isNew ? derived.addedAnnotations : old.origin(derived.name).annotations())
            .containsKey("serialized")
        || (base != null && isSerialized(base));
  }

  private boolean canBeBase(Class<?> type) {
    return !exclusions.has(type) && kind(type) == DerivedType.Kind.CLASS;
  }

  private void listParents(DerivedType derived, List<DerivedType> interfaces) {
    DerivedType base = derivedTypes.get(derived.base);
    ClassDef known = old.schema().find(derived.name) instanceof ClassDef type ? type : null;
    if (derived.isNew && base != null) {
      derived.addedParents.add(base.name);
    } else if (!derived.isNew && (known == null || !isBound(derived))) {
      return;
    }
    for (Class<?> c = derived.java.getSuperclass(); c != null && c != derived.base; ) {
      DerivedType skipped = derivedTypes.get(c);
      if (skipped != null && skipped.kind == DerivedType.Kind.CLASS && opened.contains(c)) {
        String message = "%s now extends %s; make that its base, and move inherited fields there";
        report.problem(message.formatted(derived.name, skipped.name));
      }
      c = c.getSuperclass();
    }
    for (DerivedType each : interfaces) {
      if (each.java.isAssignableFrom(derived.java)
          && !(base != null && each.java.isAssignableFrom(base.java))
          && !(known != null && old.schema().isA(known, each.name))) {
        derived.addedParents.add(each.name);
      }
    }
  }
}
