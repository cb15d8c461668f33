package dev.savegraph.derive.classfile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** What one method does, as far as a pass over its instructions shows. Class names are internal. */
public final class MethodCode extends MethodVisitor {
  private static final Pattern CHANGING =
      Pattern.compile(
          "(add|put|remove|clear|set|offer|poll|push|pop|compute|merge|replace|retain|insert|append|fill"
              + "|sort|shuffle|swap|next|increment|decrement|getAnd|update|accumulate|register)([A-Z].*)?");

  private static final Pattern LOOK_UP =
      Pattern.compile("(get|contains|containsKey|indexOf)\\((I|Ljava/lang/Object;)\\).*");

  /** A field or a method, by the class through which the instruction names it. */
  public record Member(String owner, String name, String descriptor) {
    public String signature() {
      return name + descriptor;
    }
  }

  /**
   * An instruction, with the local variable or the member that it names.
   *
   * @param constant the number or string that it pushes
   * @param isConditional whether a jump or a return may skip it
   */
  public record Instruction(
      int opcode,
      int variable,
      @Nullable Member member,
      @Nullable Object constant,
      boolean isConditional) {}

  /** What the instructions from {@code ICONST_M1} to {@code DCONST_1} push. */
  private static final List<Object> SMALL_CONSTANTS =
      List.of(-1, 0, 1, 2, 3, 4, 5, 0L, 1L, 0f, 1f, 2f, 0d, 1d);

  public final Member self;
  public final boolean isNative;

  /** Those of its lambdas too. */
  public final Set<Member> calls = new LinkedHashSet<>();

  /** The classes of the objects that it makes. */
  public final Set<String> created = new LinkedHashSet<>();

  /** The classes that it has as literals, or makes arrays of. */
  public final Set<String> named = new LinkedHashSet<>();

  public final Set<Member> reads = new LinkedHashSet<>();
  public final Set<Member> writes = new LinkedHashSet<>();
  public final Set<Member> staticReads = new LinkedHashSet<>();
  public final Set<Member> staticWrites = new LinkedHashSet<>();

  /** Of a constructor only. That of a lambda has the method which the lambda runs. */
  public final List<Instruction> instructions = new ArrayList<>();

  /** The classes on which it calls a method that sounds like a change. */
  public final Set<String> changed = new HashSet<>();

  public boolean storesIntoArrays;

  /** Whether it has an {@code ==} of two objects. */
  public boolean comparesObjects;

  /** The descriptors of the classes that it casts to. */
  private final Set<String> casts = new HashSet<>();

  /** For each static field, how often it is read other than to look up one item. */
  private final Map<Member, Integer> openReads = new HashMap<>();

  /** The static field whose value is on top of the stack, or just below a key. */
  private @Nullable Member table;

  private boolean hasKey;

  public boolean returnsThis;
  private boolean hasLoadedThis;

  /** Whether it may return anything but what a field, an array or a collection has held. */
  private boolean returnsOther;

  private boolean hasLookedUp;

  /** The targets of a constructor's jumps that lie ahead, and the labels that it has passed. */
  private final Set<Label> ahead = new HashSet<>();

  private final Set<Label> passed = new HashSet<>();
  private boolean mayHaveReturned;

  MethodCode(Member self, int access) {
    super(Opcodes.ASM9);
    this.self = self;
    isNative = (access & Opcodes.ACC_NATIVE) != 0;
  }

  public boolean isConstructor() {
    return self.name().equals("<init>");
  }

  /** Whether all that it returns was there before, as with a getter. */
  boolean isGetter() {
    return !returnsOther && reads.size() + staticReads.size() > 0;
  }

  /** Whether a method is one like {@code get} of a map or list. */
  static boolean isLookUp(Member method) {
    return LOOK_UP.matcher(method.signature()).matches();
  }

  public boolean callsAny(String... names) {
    return calls.stream().anyMatch(call -> List.of(names).contains(call.name()));
  }

  /**
   * Whether all that it does with the static fields of this name is {@code TABLE.get(key)} or
   * {@code TABLE[i]}.
   */
  public boolean onlyLooksUp(String field) {
    return openReads.entrySet().stream()
        .noneMatch(it -> it.getKey().name().equals(field) && it.getValue() > 0);
  }

  /** Whether it makes, casts to, reads or is passed an object that is declared as of this class. */
  public boolean handles(String type) {
    String descriptor = "L" + type + ";";
    return created.contains(type)
        || casts.contains(descriptor)
        || Stream.of(Set.of(self), reads, staticReads, calls)
            .flatMap(Set::stream)
            .anyMatch(it -> it.descriptor().contains(descriptor));
  }

  private void followLookUp(int opcode, @Nullable Member member) {
    String name = member == null ? "" : member.name();
    boolean isStatic = opcode == Opcodes.GETSTATIC;
    if (isStatic) {
      openReads.merge(member, 1, Integer::sum);
    }
    if (table != null && !hasKey && (isStatic || opcode <= Opcodes.ALOAD)) {
      hasKey = true;
      return;
    } else if (table != null && hasKey) {
      if (opcode == Opcodes.GETFIELD || name.equals("valueOf") || name.equals("ordinal")) {
        return; // These turn the key into another.
      } else if ((opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD)
          || (member != null && opcode != Opcodes.INVOKESTATIC && isLookUp(member))) {
        openReads.merge(table, -1, Integer::sum);
      }
    }
    table = isStatic ? member : null;
    hasKey = false;
  }

  private void add(int opcode, int variable, @Nullable Member member) {
    add(opcode, variable, member, null);
  }

  private void add(int opcode, int variable, @Nullable Member member, @Nullable Object constant) {
    followLookUp(opcode, member);
    comparesObjects |= opcode == Opcodes.IF_ACMPEQ || opcode == Opcodes.IF_ACMPNE;
    returnsThis |= hasLoadedThis && opcode == Opcodes.ARETURN;
    returnsOther |= opcode == Opcodes.ARETURN && !hasLookedUp;
    hasLookedUp =
        opcode == Opcodes.GETFIELD
            || opcode == Opcodes.GETSTATIC
            || opcode == Opcodes.AALOAD
            || (opcode == Opcodes.CHECKCAST && hasLookedUp)
            || (member != null && member.name().equals("get") && isLookUp(member));
    hasLoadedThis = opcode == Opcodes.ALOAD && variable == 0;
    if (isConstructor()) {
      instructions.add(
          new Instruction(opcode, variable, member, constant, mayHaveReturned || !ahead.isEmpty()));
      mayHaveReturned |= opcode == Opcodes.RETURN;
    }
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    Member method = new Member(owner, name, descriptor);
    calls.add(method);
    if (CHANGING.matcher(name).matches()) {
      changed.add(owner);
    }
    add(opcode, -1, method);
  }

  @Override
  public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
    Member field = new Member(owner, name, descriptor);
    switch (opcode) {
      case Opcodes.GETFIELD -> reads.add(field);
      case Opcodes.PUTFIELD -> writes.add(field);
      case Opcodes.GETSTATIC -> staticReads.add(field);
      default -> staticWrites.add(field);
    }
    add(opcode, -1, field);
  }

  @Override
  public void visitInvokeDynamicInsn(
      String name, String descriptor, Handle bootstrap, Object... arguments) {
    Member body = null;
    for (Object argument : arguments) {
      if (argument instanceof Handle handle && handle.getTag() > Opcodes.H_PUTSTATIC) {
        body = new Member(handle.getOwner(), handle.getName(), handle.getDesc());
        calls.add(body);
        if (handle.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
          created.add(handle.getOwner());
        }
      }
    }
    add(Opcodes.INVOKEDYNAMIC, -1, body);
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    if (opcode == Opcodes.NEW || opcode == Opcodes.ANEWARRAY) {
      (opcode == Opcodes.NEW ? created : named).add(type);
    } else {
      casts.add("L" + type + ";");
    }
    add(opcode, -1, null);
  }

  @Override
  public void visitLdcInsn(Object value) {
    if (value instanceof org.objectweb.asm.Type type
        && type.getSort() == org.objectweb.asm.Type.OBJECT) {
      named.add(type.getInternalName());
    }
    add(Opcodes.LDC, -1, null, value instanceof Number || value instanceof String ? value : null);
  }

  @Override
  public void visitInsn(int opcode) {
    storesIntoArrays |= opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE;
    boolean isConstant = opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.DCONST_1;
    add(opcode, -1, null, isConstant ? SMALL_CONSTANTS.get(opcode - Opcodes.ICONST_M1) : null);
  }

  @Override
  public void visitVarInsn(int opcode, int variable) {
    add(opcode, variable, null);
  }

  @Override
  public void visitIincInsn(int variable, int increment) {
    add(Opcodes.IINC, variable, null);
  }

  @Override
  public void visitIntInsn(int opcode, int operand) {
    add(opcode, -1, null, opcode == Opcodes.NEWARRAY ? null : operand);
  }

  @Override
  public void visitJumpInsn(int opcode, Label label) {
    add(opcode, -1, null);
    jumpTo(label);
  }

  @Override
  public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... labels) {
    jumpTo(otherwise);
    Stream.of(labels).forEach(this::jumpTo);
  }

  @Override
  public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] labels) {
    visitTableSwitchInsn(0, 0, otherwise, labels);
  }

  private void jumpTo(Label label) {
    if (isConstructor() && !passed.contains(label)) {
      ahead.add(label);
    }
  }

  @Override
  public void visitLabel(Label label) {
    if (isConstructor()) {
      ahead.remove(label);
      passed.add(label);
    }
  }
}
