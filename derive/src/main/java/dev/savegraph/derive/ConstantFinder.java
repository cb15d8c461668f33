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

  private final TypeDiscovery discovery;

  /** By the descriptor of their type. */
  private final Map<String, List<Constant>> byType = new HashMap<>();

  ConstantFinder(ClassPath classPath, TypeDiscovery discovery) {
    this.discovery = discovery;
    for (String name : classPath.names()) {
      if (discovery.classes.isOwn(name)) {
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

  void addTo(List<DerivedType> derivedTypes) {
    for (DerivedType derived : derivedTypes) {
      List<Constant> constants = byType.get(Type.getDescriptor(derived.java));
      Map<String, List<String>> stated =
          derived.isNew ? Map.of() : discovery.old.origin(derived.name).annotations();
      if (constants == null || !discovery.isBound(derived) || stated.containsKey("copied")) {
        continue;
      }
      if (derived.kind == DerivedType.Kind.CLASS || derived.kind == DerivedType.Kind.INTERFACE) {
        addHolders(derived, constants, stated.getOrDefault("constants", List.of()));
        note(
            constants,
            "a save fails if a field holds a constant (%s); write `@copied` on its class to load a"
                + " copy, or make %s an extern that looks it up",
            derived);
      } else if (derived.kind == DerivedType.Kind.STRUCT && derived.isNew) {
        note(constants, "a constant (%s) loads as an equal value, as %s is a struct", derived);
      }
    }
  }

  /**
   * Lists in {@code @constants} the other classes that hold constants of this type. The runtime
   * searches the type and its bases anyway. It has to initialise each listed class, so private
   * constants, which are mostly scratch objects, do not count.
   */
  private void addHolders(DerivedType derived, List<Constant> constants, List<String> stated) {
    TreeSet<String> holders = new TreeSet<>();
    for (Constant constant : constants) {
      Class<?> holder = discovery.loader.find(constant.holder());
      if (holder != null
          && !Modifier.isPrivate(constant.modifiers())
          && (holder.isInterface() || !holder.isAssignableFrom(derived.java))
          && !TypeClassifier.isUnnamed(holder)
          && !discovery.exclusions.has(holder)) {
        holders.add(holder.getCanonicalName());
      }
    }
    stated.forEach(holders::remove);
    if (!holders.isEmpty()) {
      derived.annotate("constants", holders);
    }
  }

  private void note(List<Constant> constants, String message, DerivedType derived) {
    List<String> shown =
        constants.stream().map(Constant::toString).sorted().limit(MAX_SHOWN).toList();
    String more = constants.size() > MAX_SHOWN ? ", ..." : "";
    discovery.report.note(message.formatted(String.join(", ", shown) + more, derived.name));
  }
}
