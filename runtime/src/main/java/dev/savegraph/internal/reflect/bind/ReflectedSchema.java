package dev.savegraph.internal.reflect.bind;

import dev.savegraph.binding.EnumBinding;
import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.binding.TypeBinding;
import dev.savegraph.internal.reflect.classes.AnonymousClasses;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.field.BindingAnnotations;
import dev.savegraph.internal.reflect.field.JavaField;
import dev.savegraph.internal.reflect.serial.SerialMethods;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.InterfaceDef;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A generated binding, completed with the existing types that its schema names. All of them are
 * bound at once, so that one error lists every fault.
 */
public final class ReflectedSchema {
  private final Schema schema;
  final BindingAnnotations annotations;
  final Class<?> linkClass;
  final SchemaBinding generated;

  private final @Nullable ClassLoader loader;
  private final List<String> faults = new ArrayList<>();
  private final Map<String, @Nullable Class<?>> classes = new HashMap<>();
  private final Map<Integer, TypeBinding> existing = new HashMap<>();
  private final Map<String, Type.Extern> externs = new LinkedHashMap<>();
  private final Map<Class<?>, Composite> byClass = new HashMap<>();
  private final Map<Class<?>, List<JavaField>> savedFields = new HashMap<>();
  private final Set<String> externNames = new LinkedHashSet<>();
  private final Set<String> typeNames = new LinkedHashSet<>();
  public final ClassNames classNames = new ClassNames(this);
  public final StaticHolders holders;

  /** {@code loader} finds the existing classes; without one, the binding says which does. */
  public ReflectedSchema(
      Schema schema, SchemaBinding generated, Class<?> linkClass, @Nullable ClassLoader loader) {
    this.schema = schema;
    this.generated = generated;
    this.linkClass = linkClass;
    this.loader = loader;
    annotations = new BindingAnnotations(generated.annotations());
    Map<Class<?>, String> taken = new HashMap<>();
    for (Declaration type : schema().declarations()) {
      if (type instanceof Composite composite) {
        findExterns(composite);
      }
      Class<?> javaClass = isExisting(type.name()) ? javaClass(type.name()) : null;
      if (javaClass != null) {
        String twin = taken.put(javaClass, type.name());
        if (twin != null) {
          fault(type, javaClass, "is already bound to " + twin);
        }
        if (type instanceof Composite composite) {
          byClass.put(javaClass, composite);
        }
        existing.put(type.number(), bind(TypeParts.withoutAddedFields(type), javaClass));
      }
    }
    for (String name : annotations.types()) {
      if (schema.find(name) == null) {
        externNames.add(name);
        // An extern that only an any holds may be bound to a class that this program lacks.
        String stated = annotations.javaName(name);
        if (stated == null || Reflection.find(stated, loaderOf(name)) != null) {
          javaClass(name);
        } else {
          classes.putIfAbsent(name, null);
        }
      }
    }
    typeNames.addAll(externNames);
    for (Declaration type : schema.declarations()) {
      typeNames.add(type.name());
      if (existing(type) instanceof ReflectedClass own) {
        savedFields.put(own.javaType(), fieldsOfLineage((ClassDef) type));
      }
    }
    for (Declaration type : schema.declarations()) {
      if (existing(type) instanceof ReflectedClass own) {
        own.instantiator = Instantiator.of(this, (ClassDef) type, own);
      }
    }
    holders = new StaticHolders(this);
  }

  public Schema schema() {
    return schema;
  }

  @Nullable ClassLoader loaderOf(String type) {
    return loader != null ? loader : generated.loaderOf(type);
  }

  /** All that does not fit, each a sentence. */
  public List<String> faults() {
    return faults;
  }

  /** The externs that fields use, once for each set of arguments, if their classes exist. */
  public Collection<Type.Extern> externs() {
    return externs.values();
  }

  public TypeBinding bind(int number) {
    TypeBinding binding = existing.get(number);
    return binding == null ? generated.bind(number) : binding;
  }

  public Class<?> externClass(String name) {
    Class<?> found = classes.get(name);
    return found == null ? generated.externClass(name) : found;
  }

  /** The binding of a type that is not generated. */
  public @Nullable TypeBinding existing(Declaration type) {
    return existing.get(type.number());
  }

  public boolean isExisting(String type) {
    return annotations.javaName(type) != null;
  }

  /** The names of all declarations and externs. */
  Set<String> typeNames() {
    return typeNames;
  }

  Set<String> externNames() {
    return externNames;
  }

  public boolean hasExistingTypes() {
    return !byClass.isEmpty();
  }

  /** The existing class of the schema that is exactly this Java class. */
  @Nullable ClassDef classBoundTo(Class<?> javaClass) {
    return byClass.get(javaClass) instanceof ClassDef type
            && existing(type) instanceof ReflectedClass
        ? schema.classDef(type.name())
        : null;
  }

  public boolean isMutableStruct(Class<?> javaClass) {
    return byClass.get(javaClass) instanceof StructDef type
        && !annotations.has(type.name(), "copied")
        && !Reflection.hasOnlyFinalFields(javaClass);
  }

  /** The fields of an existing class and its bases in the schema; none for any other class. */
  List<JavaField> savedFields(Class<?> javaClass) {
    return savedFields.getOrDefault(javaClass, List.of());
  }

  private List<JavaField> fieldsOfLineage(ClassDef type) {
    List<JavaField> fields = new ArrayList<>();
    for (ClassDef level : schema.lineage(type)) {
      for (int i = 0;
          existing(level) instanceof ReflectedClass own && i < own.members().size();
          i++) {
        fields.add(own.members().field(i));
      }
    }
    return fields;
  }

  /** Whether the schema has, or knowingly ignores, every field of a class that holds state. */
  public boolean savesAllFields(Class<?> javaClass) {
    ClassDef type = classBoundTo(javaClass);
    int left = -savedFields(javaClass).size();
    for (ClassDef level : type == null ? List.<ClassDef>of() : schema.lineage(type)) {
      left -= annotations.ignored(level).size();
    }
    for (Field field : Reflection.instanceFields(javaClass, null)) {
      left += Reflection.holdsState(field) ? 1 : 0;
    }
    return type != null && left <= 0;
  }

  /** The class itself or its nearest base with an annotation. */
  @Nullable ClassDef nearestWith(ClassDef type, String annotation) {
    ClassDef level = type;
    while (level != null && !annotations.has(level.name(), annotation)) {
      level = schema.baseOf(level);
    }
    return level;
  }

  /** The static field that {@code @adapter} names for a class, a base of it, or an extern. */
  @Nullable Field adapterField(String type) {
    ClassDef owner = schema.find(type) instanceof ClassDef it ? nearestWith(it, "adapter") : null;
    List<String> names = annotations.list(owner == null ? type : owner.name(), "adapter");
    return names.isEmpty() ? null : Reflection.staticField(names.get(0), loaderOf(type));
  }

  /**
   * Whether an adapter or the class's own code writes all its state, so that no field must be
   * listed.
   */
  boolean isWrittenWhole(ClassDef type, Class<?> javaClass) {
    SerialMethods methods =
        nearestWith(type, "serialized") == null ? null : new SerialMethods(javaClass);
    return annotations.has(type.name(), "adapter")
        || (methods != null && (methods.isExternal || methods.replaces()));
  }

  /** The class of a declaration or extern; null if it is missing. */
  synchronized @Nullable Class<?> javaClass(String type) {
    if (!classes.containsKey(type)) {
      String name = annotations.javaName(type);
      Declaration declared = schema().find(type);
      Class<?> found;
      if (name == null) {
        found =
            declared == null
                ? generated.externClass(type)
                : generated.bind(declared.number()).javaType();
      } else {
        found = Reflection.find(name, loaderOf(type));
        if (found == null) {
          fault(type + " is bound to " + name + ", which is not on the class path");
        }
      }
      classes.put(type, found);
    }
    return classes.get(type);
  }

  public void fault(String sentence) {
    faults.add(sentence);
  }

  public void fault(Declaration type, Class<?> javaClass, String problem) {
    fault(type.name() + " (" + javaClass.getName() + ") " + problem);
  }

  private void findExterns(Composite type) {
    for (dev.savegraph.type.Field field : type.fields()) {
      for (Type part : TypeParts.all(schema(), field.declaredType())) {
        if (part instanceof Type.Extern extern && javaClass(extern.name()) != null) {
          externs.put(extern.toString(), extern);
        }
      }
    }
  }

  private TypeBinding bind(Declaration type, Class<?> javaClass) {
    if (type instanceof EnumDef enumDef && javaClass.isEnum()) {
      return bindEnum(enumDef, javaClass);
    } else if (type instanceof Composite composite
        && !javaClass.isInterface()
        && !javaClass.isEnum()) {
      return bindComposite(composite, javaClass);
    } else if (!(type instanceof InterfaceDef)) {
      fault(type, javaClass, type instanceof EnumDef ? "is no enum" : "is no class");
    }
    return new TypeBinding(javaClass);
  }

  private TypeBinding bindComposite(Composite type, Class<?> javaClass) {
    if (!(type instanceof ClassDef classDef)) {

      return new ReflectedStruct(javaClass, new MemberMatcher(this, type, javaClass, null).match());
    }
    Class<?> base = classDef.base() == null ? null : parent(type, javaClass, classDef.base());
    for (String name : classDef.interfaces()) {
      parent(type, javaClass, name);
    }
    if (Reflection.isAbstract(javaClass)
        && !classDef.isAbstract()
        && !isWrittenWhole(classDef, javaClass)) {
      fault(type, javaClass, "is abstract; write `abstract class " + type.name() + "`");
    }
    List<String> series = annotations.list(type.name(), "anonymous");
    if (!series.isEmpty()
        && AnonymousClasses.hasShifted(javaClass, series, loaderOf(type.name()))) {
      fault(
          type,
          javaClass,
          "may be another class now, as the anonymous classes around it have changed; correct the number in"
              + " its `@java`, take out its `@anonymous`, and run `derive` again");
    }
    if (Reflection.isRecord(javaClass) && base != null) {
      fault(type, javaClass, "is a record, and so has no base class");
    }
    return new ReflectedClass(javaClass, new MemberMatcher(this, type, javaClass, base).match());
  }

  private @Nullable Class<?> parent(Declaration type, Class<?> javaClass, String name) {
    Class<?> parent = javaClass(name);
    if (parent != null && !parent.isAssignableFrom(javaClass)) {
      fault(type, javaClass, "is no " + parent.getName() + ", but the schema lists " + name);
    }
    return parent;
  }

  private EnumBinding bindEnum(EnumDef type, Class<?> javaClass) {
    Map<String, Enum<?>> left = new LinkedHashMap<>();
    for (Object constant : javaClass.getEnumConstants()) {
      left.put(((Enum<?>) constant).name(), (Enum<?>) constant);
    }
    Enum<?>[] constants = new Enum<?>[type.constants().size()];
    for (int i = 0; i < constants.length; i++) {
      String name = annotations.javaName(type, type.constants().get(i).name());
      constants[i] = left.remove(name);
      if (constants[i] == null) {
        fault(type, javaClass, "has no constant `" + name + "`, or the schema lists it twice");
      }
    }
    left.keySet().removeAll(annotations.ignored(type));
    for (String name : left.keySet()) {
      fault(type, javaClass, "could not save `" + name + "`; add it to the schema or to `@ignore`");
    }
    return new EnumBinding(javaClass, constants);
  }
}
