package dev.savegraph.derive.classfile;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Finds in a class's bytecode the fields that always get their value from one call, such as {@code
 * new TreeSet<>()}. That tells more about a field than its declared type does.
 */
public final class FieldAssignments {
  /** The call whose result is stored. Its owner is a binary name. */
  public record Call(String owner, String method, String descriptor) {
    public boolean isConstructor() {
      return method.equals("<init>");
    }
  }

  private static final Call VARIOUS = new Call("", "", "");

  private final Map<String, Call> calls = new HashMap<>();

  /** The one call that gives a field its value, in constructors only; else null. */
  public @Nullable Call onlySource(Field field) {
    Call call = calls.getOrDefault(field.getName(), VARIOUS);
    boolean isGuarded = (field.getModifiers() & (Modifier.FINAL | Modifier.PRIVATE)) != 0;
    return isGuarded && !call.equals(VARIOUS) ? call : null;
  }

  MethodVisitor reader(String self, boolean isConstructor) {
    return new MethodVisitor(Opcodes.ASM9) {
      /** The call that left the top of the stack. Whatever else can push an object resets it. */
      private Call last = VARIOUS;

      /** The same for local variables, as a record's compact constructor assigns through them. */
      private final Map<Integer, Call> locals = new HashMap<>();

      @Override
      public void visitMethodInsn(int op, String owner, String name, String type, boolean itf) {
        last = new Call(owner.replace('/', '.'), name, type);
      }

      @Override
      public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        if (opcode == Opcodes.PUTFIELD && owner.equals(self)) {
          calls.merge(name, isConstructor ? last : VARIOUS, (a, b) -> a.equals(b) ? a : VARIOUS);
        }
        last = VARIOUS;
      }

      @Override
      public void visitLabel(Label label) {
        locals.clear();
        last = VARIOUS;
      }

      @Override
      public void visitInsn(int opcode) {
        last = VARIOUS;
      }

      @Override
      public void visitVarInsn(int opcode, int index) {
        if (opcode == Opcodes.ASTORE) {
          locals.put(index, last);
        }
        last = opcode == Opcodes.ALOAD ? locals.getOrDefault(index, VARIOUS) : VARIOUS;
      }

      @Override
      public void visitTypeInsn(int opcode, String type) {
        last = VARIOUS;
      }

      @Override
      public void visitLdcInsn(Object value) {
        last = VARIOUS;
      }

      @Override
      public void visitInvokeDynamicInsn(String name, String type, Handle link, Object... args) {
        last = VARIOUS;
      }
    };
  }
}
