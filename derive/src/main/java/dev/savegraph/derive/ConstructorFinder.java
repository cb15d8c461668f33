package dev.savegraph.derive;

import dev.savegraph.derive.classfile.ClassPath;
import dev.savegraph.derive.classfile.MethodCode;
import dev.savegraph.derive.classfile.ProgramCode;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.serial.SerialMethods;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Decides how a load makes a class that has no constructor without arguments. It runs none, unless
 * one sets what no save holds: an unsaved field or a lambda.
 */
final class ConstructorFinder {
  /**
   * What a constructor does with its parameters.
   *
   * @param fields for each, the field that it is stored in, or null
   * @param used those that are also used in some other way
   */
  private record Flow(List<@Nullable Field> fields, Set<Integer> used, List<MethodCode> chain) {}

  private final TypeDiscovery discovery;
  private final ProgramCode code;
  private final DerivedType derived;

  ConstructorFinder(TypeDiscovery discovery, DerivedType derived) {
    this.discovery = discovery;
    this.derived = derived;
    code = discovery.code;
  }

  /** Whether a load cannot simply call a constructor of this class. */
  static boolean isNeeded(Class<?> type) {
    return !Reflection.isAbstract(type) && !type.isRecord() && Reflection.constructor(type) == null;
  }

  /** Whether a constructor, or a method that it calls on its own class, gives a field a value. */
  static boolean isInitialised(Field field, ProgramCode code) {
    List<MethodCode> methods = code.methodsOf(field.getDeclaringClass());
    for (MethodCode constructor : methods) {
      List<MethodCode.Instruction> steps = constructor.instructions;
      for (int i = 1; i < steps.size(); i++) {
        MethodCode.Member member = steps.get(i).member();
        boolean isZero =
            Set.of(
                    Opcodes.ACONST_NULL,
                    Opcodes.ICONST_0,
                    Opcodes.LCONST_0,
                    Opcodes.FCONST_0,
                    Opcodes.DCONST_0)
                .contains(steps.get(i - 1).opcode());
        if (member != null
            && (steps.get(i).opcode() == Opcodes.PUTFIELD
                ? !isZero && code.has(Set.of(member), field)
                : methods.stream()
                    .anyMatch(
                        it ->
                            !it.isConstructor()
                                && it.self.equals(member)
                                && code.has(it.writes, field)))) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Whether each of several constructors gives a field the same lambda, and nothing else assigns
   * it.
   */
  static boolean getsOneLambda(Field field, ProgramCode code) {
    List<List<MethodCode.Member>> sources = new ArrayList<>();
    for (MethodCode method : code.usersOf(field)) {
      if (!method.isConstructor() && code.has(method.writes, field)) {
        return false;
      }
      List<MethodCode.Member> lambdas = new ArrayList<>();
      for (MethodCode.Instruction step : method.instructions) {
        MethodCode.Member member = step.member();
        if (member != null && step.opcode() == Opcodes.INVOKEDYNAMIC) {
          lambdas.add(member);
        } else if (member != null && step.opcode() == Opcodes.PUTFIELD) {
          if (code.has(Set.of(member), field)) {
            sources.add(lambdas);
          }
          lambdas = new ArrayList<>();
        }
      }
    }
    return sources.size() > 1 && !sources.get(0).isEmpty() && Set.copyOf(sources).size() == 1;
  }

  /** Of a class that the schema has already, it looks only at new fields that are not saved. */
  void run() {
    Class<?> type = derived.java;
    Map<String, List<String>> stated =
        derived.isNew ? Map.of() : discovery.old.origin(derived.name).annotations();
    if (!isNeeded(type)
        || !discovery.isBound(derived)
        || discovery.classes.writesItselfWhole(type)
        || stated.containsKey("constructor")
        || stated.containsKey("initializes")
        || derived.addedAnnotations.containsKey("constructor")) {
      return;
    }
    Map<Field, String> saved = new HashMap<>();
    Set<String> ignored = new HashSet<>();
    for (DerivedType level : discovery.types()) {
      if (level.java.isAssignableFrom(type)) {
        saved.putAll(level.savedFields);
        ignored.addAll(level.addedAnnotations.getOrDefault("ignore", List.of()));
      }
    }
    List<String> unset =
        unset(saved).stream()
            .filter(
                it ->
                    derived.isNew
                        || Modifier.isTransient(it.getModifiers())
                        || ignored.contains(it.getName()))
            .map(Field::getName)
            .filter(name -> !stated.getOrDefault("renews", List.of()).contains(name))
            .toList();
    List<String> arguments =
        derived.isNew
            ? arguments(
                saved, flow -> !unset.isEmpty() || makesLambdas(flow) || sparesFinalFields(flow))
            : unset.isEmpty() ? null : harmless(saved);
    if (arguments != null) {
      derived.annotate("constructor", arguments);
    } else {
      renewOrReport(unset);
    }
  }

  /** The fields that only a constructor sets. */
  private List<Field> unset(Map<Field, String> saved) {
    Class<?> type = derived.java;
    SerialMethods serial = new SerialMethods(type);
    boolean restoresItself =
        serial.replaces()
            || serial.levels.stream().anyMatch(level -> level.read() != null)
            || (Serializable.class.isAssignableFrom(type) && !discovery.classes.isSurelyOwn(type))
            || TypeClassifier.hasInterfaceNamed(type, "AfterLoad");
    return Reflection.instanceFields(type, null).stream()
        .filter(field -> !saved.containsKey(field) && !restoresItself && isInitialised(field, code))
        .toList();
  }

  /**
   * The arguments for {@code @constructor} of one that loads may begin to run, as it changes
   * nothing outside the new object; null if there is none.
   *
   * @param saved the schema's name for each saved field of the class and its bases
   */
  @Nullable List<String> harmless(Map<Field, String> saved) {
    return discovery.old.origin(derived.name).annotations().containsKey("constructor")
        ? null
        : arguments(saved, flow -> flow.chain().stream().allMatch(this::keepsToItself));
  }

  private boolean keepsToItself(MethodCode constructor) {
    return constructor.staticWrites.isEmpty()
        && (constructor.staticReads.isEmpty() || constructor.changed.isEmpty())
        && constructor.calls.stream()
            .allMatch(
                call ->
                    call.name().matches("<init>|.*lambda\\$.*")
                        || !discovery.classes.isOwn(call.owner()));
  }

  private @Nullable List<String> arguments(Map<Field, String> saved, Predicate<Flow> isWanted) {
    Class<?> type = derived.java;
    for (MethodCode constructor : code.methodsOf(type)) {
      Flow flow = constructor.isConstructor() ? flow(constructor, type) : null;
      if (flow != null
          && isSafe(flow, saved)
          && isWanted.test(flow)
          && Reflection.constructor(
                  type, flow.fields().stream().map(Field::getType).toArray(Class<?>[]::new))
              != null) {
        return flow.fields().stream().map(saved::get).toList();
      }
    }
    return null;
  }

  private void renewOrReport(List<String> fields) {
    Class<?> type = derived.java;
    List<String> unset =
        fields.stream()
            .filter(
                name ->
                    !renew(
                        Objects.requireNonNull(
                            Reflection.findAmong(Reflection.instanceFields(type, null), name))))
            .toList();
    if (!unset.isEmpty()) {
      derived.annotate("initializes", unset);
      discovery.report.problem(
          ("%1$s has no constructor that a load can call, so %2$s would stay unset; add one without arguments, which may be"
                  + " private, or give the format `withFactory(%3$s.class, stored -> new %3$s(...))`")
              .formatted(derived.name, String.join(", ", unset), type.getSimpleName()));
    }
  }

  /**
   * Has a load give a field what it would, if every constructor sets it with a {@code new} that
   * takes nothing.
   */
  private boolean renew(Field field) {
    Set<@Nullable String> made = new HashSet<>();
    for (MethodCode constructor : code.methodsOf(field.getDeclaringClass())) {
      List<MethodCode.Instruction> steps = constructor.instructions;
      for (int i = 1; i < steps.size(); i++) {
        MethodCode.Member member = steps.get(i).member();
        MethodCode.Member call = steps.get(i - 1).member();
        if (member != null && code.has(Set.of(member), field)) {
          boolean isPlain =
              steps.get(i).opcode() == Opcodes.PUTFIELD
                  && i > 3
                  && steps.get(i - 4).variable() == 0
                  && call != null
                  && call.signature().equals("<init>()V");
          made.add(isPlain && call != null ? call.owner().replace('/', '.') : null);
        }
      }
    }
    String only = made.size() == 1 ? made.iterator().next() : null;
    if (only != null) {
      derived.annotate("renews", List.of(field.getName(), only));
    }
    return only != null;
  }

  /** Whether a load can call it with the saved scalars and strings, and null for all else. */
  private boolean isSafe(Flow flow, Map<Field, String> saved) {
    for (int i = 0; i < flow.fields().size(); i++) {
      Field field = flow.fields().get(i);
      if (field == null || !saved.containsKey(field)) {
        return false;
      }
      boolean isSeen =
          flow.used().contains(i)
              || flow.chain().stream().anyMatch(it -> code.has(it.reads, field) || callsItself(it));
      // A value that has changed since may be one that the constructor refuses.
      boolean isAsGiven =
          isPassed(field)
              && code.usersOf(field).stream()
                  // The code that is generated for `@direct` only puts back what was saved.
                  .filter(it -> !it.self.owner().endsWith("_Binding"))
                  .noneMatch(it -> !it.isConstructor() && code.has(it.writes, field));
      if (isSeen && !isAsGiven) {
        return false;
      }
    }
    return true;
  }

  private static boolean isPassed(Field field) {
    return field.getType().isPrimitive()
        || field.getType().isEnum()
        || field.getType() == String.class;
  }

  private boolean callsItself(MethodCode constructor) {
    return constructor.instructions.stream()
        .anyMatch(
            step -> {
              MethodCode.Member member = step.member();
              Class<?> owner =
                  member == null
                          || member.name().equals("<init>")
                          || (step.opcode() != Opcodes.INVOKEVIRTUAL
                              && step.opcode() != Opcodes.INVOKESPECIAL)
                      ? null
                      : discovery.loader.find(member.owner().replace('/', '.'));
              return owner != null && owner != Object.class && owner.isAssignableFrom(derived.java);
            });
  }

  private static boolean makesLambdas(Flow flow) {
    return flow.chain().stream()
        .flatMap(it -> it.instructions.stream())
        .anyMatch(step -> step.opcode() == Opcodes.INVOKEDYNAMIC && step.member() != null);
  }

  /** Whether it does nothing but store scalars and strings, some in final fields. */
  private boolean sparesFinalFields(Flow flow) {
    return discovery.classes.isSurelyOwn(derived.java)
        && flow.fields().stream().allMatch(ConstructorFinder::isPassed)
        && flow.fields().stream().anyMatch(field -> Modifier.isFinal(field.getModifiers()))
        && flow.chain().stream()
            .allMatch(
                it ->
                    it.staticWrites.isEmpty()
                        && it.calls.stream().allMatch(call -> call.name().equals("<init>")));
  }

  private Flow flow(MethodCode constructor, Class<?> type) {
    List<Integer> variables = new ArrayList<>();
    int next = 1;
    for (org.objectweb.asm.Type parameter :
        org.objectweb.asm.Type.getArgumentTypes(constructor.self.descriptor())) {
      variables.add(next);
      next += parameter.getSize();
    }
    Flow flow =
        new Flow(
            new ArrayList<>(Collections.nCopies(variables.size(), null)),
            new HashSet<>(),
            new ArrayList<>(List.of(constructor)));
    List<MethodCode.Instruction> steps = new ArrayList<>(constructor.instructions);
    passOn(steps, variables, type, flow);
    for (int i = 0; i < steps.size(); i++) {
      int parameter = variables.indexOf(steps.get(i).variable());
      MethodCode.Member target =
          i + 1 < steps.size() && steps.get(i + 1).opcode() == Opcodes.PUTFIELD
              ? steps.get(i + 1).member()
              : null;
      if (parameter >= 0 && target != null && i > 0 && steps.get(i - 1).variable() == 0) {
        flow.fields()
            .set(
                parameter,
                Reflection.findAmong(Reflection.instanceFields(type, null), target.name()));
      } else if (parameter >= 0) {
        flow.used().add(parameter);
      }
    }
    return flow;
  }

  /**
   * Follows the call of {@code super} or {@code this}, and takes its plain arguments out of the
   * steps.
   */
  private void passOn(
      List<MethodCode.Instruction> steps, List<Integer> variables, Class<?> type, Flow flow) {
    int pending = 0;
    for (int i = 0; i < steps.size(); i++) {
      MethodCode.Member call = steps.get(i).member();
      pending += steps.get(i).opcode() == Opcodes.NEW ? 1 : 0;
      if (call == null
          || !call.name().equals("<init>")
          || steps.get(i).opcode() != Opcodes.INVOKESPECIAL
          || pending-- > 0) {
        continue;
      }
      Class<?> owner =
          call.owner().equals(ClassPath.internalName(type)) ? type : type.getSuperclass();
      MethodCode next =
          code.methodsOf(owner).stream()
              .filter(it -> it.self.equals(call))
              .findFirst()
              .orElse(null);
      Flow inner = next == null || flow.chain().contains(next) ? null : flow(next, owner);
      int first = inner == null ? 0 : i - inner.fields().size();
      if (inner != null) {
        flow.chain().addAll(inner.chain());
      }
      boolean isPlain =
          first > 0
              && steps.get(first - 1).variable() == 0
              && steps.subList(first, i).stream().allMatch(it -> it.opcode() <= Opcodes.ALOAD);
      for (int k = i - 1; inner != null && isPlain && k >= first; k--) {
        int parameter = variables.indexOf(steps.remove(k).variable());
        if (parameter >= 0) {
          flow.fields().set(parameter, inner.fields().get(k - first));
          if (inner.used().contains(k - first)) {
            flow.used().add(parameter);
          }
        }
      }
      return;
    }
  }
}
