package dev.savegraph.internal.codec;

import dev.savegraph.binding.ClassBinding;
import dev.savegraph.binding.TypeBinding;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Schema;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link ClassModel} for a class of the schema or for a Java value. Each model is made
 * when it is first needed. Thread-safe.
 */
public final class ClassModels {
  /** What each of {@link Boxes#BUILT_IN} takes. */
  private static final Class<?>[] BOXED = {
    Boolean.class, Character.class, Byte.class, Short.class, Integer.class, Long.class,
    Float.class, Double.class, String.class, byte[].class, List.class, Map.class
  };

  private final Layouts layouts;
  private final FormatCallbacks callbacks;

  private final Map<String, ClassModel> byName = new ConcurrentHashMap<>();
  private final Map<Class<?>, ClassModel> byClass = new ConcurrentHashMap<>();

  /** Made at the first use, since a format gets its adapters and factories one call at a time. */
  private volatile @Nullable CodecFactory codecs;

  private @Nullable Object idle;

  public ClassModels(Layouts layouts, FormatCallbacks callbacks) {
    this.layouts = layouts;
    this.callbacks = callbacks;
  }

  /**
   * Throws if the Java types, adapters or factories do not fit the schema. Later calls are free.
   */
  public void checkFit() {
    var unused = codecs();
  }

  public CodecFactory codecs() {
    CodecFactory known = codecs;
    return known != null ? known : makeCodecs();
  }

  private synchronized CodecFactory makeCodecs() {
    CodecFactory made = codecs;
    if (made == null) {
      made = callbacks.newCodecFactory(layouts);

      codecs = made;
    }
    return made;
  }

  private TypeBinding bind(Declaration type) {
    return codecs().bind(type.number());
  }

  /**
   * Takes the working arrays that a save has left for the next, and leaves these in their place.
   */
  public synchronized @Nullable Object exchangeIdle(@Nullable Object next) {
    Object last = idle;
    idle = next;
    return last;
  }

  public Schema schema() {
    return layouts.schema();
  }

  public Layouts layouts() {
    return layouts;
  }

  public FormatCallbacks callbacks() {
    return callbacks;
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

  public FieldsCodec fields(Composite type) {
    return codecs().fields(type);
  }

  /** The model of exactly this object's class, or of the box for this value. */
  public @Nullable ClassModel modelOf(Object value) {
    String stated = callbacks.typeNameOf(value);
    if (stated != null) {
      ClassModel known = byName.get(stated);
      return known != null ? known : modelOrBox(schema().find(stated));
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
    ClassDef standIn = codecs().standIn(javaClass);
    if (standIn != null) {
      return model(standIn);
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
    ClassModel model = byName.get(type.name());
    if (model == null) {
      List<ClassDef> lineage = schema().lineage(type);
      FieldsCodec[] levels = new FieldsCodec[lineage.size()];
      for (int i = 0; i < levels.length; i++) {
        levels[i] = codecs().fields(lineage.get(i));
      }
      ClassBinding own = Boxes.isBox(type) ? null : (ClassBinding) bind(type);
      model = new ClassModel(type, own, levels, callbacks);
      byName.put(type.name(), model);
    }
    return model;
  }
}
