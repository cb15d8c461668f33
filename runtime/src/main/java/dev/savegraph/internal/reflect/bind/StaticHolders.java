package dev.savegraph.internal.reflect.bind;

import dev.savegraph.binding.TypeBinding;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.field.JavaField;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The static fields that a schema's classes have or its annotations list. None is read here. */
public final class StaticHolders {
  private final ReflectedSchema types;
  private final Map<Field, StaticHolder> byField = new LinkedHashMap<>();
  private final Map<String, StaticHolder> byName = new HashMap<>();
  private final Map<String, Set<StaticHolder>> stated = new HashMap<>();
  private final Map<Class<?>, String> typeNames = new HashMap<>();

  StaticHolders(ReflectedSchema types) {
    this.types = types;
    for (Declaration type : types.schema().declarations()) {
      TypeBinding binding = types.existing(type);
      if (binding != null) {
        typeNames.put(binding.javaType(), type.name());
      }
    }
    for (Declaration type : types.schema().declarations()) {
      addListed(type, "constants", StaticHolder.Role.TABLE);
    }
    for (Declaration type : types.schema().declarations()) {
      addListed(type, "variables", StaticHolder.Role.VARIABLE);
      TypeBinding binding = types.existing(type);
      for (Class<?> level = binding == null || type instanceof EnumDef ? null : binding.javaType();
          level != null && !Reflection.isFromJdk(level);
          level = level.getSuperclass()) {
        addConstants(level, type);
      }
    }
  }

  private void addListed(Declaration type, String annotation, StaticHolder.Role role) {
    for (String name : types.annotations.list(type.name(), annotation)) {
      Class<?> holder =
          role == StaticHolder.Role.TABLE
              ? Reflection.find(name, types.loaderOf(type.name()))
              : null;
      Field field =
          holder == null ? Reflection.staticField(name, types.loaderOf(type.name())) : null;
      if (holder != null) {
        addConstants(holder, type);
      } else if (field != null) {
        add(field, role, type);
      } else {
        types.fault(
            type.name()
                + " has "
                + name
                + " in `@"
                + annotation
                + "`, but there is no such class or static field; correct the name, or take it out");
      }
    }
  }

  private void addConstants(Class<?> holder, Declaration type) {
    for (Field field : Reflection.staticFields(holder)) {
      Class<?> held = field.getType();
      boolean mayBeObject =
          !Reflection.isFromJdk(held) || held.isInterface() || held == Object.class;
      if (Modifier.isFinal(field.getModifiers())
          && !field.isSynthetic()
          && mayBeObject
          && !held.isArray()
          && !held.isEnum()) {
        add(field, StaticHolder.Role.CONSTANT, type);
      }
    }
  }

  private void add(Field field, StaticHolder.Role role, Declaration type) {
    StaticHolder holder = byField.get(field);
    if (holder == null || (holder.role == StaticHolder.Role.CONSTANT && role != holder.role)) {
      Class<?> owner = field.getDeclaringClass();
      String member = "." + field.getName();
      String name = typeNames.getOrDefault(owner, owner.getSimpleName()) + member;
      name =
          holder != null ? holder.name : byName.containsKey(name) ? owner.getName() + member : name;
      holder = new StaticHolder(field, role, name, types);
      byField.put(field, holder);
      byName.put(name, holder);
    }
    if (!stated.containsKey(type.name())) {
      stated.put(type.name(), new LinkedHashSet<>());
    }
    stated.get(type.name()).add(holder);
  }

  /**
   * Those to read if a save has an object of this class. Reading one initialises its class, so they
   * are only those that the class has or lists, and those that can hold it.
   */
  List<StaticHolder> near(ClassDef type) {
    Class<?> javaClass = Objects.requireNonNull(types.javaClass(type.name()));
    Set<Field> fields = new LinkedHashSet<>();
    for (StaticHolder holder : byField.values()) {
      if (mayHold(holder.field.getType(), javaClass)) {
        fields.add(holder.field);
      }
    }
    for (Declaration other : types.schema().declarations()) {
      if (types.schema().isA(type, other.name())) {
        for (StaticHolder holder : stated.getOrDefault(other.name(), Set.of())) {
          fields.add(holder.field);
        }
      }
    }
    List<StaticHolder> known = new ArrayList<>();
    for (Field field : fields) {
      known.add(Objects.requireNonNull(byField.get(field)));
    }
    return known;
  }

  /** Those that are listed on the interfaces which a lambda implements, or have such a type. */
  public List<StaticHolder> ofInterfacesOf(Object code) {
    List<StaticHolder> found = new ArrayList<>();
    for (Class<?> type : code.getClass().getInterfaces()) {
      found.addAll(stated.getOrDefault(typeNames.get(type), Set.of()));
      for (StaticHolder holder : byField.values()) {
        if (holder.field.getType() == type) {
          found.add(holder);
        }
      }
    }
    return found;
  }

  /** Whether a constant of one class can be an object of another, or have it in a final field. */
  private boolean mayHold(Class<?> constant, Class<?> type) {
    boolean may = !Reflection.isFromJdk(constant) && constant.isAssignableFrom(type);
    for (JavaField part : types.savedFields(constant)) {
      may |= part.isFinal() && !part.isSynthetic() && part.valueType.javaClass == type;
    }
    return may;
  }

  /**
   * The object of a name, or null if there is none.
   *
   * @param read the contents of the holders that this load has read
   */
  public @Nullable Object find(String name, Map<StaticHolder, Map<String, Object>> read) {
    int dot = name.indexOf('.');
    Declaration renamed = dot < 0 ? null : types.schema().find(name.substring(0, dot));
    String current = renamed == null ? name : renamed.name() + name.substring(dot);
    for (int end = 1; end <= Math.min(current.length(), 8 * SchemaLimits.MAX_NAME_LENGTH); end++) {
      boolean isStep =
          end == current.length() || current.charAt(end) == '.' || current.charAt(end) == '[';
      StaticHolder holder = isStep ? byName.get(current.substring(0, end)) : null;
      if (holder != null) {
        if (!read.containsKey(holder)) {
          read.put(holder, holder.contents(/* hasFormerNames= */ true));
        }
        String path = current.substring(end);
        Object found = read.get(holder).get(path);
        return found != null && holder.names(path, found) ? found : null;
      }
    }
    return null;
  }
}
