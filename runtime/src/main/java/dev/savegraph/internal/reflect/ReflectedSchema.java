package dev.savegraph.internal.reflect;

import dev.savegraph.binding.EnumBinding;
import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.binding.TypeBinding;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.InterfaceDef;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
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
  private final Set<String> recordTargets = new HashSet<>();
  private final StaticConstants constants;
  private boolean hasRecords;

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
        existing.put(type.number(), bind(TypeParts.withoutAddedFields(type), javaClass));
      }
    }
    constants = new StaticConstants(this);
  }

  Schema schema() {
    return schema;
  }

  @Nullable ClassLoader loaderOf(String type) {
    return loader != null ? loader : generated.loaderOf(type);
  }

  StaticConstants constants() {
    return constants;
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

  boolean isExisting(String type) {
    return annotations.javaName(type) != null;
  }

  /** Whether two fields may not share a value of this struct or extern. */
  boolean isExclusive(String type) {
    Declaration struct = schema().find(type);
    if (annotations.isCopied(type)) {
      return false;
    }
    return struct == null
        ? Reflection.isMutable(externClass(type))
        : existing.get(struct.number()) instanceof ReflectedBinding own
            && own.members().isMutable();
  }

  boolean isCopied(String type) {
    return annotations.isCopied(type);
  }

  /** Whether a constructor of a record gets objects, which had better have their fields by then. */
  boolean hasRecords() {
    return hasRecords;
  }

  /** Whether a reference to this class or interface may be to a record. */
  boolean mayBeRecord(String target) {
    return recordTargets.contains(target);
  }

  /** The class of a declaration or extern; null if it is missing. */
  @Nullable Class<?> javaClass(String type) {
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

  void fault(String sentence) {
    faults.add(sentence);
  }

  void fault(Declaration type, Class<?> javaClass, String problem) {
    fault(type.name() + " (" + javaClass.getName() + ") " + problem);
  }

  private void findExterns(Composite type) {
    for (Field field : type.fields()) {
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
      for (Field field : type.fields()) {
        hasRecords |=
            Reflection.isRecord(javaClass)
                && TypeParts.holdsObjects(schema(), field.declaredType());
      }
      return new ReflectedStruct(javaClass, new MemberMatcher(this, type, javaClass, null).match());
    }
    Class<?> base = classDef.base() == null ? null : parent(type, javaClass, classDef.base());
    for (String name : classDef.interfaces()) {
      parent(type, javaClass, name);
    }
    if (Reflection.isAbstract(javaClass) && !classDef.isAbstract()) {
      fault(type, javaClass, "is abstract; write `abstract class " + type.name() + "`");
    }
    if (Reflection.isRecord(javaClass)) {
      hasRecords = true;
      recordTargets.add(type.name());
      recordTargets.addAll(classDef.interfaces());
      if (base != null) {
        fault(type, javaClass, "is a record, and so has no base class");
      }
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
