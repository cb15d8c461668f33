package dev.savegraph.internal.codec;

import dev.savegraph.internal.save.Capture;
import dev.savegraph.binding.ClassBinding;
import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.binding.TypeBinding;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The models of a schema's classes, each made when it is first met. Thread-safe. */
public final class Bindings {
  /** What each of {@link Boxes#BUILT_IN} takes. */
  private static final Class<?>[] BOXED = {
    Boolean.class, Character.class, Byte.class, Short.class, Integer.class, Long.class,
    Float.class, Double.class, String.class, byte[].class, List.class, Map.class
  };

  private final Layouts layouts;
  private final FormatCallbacks host;
  private final CodecFactory codecs;
  private final Codec rootsCodec;
  private final boolean isTyped;
  private final boolean areAllGenerated;
  private final Map<String, ClassModel> byName = new ConcurrentHashMap<>();
  private final Map<Class<?>, ClassModel> byClass = new ConcurrentHashMap<>();

  /** Whether existing types and externs are still to be bound and checked. */
  private volatile boolean needsFitting;

  /** {@code layouts} are those of the binding's schema. The untyped graph's is not typed. */
  public Bindings(SchemaBinding binding, Layouts layouts, FormatCallbacks host, boolean isTyped) {
    this.layouts = layouts;
    this.host = host;
    codecs = new CodecFactory(binding, layouts, host);
    rootsCodec = codecs.of(Layouts.ROOTS);
    needsFitting = !binding.annotations().isEmpty();
    this.isTyped = isTyped;
    areAllGenerated = !needsFitting && isTyped;
  }

  /**
   * Throws if existing types, adapters or factories do not fit the schema. Later calls are free.
   */
  public void checkFit() {
    if (needsFitting) {
      synchronized (this) {
        if (needsFitting) {
          codecs.bindExisting();
          needsFitting = false;
        }
      }
    }
  }

  private TypeBinding bind(Declaration type) {
    checkFit();
    return codecs.bind(type);
  }

  FormatCallbacks.Conversion conversion(Type.Extern extern) {
    return codecs.conversion(extern);
  }

  boolean isExtern(Object value) {
    return codecs.isExtern(value);
  }

  void checkConstants(Capture capture, Collection<?> roots) {
    codecs.checkConstants(capture, roots);
  }

  /** Whether the objects are plain Java ones, whose fields any thread may read. */
  boolean isTyped() {
    return isTyped;
  }

  /** Whether only generated code reads and writes the objects, which any thread may run. */
  boolean areAllGenerated() {
    return areAllGenerated;
  }

  /** Whether {@code RecordPass} is needed. */
  boolean hasRecords() {
    return codecs.hasRecords();
  }

  public Schema schema() {
    return layouts.schema();
  }

  public Layouts layouts() {
    return layouts;
  }

  FormatCallbacks host() {
    return host;
  }

  Codec rootsCodec() {
    return rootsCodec;
  }

  /** The model of a class or box of this schema. */
  public ClassModel model(ClassDef type) {
    ClassModel model = byName.get(type.name());
    return model != null ? model : makeModel(type);
  }

  /** The model of the class that declares the key of a class that has one. */
  public ClassModel keyOwner(ClassDef type) {
    return model(Objects.requireNonNull(schema().keyOwner(type)));
  }

  synchronized FieldsCodec fields(Composite type) {
    return codecs.fields(type);
  }

  /** The model of exactly this object's class, or of the box for this value. */
  public @Nullable ClassModel modelOf(Object value) {
    if (value instanceof Untyped untyped) {
      ClassModel known = byName.get(untyped.typeName());
      return known != null ? known : modelOrBox(schema().find(untyped.typeName()));
    }
    return modelOfClass(
        value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass());
  }

  /** The model of the class that is bound to exactly this Java class, or of the box for it. */
  public @Nullable ClassModel modelOfClass(Class<?> javaClass) {
    ClassModel model = byClass.get(javaClass);
    if (model == null) {
      model = search(javaClass);
      if (model != null) {
        byClass.put(javaClass, model);
      }
    }
    return model;
  }

  private @Nullable ClassModel search(Class<?> javaClass) {
    // Asking for a binding loads its classes, so all are tried only where the name is no help.
    String name = javaClass.getName();
    Declaration namesake =
        schema().find(name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1));
    if (namesake != null && isBoundTo(namesake, javaClass)) {
      return modelOrBox(namesake);
    }
    int box = builtInBox(javaClass);
    if (box == BOXED.length || javaClass.getClassLoader() != Object.class.getClassLoader()) {
      for (Declaration declaration : schema().declarations()) {
        if (isBoundTo(declaration, javaClass)) {
          return modelOrBox(declaration);
        }
      }
    }
    return box == BOXED.length ? null : model(Boxes.BUILT_IN.get(box));
  }

  /** Whether an {@code any} can hold this value whatever the schema. */
  public static boolean isBuiltInValue(Object value) {
    return builtInBox(value.getClass()) < BOXED.length;
  }

  private static int builtInBox(Class<?> javaClass) {
    int box = 0;
    while (box < BOXED.length && !BOXED[box].isAssignableFrom(javaClass)) {
      box++;
    }
    return box;
  }

  private boolean isBoundTo(Declaration declaration, Class<?> javaClass) {
    return bind(declaration).javaType() == javaClass;
  }

  private @Nullable ClassModel modelOrBox(@Nullable Declaration declaration) {
    ClassDef type = declaration == null ? null : Boxes.classFor(declaration);
    return type == null ? null : model(type);
  }

  private synchronized ClassModel makeModel(ClassDef type) {
    checkFit();
    ClassModel model = byName.get(type.name());
    if (model == null) {
      List<ClassDef> lineage = schema().lineage(type);
      FieldsCodec[] levels = new FieldsCodec[lineage.size()];
      for (int i = 0; i < levels.length; i++) {
        levels[i] = codecs.fields(lineage.get(i));
      }
      ClassBinding own = Boxes.isBox(type) ? null : (ClassBinding) bind(type);
      model = new ClassModel(type, own, levels, host);
      byName.put(type.name(), model);
    }
    return model;
  }
}
