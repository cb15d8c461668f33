package dev.savegraph.derive.classfile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.NonNull;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.NullUnmarked;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.RecordComponentVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.TypePath;
import org.objectweb.asm.TypeReference;

/**
 * A class without its code: only fields, enum constants, empty constructors and serialization
 * methods, and nullness. Types that are not on the class path become {@code Object}, and every
 * library's annotations of nullness become JSpecify's, which reflection can see.
 */
public final class ClassSkeleton extends ClassVisitor {
  private static final Pattern CLASS_IN_SIGNATURE = Pattern.compile("(?:^|[<>;\\[(+*-])L([^<;.]+)");
  private static final String ENUM_CONSTRUCTOR = "(Ljava/lang/String;I)V";
  private static final Set<String> SERIALIZER_METHODS =
      Set.of("writeObject", "readObject", "writeReplace", "readResolve");
  private static final Map<String, Class<?>> NULLNESS =
      Map.of(
          "NonNull", NonNull.class,
          "Nonnull", NonNull.class,
          "NotNull", NonNull.class,
          "Nullable", Nullable.class,
          "CheckForNull", Nullable.class,
          "Null", Nullable.class,
          "NullMarked", NullMarked.class,
          "NullUnmarked", NullUnmarked.class);

  /** For each field whose type is not all on the class path, the class that is missing. */
  public final Map<String, String> missingTypes = new HashMap<>();

  /** The method that an anonymous or local class lies in; null in an initialiser. */
  public @Nullable String enclosingMethod;

  private final SkeletonLoader loader;
  private final List<String> constants = new ArrayList<>();
  private final Set<String> written = new HashSet<>();
  private final KotlinProperties kotlin = new KotlinProperties();
  private String self = "";
  private boolean isEnum;

  public ClassSkeleton(SkeletonLoader loader) {
    super(Opcodes.ASM9);
    this.loader = loader;
  }

  byte[] strip(ClassReader reader) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    cv = writer;
    reader.accept(this, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return writer.toByteArray();
  }

  @Override
  public void visit(
      int version, int access, String name, String signature, String base, String[] interfaces) {
    self = name;
    isEnum = (access & Opcodes.ACC_ENUM) != 0 && base.equals("java/lang/Enum");

    int kept = isEnum ? access & ~Opcodes.ACC_ABSTRACT : access;
    super.visit(Math.min(version & 0xFFFF, Opcodes.V17), kept, name, signature, base, interfaces);
  }

  @Override
  public void visitPermittedSubclass(String name) {}

  @Override
  public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
    if (descriptor.equals(KotlinProperties.DESCRIPTOR)) {
      return kotlin;
    }
    String nullness = nullness(descriptor, "");
    return nullness == null ? null : end(super.visitAnnotation(nullness, true));
  }

  @Override
  public @Nullable RecordComponentVisitor visitRecordComponent(
      String name, String descriptor, @Nullable String signature) {
    super.visitRecordComponent(name, present(Type.getType(descriptor)).getDescriptor(), null);
    return null;
  }

  @Override
  public @Nullable FieldVisitor visitField(
      int access, String name, String descriptor, @Nullable String signature, Object value) {
    if ((access & Opcodes.ACC_ENUM) != 0) {
      constants.add(name);
    }
    if ((access & Opcodes.ACC_ENUM) != 0) {
      return null;
    }
    String missing = missingIn(signature == null ? descriptor : signature + descriptor);
    if (missing != null) {
      missingTypes.put(name, missing);
      super.visitField(access, name, present(Type.getType(descriptor)).getDescriptor(), null, null);
      return null;
    }
    return new FieldVisitor(api, super.visitField(access, name, descriptor, signature, null)) {
      @Override
      public void visitEnd() {
        int target = TypeReference.newTypeReference(TypeReference.FIELD).getValue();
        for (String path : kotlin.nonNullPaths(name, descriptor)) {
          visitTypeAnnotation(
              target, TypePath.fromString(path), Type.getDescriptor(NonNull.class), true);
        }
        super.visitEnd();
      }

      @Override
      public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
        String nullness = nullness(annotation, name);
        return nullness == null ? null : end(super.visitAnnotation(nullness, true));
      }

      @Override
      public @Nullable AnnotationVisitor visitTypeAnnotation(
          int target, TypePath path, String annotation, boolean visible) {
        String nullness = nullness(annotation, name + " " + path);
        return nullness == null
            ? null
            : end(super.visitTypeAnnotation(target, path, nullness, true));
      }
    };
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access, String name, String descriptor, @Nullable String signature, String[] exceptions) {
    boolean isAbstract = (access & Opcodes.ACC_ABSTRACT) != 0;
    if (isAbstract && !isEnum) {
      // Only its name is needed, to tell which interfaces a lambda can implement.
      if (!SERIALIZER_METHODS.contains(name) && written.add(name)) {
        super.visitMethod(access, name, "(ZZZZZ)V", null, null);
      }
      return null;
    }
    boolean isGeneric = declaresVariables(signature);
    boolean isKept =
        name.equals("<init>") ? !isEnum : isGeneric || SERIALIZER_METHODS.contains(name);
    if (isKept
        && !isAbstract
        && (access & Opcodes.ACC_NATIVE) == 0
        && written.add(name + present(descriptor))) {
      String[] thrown = exceptions == null ? null : new String[] {"java/lang/Exception"};
      MethodVisitor code =
          super.visitMethod(
              access, name, present(descriptor), isGeneric ? signature : null, thrown);
      code.visitInsn(Opcodes.ACONST_NULL);
      finish(code, Opcodes.ATHROW);
    }
    return null;
  }

  /** A local class may use the type variables of its method, which must then be there. */
  private static boolean declaresVariables(@Nullable String signature) {
    return signature != null && signature.startsWith("<");
  }

  @Override
  public void visitOuterClass(String owner, @Nullable String method, @Nullable String descriptor) {
    enclosingMethod = method;
    boolean isKept =
        descriptor != null && declaresVariables(loader.signatureOf(owner, method + descriptor));
    super.visitOuterClass(
        owner, isKept ? method : null, isKept && descriptor != null ? present(descriptor) : null);
  }

  private String present(String methodDescriptor) {
    Type[] parameters =
        Stream.of(Type.getArgumentTypes(methodDescriptor)).map(this::present).toArray(Type[]::new);
    return Type.getMethodDescriptor(present(Type.getReturnType(methodDescriptor)), parameters);
  }

  /** Gives an enum a {@code values()} of bare constants, as reflection lists them through that. */
  @Override
  public void visitEnd() {
    if (!isEnum) {
      return;
    }
    MethodVisitor code = super.visitMethod(0, "<init>", ENUM_CONSTRUCTOR, null, null);
    code.visitVarInsn(Opcodes.ALOAD, 0);
    code.visitVarInsn(Opcodes.ALOAD, 1);
    code.visitVarInsn(Opcodes.ILOAD, 2);
    code.visitMethodInsn(
        Opcodes.INVOKESPECIAL, "java/lang/Enum", "<init>", ENUM_CONSTRUCTOR, false);
    finish(code, Opcodes.RETURN);

    int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;
    code = super.visitMethod(access, "values", "()[L" + self + ";", null, null);
    code.visitIntInsn(Opcodes.SIPUSH, constants.size());
    code.visitTypeInsn(Opcodes.ANEWARRAY, self);
    for (int i = 0; i < constants.size(); i++) {
      code.visitInsn(Opcodes.DUP);
      code.visitIntInsn(Opcodes.SIPUSH, i);
      code.visitTypeInsn(Opcodes.NEW, self);
      code.visitInsn(Opcodes.DUP);
      code.visitLdcInsn(constants.get(i));
      code.visitInsn(Opcodes.ICONST_0); // Only the names are read.
      code.visitMethodInsn(Opcodes.INVOKESPECIAL, self, "<init>", ENUM_CONSTRUCTOR, false);
      code.visitInsn(Opcodes.AASTORE);
    }
    finish(code, Opcodes.ARETURN);
  }

  private static void finish(MethodVisitor code, int lastInstruction) {
    code.visitInsn(lastInstruction);
    code.visitMaxs(0, 0);
  }

  private static @Nullable AnnotationVisitor end(AnnotationVisitor annotation) {
    annotation.visitEnd();
    return null;
  }

  /** JSpecify's form of an annotation, unless it is about something else or the place has it. */
  private @Nullable String nullness(String descriptor, String place) {
    Class<?> own = NULLNESS.get(descriptor.replaceAll(".*[/$]|^L|;", ""));
    // Bean Validation says what a valid object has, not what every object has.
    return own == null || descriptor.contains("/validation/") || !written.add(place + "@" + own)
        ? null
        : Type.getDescriptor(own);
  }

  private Type present(Type type) {
    return missingIn(type.getDescriptor()) == null ? type : Type.getType(Object.class);
  }

  private @Nullable String missingIn(String signature) {
    return CLASS_IN_SIGNATURE
        .matcher(signature)
        .results()
        .map(match -> loader.missingPart(match.group(1)))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }
}
