package dev.savegraph.derive.classfile;

import dev.savegraph.internal.reflect.classes.Reflection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Loads each class of a class path as its {@link ClassSkeleton}. Reflection, and with it the
 * runtime's own rules, then work on classes of any Java version, and none of their code is there to
 * run.
 */
public final class SkeletonLoader extends ClassLoader {
  private final ClassPath classPath;
  private final Map<String, ClassSkeleton> skeletons = new HashMap<>();
  private final Map<String, Optional<String>> missingParts = new HashMap<>();

  public SkeletonLoader(ClassPath classPath) {
    super(ClassLoader.getPlatformClassLoader());
    this.classPath = classPath;
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    String internal = name.replace('.', '/');
    boolean isOnPath = classPath.entryOf(internal) != null;
    if (name.startsWith("org.jspecify.") || (!isOnPath && name.startsWith("dev.savegraph."))) {
      return SkeletonLoader.class.getClassLoader().loadClass(name);
    } else if (!isOnPath || missingPart(internal) != null) {
      throw new ClassNotFoundException(name);
    }
    ClassSkeleton skeleton = new ClassSkeleton(this);
    byte[] bytes = skeleton.strip(classPath.read(internal));
    skeletons.put(name, skeleton);
    return defineClass(name, bytes, 0, bytes.length);
  }

  /** What was read from the file of a class; null for one of the JDK. */
  public @Nullable ClassSkeleton skeleton(Class<?> type) {
    return skeletons.get(type.getName());
  }

  /** The class of this name, in which a nested class follows a dot or a dollar sign. */
  public @Nullable Class<?> find(String name) {
    return Reflection.find(name, this);
  }

  /** The absent class, maybe a parent, for want of which this one cannot be loaded. */
  public @Nullable String missingPart(String internal) {
    // The entry is made before the search, so that classes which inherit from each other end it.
    if (missingParts.putIfAbsent(internal, Optional.empty()) == null) {
      missingParts.put(internal, searchMissingPart(internal));
    }
    return missingParts.getOrDefault(internal, Optional.empty()).orElse(null);
  }

  private Optional<String> searchMissingPart(String internal) {
    if (classPath.entryOf(internal) == null) {
      String name = internal.replace('/', '.');
      return find(name) == null ? Optional.of(name) : Optional.empty();
    }
    List<String> needed = new ArrayList<>(classPath.parents(internal));
    String outer = internal.substring(0, Math.max(0, internal.lastIndexOf('$')));
    if (classPath.entryOf(outer) != null) {
      needed.add(outer);
    }
    return needed.stream().map(this::missingPart).filter(Objects::nonNull).findFirst();
  }

  /** The generic signature of a method, given by its name and descriptor; null if it has none. */
  @Nullable String signatureOf(String owner, String method) {
    Map<String, @Nullable String> signatures = new HashMap<>();
    ClassVisitor reader =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access,
              String name,
              String descriptor,
              @Nullable String signature,
              String[] thrown) {
            signatures.put(name + descriptor, signature);
            return null;
          }
        };
    if (classPath.entryOf(owner) != null) {
      classPath.read(owner).accept(reader, ClassReader.SKIP_CODE);
    }
    return signatures.get(method);
  }
}
