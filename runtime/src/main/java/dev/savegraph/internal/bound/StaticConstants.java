package dev.savegraph.internal.bound;

import dev.savegraph.error.BindingException;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code static final} fields that may hold an object of an existing class. */
public final class StaticConstants {
  private final Map<String, List<Field>> byClass = new HashMap<>();
  private final Set<String> guarded = new HashSet<>();

  StaticConstants(BoundSchema types) {
    Map<String, List<Field>> stated = new HashMap<>();
    for (Declaration type : types.schema().declarations()) {
      if (!types.annotations.constants(type).isEmpty()) {
        stated.put(type.name(), stated(types, type));
      }
    }
    for (Declaration type : types.schema().declarations()) {
      if (type instanceof ClassDef classDef && types.existing(type) instanceof ReflectedClass own) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> level = own.javaType(); level != null; level = level.getSuperclass()) {
          addFields(level, fields);
        }
        if (!isCopied(types, classDef)) {
          guarded.add(type.name());
          for (Map.Entry<String, List<Field>> entry : stated.entrySet()) {
            if (types.schema().isA(classDef, entry.getKey())) {
              fields.addAll(entry.getValue());
            }
          }
        }
        byClass.put(type.name(), fields);
      }
    }
  }

  /**
   * The fields to look at if a save has an object of this class. Reading one initialises its class,
   * so they are only those of the class itself, and of the classes in {@code @constants}.
   */
  public List<Field> near(ClassDef type) {
    List<Field> fields = byClass.get(type.name());
    return fields == null ? Collections.emptyList() : fields;
  }

  /** Whether a load must not make a copy of a constant of this class. */
  public boolean isGuarded(ClassDef type) {
    return guarded.contains(type.name());
  }

  public static @Nullable Object valueOf(Field constant) {
    try {
      return constant.get(null);
    } catch (IllegalAccessException | LinkageError e) {
      throw new BindingException("cannot read the constant " + constant + ": " + e, e);
    }
  }

  private static boolean isCopied(BoundSchema types, ClassDef type) {
    for (ClassDef level : types.schema().lineage(type)) {
      if (types.isCopied(level.name())) {
        return true;
      }
    }
    return false;
  }

  private static List<Field> stated(BoundSchema types, Declaration type) {
    List<Field> fields = new ArrayList<>();
    for (String name : types.annotations.constants(type)) {
      Class<?> holder = Reflection.find(name, types.loader);
      if (holder == null) {
        types.fault(type.name() + " has " + name + " in `@constants`, but there is no such class");
      } else {
        addFields(holder, fields);
      }
    }
    return fields;
  }

  private static void addFields(Class<?> holder, List<Field> fields) {
    for (Field field : holder == Object.class ? new Field[0] : holder.getDeclaredFields()) {
      int modifiers = field.getModifiers();
      if (Modifier.isStatic(modifiers) && Modifier.isFinal(modifiers) && mayHoldObject(field)) {
        try {
          field.setAccessible(true);
          fields.add(field);
        } catch (RuntimeException e) {
          // What a closed module keeps to itself is not in the application's fields.
        }
      }
    }
  }

  private static boolean mayHoldObject(Field field) {
    Class<?> type = field.getType();
    return !type.isPrimitive() && !type.isArray() && !type.isEnum() && type != String.class;
  }
}
