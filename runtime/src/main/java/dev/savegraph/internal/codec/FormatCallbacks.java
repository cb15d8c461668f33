package dev.savegraph.internal.codec;

import dev.savegraph.binding.ClassBinding;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.type.ClassDef;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What codecs and a save ask of the format that uses them, or of an untyped graph. */
public interface FormatCallbacks {
  /** Binds the schema to its Java types, and throws if they do not fit. */
  CodecFactory newCodecFactory(Layouts layouts);

  /** The type that an untyped value says it has; null if the value's Java class tells its type. */
  @Nullable String typeNameOf(Object value);

  /**
   * The key, a {@link Long} or a {@link String}, of a value that stands for an object by its key
   * alone, as a link does; null for any other value.
   */
  @Nullable Object standInKey(Object value);

  /** Whether a load can make objects of this class without its constructor. */
  boolean hasFactory(Class<?> javaClass);

  /** What the factory of a class makes of these fields, by their names in the schema. */
  default Object sampleOf(Class<?> javaClass, Map<String, @Nullable Object> fields) {
    throw new UnsupportedOperationException();
  }

  /**
   * For each target, whether a cross reference may name it although no save at hand holds it.
   *
   * @param scope the class that declares the key
   */
  boolean[] vouchesFor(Object[] targets, Class<?> scope, Object[] keys);

  /** What to tell the user who has a cross reference for which nothing vouches. */
  String adviceOnOutsideTargets();

  /** The binding of the fields that an add-on adds to a class; null if values are untyped. */
  default @Nullable ClassBinding extension(String addOn, ClassDef host) {
    return null;
  }

  /** The conversion of a {@code dev.savegraph.Adapter} that a schema names by its static field. */
  default Object adapterIn(@Nullable Object fieldValue) {
    throw new UnsupportedOperationException();
  }

  /** The Java class of a {@code link}. */
  Class<?> linkClass();

  /** Whether objects of this class want {@link #beforeSave}. */
  boolean hasSaveHook(Class<?> javaClass);

  /** Called once for each such object, just before its fields are read. */
  void beforeSave(Object object);
}
