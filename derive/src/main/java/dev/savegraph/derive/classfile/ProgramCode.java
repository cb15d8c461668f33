package dev.savegraph.derive.classfile;

import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * The code of an application, and of the parts of its libraries that it can reach: those whose
 * methods it calls, directly or not, on objects that something reachable makes. Class names are
 * internal.
 */
public final class ProgramCode {
  /** What the JDK or a serializer calls, so that no instruction on the class path need do so. */
  private static final Set<String> CALLBACKS =
      Set.of(
          "<clinit>",
          "writeObject",
          "readObject",
          "writeReplace",
          "readResolve",
          "writeExternal",
          "readExternal",
          "apply",
          "get",
          "run");

  private final ClassPath classPath;
  private final Predicate<String> isOwn;
  private final Map<String, List<MethodCode>> byClass = new HashMap<>();
  private final Map<String, List<String>> parents = new HashMap<>();
  private final List<MethodCode> own = new ArrayList<>();
  private final Set<MethodCode> reached = new LinkedHashSet<>();
  private final Set<String> created = new TreeSet<>();

  /** By the name of a field, the application's methods that read or write one of that name. */
  private final Map<String, Set<MethodCode>> users = new HashMap<>();

  /** By the signature of a method, the application's methods that call one with it. */
  private final Map<String, Set<MethodCode>> callers = new HashMap<>();

  /** By a signature, the application's methods that have it. */
  private final Map<String, List<MethodCode>> declarers = new HashMap<>();

  private final Set<String> called = new HashSet<>();
  private final Map<String, List<MethodCode>> awaitingCall = new HashMap<>();
  private final Set<String> live = new HashSet<>();
  private final Deque<MethodCode> work = new ArrayDeque<>();
  private final Map<MethodCode, Boolean> initialising = new HashMap<>();

  public ProgramCode(ClassPath classPath, Predicate<String> isOwn) {
    this.classPath = classPath;
    this.isOwn = isOwn;
    classPath.names().stream().filter(isOwn).sorted().forEach(name -> own.addAll(methodsOf(name)));
    for (MethodCode method : own) {
      Stream.of(method.reads, method.writes, method.staticReads, method.staticWrites)
          .flatMap(Set::stream)
          .forEach(
              field ->
                  users.computeIfAbsent(field.name(), name -> new LinkedHashSet<>()).add(method));
      method.calls.forEach(
          call ->
              callers.computeIfAbsent(call.signature(), it -> new LinkedHashSet<>()).add(method));
      declarers.computeIfAbsent(method.self.signature(), it -> new ArrayList<>()).add(method);
      reach(method);
      enliven(method.self.owner());
    }
    while (!work.isEmpty()) {
      follow(work.remove());
    }
  }

  /** Whether a class is Savegraph's own, which holds nothing of the application's state. */
  public boolean isSavegraph(String type) {
    // An application's jar may have the runtime inside.
    return type.startsWith("dev/savegraph/")
        && (!isOwn.test(type)
            || type.matches("dev/savegraph/((internal|binding|error|type|gdx)/.*|[^/]*)"));
  }

  /** None for a class that is not on the class path, or is Savegraph's. */
  public List<MethodCode> methodsOf(String type) {
    return byClass.computeIfAbsent(type, this::read);
  }

  public List<MethodCode> methodsOf(Class<?> type) {
    return methodsOf(ClassPath.internalName(type));
  }

  private List<MethodCode> read(String type) {
    List<MethodCode> methods = new ArrayList<>();
    ClassVisitor visitor =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            methods.add(new MethodCode(new MethodCode.Member(type, name, descriptor), access));
            return methods.get(methods.size() - 1);
          }
        };
    if (classPath.entryOf(type) != null && !isSavegraph(type)) {
      classPath.read(type).accept(visitor, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    }
    return methods;
  }

  /** A class and all its supertypes. */
  private Set<String> ancestry(String type) {
    List<String> all = new ArrayList<>(List.of(type));
    for (int i = 0; i < all.size(); i++) {
      parents
          .computeIfAbsent(
              all.get(i), it -> classPath.entryOf(it) == null ? List.of() : classPath.parents(it))
          .stream()
          .filter(parent -> !all.contains(parent))
          .forEach(all::add);
    }
    return new LinkedHashSet<>(all);
  }

  private void reach(MethodCode method) {
    if (reached.add(method)) {
      work.add(method);
    }
  }

  private void follow(MethodCode method) {
    // A class literal may be for reflection to make an object of.
    Stream.concat(method.created.stream(), method.named.stream())
        .filter(created::add)
        .forEach(this::enliven);
    for (MethodCode.Member field : method.staticReads) {
      methodsOf(field.owner()).stream()
          .filter(it -> it.self.name().equals("<clinit>"))
          .forEach(this::reach);
    }
    for (MethodCode.Member call : method.calls) {
      ancestry(call.owner()).stream()
          .flatMap(type -> methodsOf(type).stream())
          .filter(it -> it.self.signature().equals(call.signature()))
          .findFirst()
          .ifPresent(this::reach);
      if (called.add(call.signature())) {
        awaitingCall.getOrDefault(call.signature(), List.of()).forEach(this::reach);
      }
    }
  }

  /** Makes the methods of a class with objects reachable by a call on any of its supertypes. */
  private void enliven(String type) {
    for (String level : ancestry(type)) {
      for (MethodCode method : live.add(level) ? methodsOf(level) : List.<MethodCode>of()) {
        if (CALLBACKS.contains(method.self.name())
            || (!method.isConstructor() && called.contains(method.self.signature()))) {
          reach(method);
        } else if (!method.isConstructor()) {
          awaitingCall
              .computeIfAbsent(method.self.signature(), it -> new ArrayList<>())
              .add(method);
        }
      }
    }
  }

  /** The classes that reachable code makes objects of, and that are or extend a type. */
  public List<String> createdBelow(Class<?> type, Function<String, @Nullable Class<?>> loader) {
    String name = ClassPath.internalName(type);
    return created.stream()
        .filter(each -> classPath.entryOf(each) != null)
        .filter(
            each ->
                ancestry(each).stream()
                    .anyMatch(
                        level ->
                            level.equals(name)
                                || (classPath.entryOf(level) == null
                                    && loader.apply(level) != null
                                    && type.isAssignableFrom(loader.apply(level)))))
        .toList();
  }

  /** Whether the application may tell two equal objects of a final class apart. */
  public boolean mayUseIdentity(Class<?> type) {
    String name = ClassPath.internalName(type);
    return own.stream()
        .anyMatch(
            method ->
                method.created.contains("java/util/IdentityHashMap")
                    || (method.comparesObjects
                        && !method.self.name().equals("equals")
                        && method.handles(name)));
  }

  public Set<MethodCode> reached() {
    return reached;
  }

  /** The methods of the application and of a field's own class that read or write it. */
  public List<MethodCode> usersOf(Field field) {
    return Stream.concat(
            users.getOrDefault(field.getName(), Set.of()).stream(),
            methodsOf(field.getDeclaringClass()).stream())
        .distinct()
        .filter(
            it ->
                Stream.of(it.reads, it.writes, it.staticReads, it.staticWrites)
                    .anyMatch(some -> has(some, field)))
        .toList();
  }

  /** Whether a method returns only what was there before. */
  boolean isGetter(MethodCode.Member method) {
    return ancestry(method.owner()).stream()
        .flatMap(type -> methodsOf(type).stream())
        .filter(it -> it.self.signature().equals(method.signature()))
        .findFirst()
        .map(MethodCode::isGetter)
        .orElseGet(() -> MethodCode.isLookUp(method));
  }

  /** Whether one of some members is a field. */
  public boolean has(Set<MethodCode.Member> members, Field field) {
    String owner = ClassPath.internalName(field.getDeclaringClass());
    return members.stream()
        .anyMatch(it -> it.name().equals(field.getName()) && ancestry(it.owner()).contains(owner));
  }

  /**
   * The methods through which a value most likely gets into a field: its users, and two levels of
   * callers.
   */
  public Set<MethodCode> around(Field field) {
    Set<MethodCode> found = new LinkedHashSet<>(usersOf(field));
    List<MethodCode> helpers =
        found.stream()
            .flatMap(method -> method.calls.stream())
            .distinct()
            .filter(call -> isOwn.test(call.owner()) && !call.name().equals("<init>"))
            .flatMap(call -> methodsOf(call.owner()).stream().filter(it -> it.self.equals(call)))
            .toList();
    for (int level = 0; level < 2; level++) {
      List.copyOf(found).forEach(method -> found.addAll(callersOf(method)));
    }
    found.addAll(helpers);
    return found;
  }

  /**
   * The application's methods that may come to hold the value of a static field, through any number
   * of calls, results and other fields.
   *
   * @param canHold whether a variable of a type can hold that value
   */
  public Set<MethodCode> receivers(Field constant, Predicate<Type> canHold) {
    Set<MethodCode> found = new LinkedHashSet<>();
    Deque<MethodCode> rest = new ArrayDeque<>(usersOf(constant));
    rest.removeIf(it -> !has(it.staticReads, constant) || it.onlyLooksUp(constant.getName()));
    Set<String> followed = new HashSet<>();
    while (!rest.isEmpty()) {
      MethodCode method = rest.remove();
      if (!found.add(method)) {
        continue;
      } else if (canHold.test(Type.getReturnType(method.self.descriptor()))) {
        rest.addAll(callersOf(method));
      }
      for (MethodCode.Member call : method.calls) {
        if (Stream.of(Type.getArgumentTypes(call.descriptor())).anyMatch(canHold)
            && followed.add(call.owner() + call.signature())) {
          declarers.getOrDefault(call.signature(), List.of()).stream()
              .filter(
                  it ->
                      it.isConstructor()
                          ? it.self.equals(call)
                          : isOwn.test(call.owner())
                              || ancestry(it.self.owner()).contains(call.owner()))
              .forEach(rest::add);
        }
      }
      Stream.concat(method.writes.stream(), method.staticWrites.stream())
          .filter(
              field ->
                  canHold.test(Type.getType(field.descriptor())) && followed.add(field.signature()))
          .forEach(field -> rest.addAll(users.getOrDefault(field.name(), Set.of())));
    }
    return found;
  }

  private List<MethodCode> callersOf(MethodCode method) {
    String owner = method.self.owner();
    return callers.getOrDefault(method.self.signature(), Set.of()).stream()
        .filter(
            caller ->
                caller.calls.stream()
                    .anyMatch(
                        call ->
                            call.signature().equals(method.self.signature())
                                && (call.owner().equals(owner)
                                    || (!method.isConstructor()
                                        && (ancestry(owner).contains(call.owner())
                                            || ancestry(call.owner()).contains(owner))))))
        .toList();
  }

  /** Whether a method runs only while a class is being initialised. */
  public boolean onlyInitialises(MethodCode method) {
    if (initialising.putIfAbsent(method, false) == null) {
      List<MethodCode> all = callersOf(method);
      initialising.put(
          method,
          method.self.name().equals("<clinit>")
              || (!all.isEmpty() && all.stream().allMatch(this::onlyInitialises)));
    }
    return initialising.getOrDefault(method, false);
  }
}
