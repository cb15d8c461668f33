package dev.savegraph.derive;

import dev.savegraph.derive.classfile.ClassPath;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Finds the application's constants of saved types, and tells the schema where they are. */
final class ConstantFinder {
  private static final int CONSTANT = Opcodes.ACC_STATIC | Opcodes.ACC_FINAL;
  private static final int MAX_SHOWN = 3;

  /** {@code holder} is the binary name of its class. */
  private record Constant(String holder, String name, int modifiers) {
    @Override
    public String toString() {
      return holder.substring(holder.lastIndexOf('.') + 1).replace('$', '.') + "." + name;
    }
  }

  private final TypeDiscovery walk;

  /** By the descriptor of their type. */
  private final Map<String, List<Constant>> byType = new HashMap<>();

  ConstantFinder(ClassPath classPath, TypeDiscovery walk) {
    this.walk = walk;
    for (String name : classPath.names()) {
      if (walk.classes.isOwn(name)) {
        classPath.read(name).accept(reader(name.replace('/', '.')), ClassReader.SKIP_CODE);
      }
    }
  }

  private ClassVisitor reader(String holder) {
    return new ClassVisitor(Opcodes.ASM9) {
      @Override
      public @Nullable FieldVisitor visitField(
          int access, String name, String descriptor, @Nullable String signature, Object value) {
        if ((access & CONSTANT) == CONSTANT) {
          byType
              .computeIfAbsent(descriptor, type -> new ArrayList<>())
              .add(new Constant(holder, name, access));
        }
        return null;
      }
    };
  }

  void addTo(List<DerivedType> drafts) {
    for (DerivedType draft : drafts) {
      List<Constant> constants = byType.get(Type.getDescriptor(draft.java));
      Map<String, List<String>> stated =
          draft.isNew ? Map.of() : walk.old.origin(draft.name).annotations();
      if (constants == null || !walk.isBound(draft) || stated.containsKey("copied")) {
        continue;
      }
      if (draft.kind == DerivedType.Kind.CLASS || draft.kind == DerivedType.Kind.INTERFACE) {
        addHolders(draft, constants, stated.getOrDefault("constants", List.of()));
        note(
            constants,
            "a save fails if a field holds a constant (%s); write `@copied` on its class to load a"
                + " copy, or make %s an extern that looks it up",
            draft);
      } else if (draft.kind == DerivedType.Kind.STRUCT && draft.isNew) {
        note(constants, "a constant (%s) loads as an equal value, as %s is a struct", draft);
      }
    }
  }

  /**
   * A save looks into the class and its bases unasked. It initialises the other holders, which a
   * private constant, mostly a scratch object, does not justify.
   */
  private void addHolders(DerivedType draft, List<Constant> constants, List<String> stated) {
    TreeSet<String> holders = new TreeSet<>();
    for (Constant constant : constants) {
      Class<?> holder = walk.loader.find(constant.holder());
      if (holder != null
          && !Modifier.isPrivate(constant.modifiers())
          && (holder.isInterface() || !holder.isAssignableFrom(draft.java))
          && !TypeClassifier.isUnnamed(holder)
          && !walk.exclusions.has(holder)) {
        holders.add(holder.getCanonicalName());
      }
    }
    stated.forEach(holders::remove);
    if (!holders.isEmpty()) {
      draft.annotate("constants", holders);
    }
  }

  private void note(List<Constant> constants, String message, DerivedType draft) {
    List<String> shown =
        constants.stream().map(Constant::toString).sorted().limit(MAX_SHOWN).toList();
    String more = constants.size() > MAX_SHOWN ? ", ..." : "";
    walk.report.note(message.formatted(String.join(", ", shown) + more, draft.name));
  }
}
