package dev.savegraph.internal.reflect;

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

/** The {@code static final} fields that may hold an object of an existing class. */
final class StaticConstants {
  private final Map<String, List<Field>> byClass = new HashMap<>();
  private final Set<String> guarded = new HashSet<>();

  StaticConstants(ReflectedSchema types) {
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
  List<Field> near(ClassDef type) {
    List<Field> fields = byClass.get(type.name());
    return fields == null ? Collections.emptyList() : fields;
  }

  /** Whether a load must not make a copy of a constant of this class. */
  boolean isGuarded(ClassDef type) {
    return guarded.contains(type.name());
  }

  private static boolean isCopied(ReflectedSchema types, ClassDef type) {
    for (ClassDef level : types.schema().lineage(type)) {
      if (types.isCopied(level.name())) {
        return true;
      }
    }
    return false;
  }

  private static List<Field> stated(ReflectedSchema types, Declaration type) {
    List<Field> fields = new ArrayList<>();
    for (String name : types.annotations.constants(type)) {
      Class<?> holder = Reflection.find(name, types.loaderOf(type.name()));
      if (holder == null) {
        types.fault(type.name() + " has " + name + " in `@constants`, but there is no such class");
      } else {
        addFields(holder, fields);
      }
    }
    return fields;
  }

  private static void addFields(Class<?> holder, List<Field> fields) {
    for (Field field : Reflection.staticFields(holder)) {
      if (Modifier.isFinal(field.getModifiers()) && mayHoldObject(field)) {
        fields.add(field);
      }
    }
  }

  private static boolean mayHoldObject(Field field) {
    Class<?> type = field.getType();
    return !type.isArray() && !type.isEnum() && type != String.class;
  }
}
