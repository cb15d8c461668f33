package dev.savegraph.derive.classfile;

import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Works out which constants a constructor stores in a field. A value is a number, a string, the
 * {@link MethodCode.Member} of a static field, a {@link Made}, a {@link Listed} or a {@link Mark}.
 * At an instruction that it does not know it forgets every value, so it never guesses.
 */
public final class ConstructorStores {
  /** The values that have no content. */
  public enum Mark {
    NULL,
    THIS,
    UNCONSTRUCTED,
    /** Something that static fields lead to, as in {@code Game.INSTANCE.style}. */
    BORROWED,
    UNKNOWN
  }

  /** A new object from the constructor without arguments of the class with this internal name. */
  public record Made(String type) {}

  /** An empty collection or a list, from a function such as {@code List.of} or {@code listOf}. */
  public record Listed(List<Object> items) {}

  private static final int MAX_ITEMS = 100;
  private static final String LISTS =
      "java/util/List\\.of|kotlin/collections/CollectionsKt\\.(list|mutableList|arrayList)Of";
  private static final String EMPTY_COLLECTIONS =
      "java/util/(Set|Map)\\.of|(java/util/Collections|kotlin/collections/\\w+)\\.empty(List|Set|Map)";
  private static final String BOXING = "java/lang/(?!String)\\w+\\.valueOf\\(.\\).*";

  private final Deque<Object> stack = new ArrayDeque<>();
  private final Map<Integer, Object> variables = new HashMap<>();

  private final ProgramCode code;

  private ConstructorStores(ProgramCode code) {
    this.code = code;
  }

  /** A value for each instruction of the constructor that assigns the field. */
  public static List<Object> of(MethodCode constructor, Field field, ProgramCode code) {
    ConstructorStores state = new ConstructorStores(code);
    List<Object> stored = new ArrayList<>();
    for (MethodCode.Instruction step : constructor.instructions) {
      MethodCode.Member member = step.member();
      if (step.opcode() == Opcodes.PUTFIELD && member != null && code.has(Set.of(member), field)) {
        Object value = state.pop();
        stored.add(state.pop() == Mark.THIS && !step.isConditional() ? value : Mark.UNKNOWN);
      } else if (step.isConditional() || !state.follow(step)) {
        state.stack.clear();
        state.variables.clear();
      }
    }
    return stored;
  }

  private Object pop() {
    return Objects.requireNonNullElse(stack.poll(), Mark.UNKNOWN);
  }

  /** Returns whether the effect of the instruction is known. */
  private boolean follow(MethodCode.Instruction step) {
    MethodCode.Member member = step.member();
    Object constant = step.constant();
    switch (step.opcode()) {
      case Opcodes.CHECKCAST -> {}
      case Opcodes.ACONST_NULL -> stack.push(Mark.NULL);
      case Opcodes.NEW -> stack.push(Mark.UNCONSTRUCTED);
      case Opcodes.DUP -> stack.push(Objects.requireNonNullElse(stack.peek(), Mark.UNKNOWN));
      case Opcodes.GETSTATIC -> stack.push(Objects.requireNonNull(member));
      case Opcodes.ASTORE -> variables.put(step.variable(), pop());
      case Opcodes.ALOAD ->
          stack.push(
              step.variable() == 0
                  ? Mark.THIS
                  : variables.getOrDefault(step.variable(), Mark.UNKNOWN));
      case Opcodes.ANEWARRAY -> {
        if (!(pop() instanceof Integer size) || size < 0 || size > MAX_ITEMS) {
          return false;
        }
        Object[] array = new Object[size];
        Arrays.fill(array, Mark.NULL);
        stack.push(array);
      }
      case Opcodes.AASTORE -> {
        Object item = pop();
        if (!(pop() instanceof Integer index && pop() instanceof Object[] array)
            || index < 0
            || index >= array.length) {
          return false;
        }
        array[index] = item;
      }
      case Opcodes.INVOKESPECIAL -> {
        if (member == null
            || !member.signature().equals("<init>()V")
            || pop() != Mark.UNCONSTRUCTED) {
          return false;
        }
        pop();
        stack.push(new Made(member.owner()));
      }
      case Opcodes.INVOKESTATIC -> {
        MethodCode.Member method = Objects.requireNonNull(member);
        return isKnown(method) ? call(method) : code.isGetter(method) && borrow(method, false);
      }
      case Opcodes.INVOKEVIRTUAL, Opcodes.INVOKEINTERFACE -> {
        MethodCode.Member method = Objects.requireNonNull(member);
        return code.isGetter(method) && borrow(method, true);
      }
      case Opcodes.GETFIELD -> {
        return borrowFrom(pop());
      }
      case Opcodes.AALOAD -> {
        pop();
        return borrowFrom(pop());
      }
      default -> {
        if (constant == null) {
          return false;
        }
        stack.push(constant);
      }
    }
    return true;
  }

  private boolean borrow(MethodCode.Member getter, boolean hasReceiver) {
    for (int i = Type.getArgumentTypes(getter.descriptor()).length; i > 0; i--) {
      pop();
    }
    return !getter.descriptor().endsWith("V") && borrowFrom(hasReceiver ? pop() : Mark.BORROWED);
  }

  private boolean borrowFrom(Object holder) {
    boolean isStatic = holder == Mark.BORROWED || holder instanceof MethodCode.Member;
    stack.push(isStatic ? Mark.BORROWED : Mark.UNKNOWN);
    return true;
  }

  private static boolean isKnown(MethodCode.Member method) {
    String name = method.owner() + "." + method.name();
    return name.matches(LISTS)
        || (method.descriptor().startsWith("()") && name.matches(EMPTY_COLLECTIONS))
        || isBoxing(method);
  }

  private static boolean isBoxing(MethodCode.Member method) {
    return (method.owner() + "." + method.name() + method.descriptor()).matches(BOXING);
  }

  private boolean call(MethodCode.Member method) {
    if (isBoxing(method)) {
      return true;
    }
    int count = Type.getArgumentTypes(method.descriptor()).length;
    List<Object> items = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      items.add(0, pop());
    }
    if (!method.descriptor().startsWith("([")) {
      stack.push(new Listed(items));
    } else {
      stack.push(
          items.get(0) instanceof Object[] array ? new Listed(List.of(array)) : Mark.UNKNOWN);
    }
    return true;
  }
}
