package dev.savegraph.internal.reflect.bind;

import dev.savegraph.internal.codec.FormatCallbacks;
import dev.savegraph.internal.extern.ExternAdapter;
import dev.savegraph.internal.extern.LibraryHashTables;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.field.JavaField;
import dev.savegraph.internal.reflect.field.SideFields;
import dev.savegraph.internal.reflect.field.ValueType;
import dev.savegraph.internal.reflect.serial.SerialMethods;
import dev.savegraph.type.ClassDef;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What a save and a load need to know of an existing class with all its bases. Thread-safe. */
public final class ExistingClass {
  public final ClassDef type;
  public final Class<?> javaClass;
  public final Instantiator instantiator;

  /** The saved fields of the class and its existing bases, the topmost first. */
  public final List<JavaField> fields;

  /** The field that stands for the items of the JDK's collection that it extends, if it does. */
  public final @Nullable JavaField items;

  /**
   * The fields that can hold an object and are not saved. A constructor may bind those to saved
   * ones.
   */
  public final List<Field> unsaved = new ArrayList<>();

  public final boolean isRecord;
  public final boolean hasFactory;

  /** Whether a constant of the class may load as a copy. */
  public final boolean isCopied;

  /** Whether a constant of the class is saved by its name alone. */
  public final boolean isFixed;

  /** Whether the order does not matter of the hash table that an object of the class is. */
  public final boolean isUnordered;

  /** The static fields to read if a save has an object of the class. */
  public final List<StaticHolder> staticHolders;

  private final boolean hasOnlyLeaves;
  private final ReflectedSchema types;
  private final boolean isSerialized;
  private final @Nullable ExternAdapter adapter;
  private final Map<Class<?>, CustomSerialization> serializations = new ConcurrentHashMap<>();

  ExistingClass(
      ReflectedSchema types, ClassDef type, ReflectedClass binding, FormatCallbacks callbacks) {
    this.types = types;
    this.type = type;
    javaClass = binding.javaType();
    instantiator = binding.instantiator;
    isRecord = binding.members().isRecord();
    hasFactory = callbacks.hasFactory(javaClass);
    fields = types.savedFields(javaClass);
    isCopied = types.nearestWith(type, "copied") != null;
    isFixed = isRecord || types.annotations.has(type.name(), "fixed");
    isUnordered = types.nearestWith(type, "unordered") != null;
    isSerialized = types.nearestWith(type, "serialized") != null;
    Field stated = types.adapterField(type.name());
    adapter =
        stated == null ? null : (ExternAdapter) callbacks.adapterIn(Reflection.valueOf(stated));
    JavaField inherited = null;
    List<Field> left = Reflection.instanceFields(javaClass, null);
    boolean areLeaves = !SideFields.hasData(types.schema(), type);
    for (JavaField field : fields) {
      areLeaves &= field.valueType.kind == ValueType.Kind.LEAF;
      inherited = field.isSuper() ? field : inherited;
      left.remove(field.field);
    }
    items = inherited;
    hasOnlyLeaves = areLeaves;
    staticHolders = types.holders.near(type);
    for (Field field : left) {
      if (!field.getType().isPrimitive()
          && !Reflection.isFromJdk(field.getDeclaringClass())
          && Reflection.open(field)) {
        unsaved.add(field);
      }
    }
  }

  /** Whether an object may have more to save than the plain values of its fields. */
  public boolean mayUseSideFields() {
    return !hasOnlyLeaves || !staticHolders.isEmpty();
  }

  /** Null unless the objects are hash tables that an adapter saves. */
  public @Nullable LibraryHashTables hashTables() {
    return adapter == null ? null : adapter.hashTables();
  }

  /** Whether a load runs a constructor of the class. */
  public boolean runsConstructor() {
    return !hasFactory && adapter == null && instantiator.runsConstructor();
  }

  /**
   * Whether a load will find in this field just what the saved object has had there all its life.
   */
  public boolean isCertain(JavaField field) {
    return field.hasOneSource && runsConstructor();
  }

  /**
   * How objects write themselves, or null if they are only their fields.
   *
   * @param actual this class, or a subclass outside the schema that replaces itself
   */
  public @Nullable CustomSerialization serialization(Class<?> actual) {
    if (!isSerialized && adapter == null) {
      return null;
    }
    CustomSerialization custom = serializations.get(actual);
    if (custom == null) {
      custom =
          new CustomSerialization(
              types, adapter == null ? new SerialMethods(actual) : null, adapter);
      serializations.put(actual, custom);
    }
    return custom;
  }
}
