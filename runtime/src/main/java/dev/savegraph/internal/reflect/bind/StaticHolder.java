package dev.savegraph.internal.reflect.bind;

import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.field.JavaField;
import dev.savegraph.internal.reflect.jdk.Items;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A static field that may hold what a save reaches, and the names that it gives to those objects.
 */
public final class StaticHolder {
  /** What the schema says of the field. */
  public enum Role {
    /** It is final, and names only the object in it. */
    CONSTANT,
    /** The schema says that it is filled alike in every run, so it names its items too. */
    TABLE,
    /** The schema says that it changes while the program runs, so nothing in it has a name. */
    VARIABLE
  }

  private static final List<String> NAMING_FIELDS = List.of("id", "name", "key");
  private static final int MAX_DEPTH = 4;

  public final Field field;
  public final Role role;

  /** {@code Class.FIELD}, with which the name of all that it holds starts. */
  public final String name;

  private final ReflectedSchema types;

  StaticHolder(Field field, Role role, String name, ReflectedSchema types) {
    this.field = field;
    this.role = role;
    this.name = name;
    this.types = types;
  }

  /** What it holds now, by the rest of its name. */
  public Map<String, Object> contents() {
    return contents(false);
  }

  /** With {@code hasFormerNames}, also by the names that older saves may have. */
  Map<String, Object> contents(boolean hasFormerNames) {
    Map<String, Object> found = new LinkedHashMap<>();
    Object value = Reflection.valueOf(field);
    if (value != null && (role != Role.CONSTANT || isObject(value))) {
      add("", value, 0, found, hasFormerNames);
    }
    return found;
  }

  /** Whether a later run finds an entry of {@link #contents} again under the rest of its name. */
  public boolean names(String path, Object value) {
    // Nothing can change an empty array in a final field, whatever the schema suspects.
    return role == Role.VARIABLE
        ? path.isEmpty() && Modifier.isFinal(field.getModifiers()) && isEmptyArray(value)
        : !path.contains("[?");
  }

  public static boolean isEmptyArray(Object value) {
    return value.getClass().isArray() && Array.getLength(value) == 0;
  }

  private static boolean isObject(Object value) {
    Class<?> type = value.getClass();
    return type.isSynthetic()
        || type == Object.class
        || !(type.isArray() || Reflection.isFromJdk(type));
  }

  private void add(
      String path,
      @Nullable Object value,
      int depth,
      Map<String, Object> found,
      boolean hasFormerNames) {
    if (value == null || Items.isScalar(value) || value instanceof Enum || depth > MAX_DEPTH) {
      return;
    }
    found.put(path, value);
    if (role != Role.CONSTANT && (value instanceof Object[] || Items.isContainer(value))) {
      addItems(path, value, depth, found, hasFormerNames);
    } else if (role != Role.VARIABLE) {
      for (JavaField part : types.savedFields(value.getClass())) {
        Object held =
            part.isFinal() && !part.isSuper() && !part.isSynthetic() ? part.get(value) : null;
        if (held != null && isObject(held) && !Items.isContainer(held)) {
          add(path + "." + part.name, held, depth + 1, found, hasFormerNames);
          for (String former : hasFormerNames ? part.formerNames : List.<String>of()) {
            add(path + "." + former, held, depth + 1, found, true);
          }
        }
      }
    }
  }

  private void addItems(
      String path, Object table, int depth, Map<String, Object> found, boolean hasFormerNames) {
    @Nullable Object[] parts = Items.parts(table);
    boolean isMap = table instanceof Map;
    boolean isOrdered = table instanceof Object[] || table instanceof List;
    List<String> names = isMap ? null : ownNames(parts);
    for (int i = 0; i < parts.length; i++) {
      Object key = isMap && i % 2 == 1 ? parts[i - 1] : null;
      String step = names != null ? names.get(i) : isOrdered ? String.valueOf(i) : "?" + i;
      if (key instanceof Enum<?> constant) {
        step = constant.name();
      } else if (key instanceof Class<?> type) {
        step = type.getName();
      } else if (key != null && Items.isScalar(key)) {
        step = key.toString();
      }
      add(path + "[" + step + "]", parts[i], depth + 1, found, hasFormerNames);
    }
  }

  /** The names that objects give themselves, which unlike positions survive a longer table. */
  private @Nullable List<String> ownNames(@Nullable Object[] items) {
    Set<String> names = new LinkedHashSet<>();
    for (Object item : items) {
      String own = null;
      for (JavaField part :
          item == null ? List.<JavaField>of() : types.savedFields(item.getClass())) {
        if (own == null
            && item != null
            && NAMING_FIELDS.contains(part.name)
            && part.get(item) instanceof String text) {
          own = part.name + "=" + text;
        }
      }
      if (own == null || !names.add(own)) {
        return null;
      }
    }
    return new ArrayList<>(names);
  }
}
