package dev.savegraph.derive.classfile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kotlin.Metadata;
import kotlin.metadata.Attributes;
import kotlin.metadata.KmClassifier;
import kotlin.metadata.KmProperty;
import kotlin.metadata.KmType;
import kotlin.metadata.jvm.JvmExtensionsKt;
import kotlin.metadata.jvm.JvmFieldSignature;
import kotlin.metadata.jvm.JvmMetadataUtil;
import kotlin.metadata.jvm.KotlinClassMetadata;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.TypePath;

/**
 * Reads a class's {@code kotlin.Metadata}, which says what may be null, also among type arguments.
 */
final class KotlinProperties extends AnnotationVisitor {
  static final String DESCRIPTOR = "Lkotlin/Metadata;";

  private final Map<String, Object> values = new HashMap<>();
  private final Map<String, List<String>> texts = new HashMap<>();
  private final Map<String, KmType> typesOfFields = new HashMap<>();

  KotlinProperties() {
    super(Opcodes.ASM9);
  }

  @Override
  public void visit(String name, Object value) {
    values.put(name, value);
  }

  @Override
  public AnnotationVisitor visitArray(String name) {
    List<String> items = texts.computeIfAbsent(name, key -> new ArrayList<>());
    return new AnnotationVisitor(api) {
      @Override
      public void visit(String unnamed, Object item) {
        items.add(item.toString());
      }
    };
  }

  @Override
  public void visitEnd() {
    Metadata metadata =
        JvmMetadataUtil.Metadata(
            (Integer) values.get("k"),
            (int[]) values.get("mv"),
            textsOf("d1"),
            textsOf("d2"),
            null,
            null,
            (Integer) values.get("xi"));
    try {
      if (KotlinClassMetadata.readLenient(metadata) instanceof KotlinClassMetadata.Class type) {
        type.getKmClass().getProperties().forEach(this::add);
      }
    } catch (IllegalArgumentException e) {
      // A shrinker may have emptied it. Every field then counts as nullable, which loses nothing.
    }
  }

  private String[] textsOf(String name) {
    return texts.getOrDefault(name, List.of()).toArray(String[]::new);
  }

  /**
   * The field of a {@code lateinit} property may be null, and that of a delegated one is no value.
   */
  private void add(KmProperty property) {
    JvmFieldSignature field = JvmExtensionsKt.getFieldSignature(property);
    if (field != null && !Attributes.isLateinit(property) && !Attributes.isDelegated(property)) {
      typesOfFields.put(field.getName(), property.getReturnType());
    }
  }

  /** The places in a field's type that are never null, as texts of a {@link TypePath}. */
  List<String> nonNullPaths(String field, String descriptor) {
    List<String> paths = new ArrayList<>();
    KmType type = typesOfFields.get(field);
    // The field of a value class has the type that it wraps, which may be nullable or generic.
    if (type != null && isStoredAsItself(type, descriptor)) {
      collect(type, "", paths);
    }
    return paths;
  }

  private static boolean isStoredAsItself(KmType type, String descriptor) {
    return type.getClassifier() instanceof KmClassifier.Class named
        && (descriptor.equals("L" + named.getName().replace('.', '$') + ";")
            || named.getName().matches("kotlin/(Any|String|\\w*Array|collections/\\w+)"));
  }

  private static void collect(@Nullable KmType type, String path, List<String> paths) {
    // A type parameter may stand for a nullable type, and a type from Java may be anything.
    if (type == null
        || type.getFlexibleTypeUpperBound() != null
        || !(type.getClassifier() instanceof KmClassifier.Class named)) {
      return;
    }
    if (!Attributes.isNullable(type)) {
      paths.add(path);
    }
    for (int i = 0; i < type.getArguments().size(); i++) {
      String step = named.getName().equals("kotlin/Array") ? "[" : i + ";";
      collect(type.getArguments().get(i).getType(), path + step, paths);
    }
  }
}
