package dev.savegraph.bench;

import java.io.Serializable;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Copies a graph of generated classes into plain classes of the same names. Those have no final
 * fields and no initialisers, which would make the other serializers do needless work.
 */
public final class Mirror {
  /** Marks the plain classes whose objects can be shared. The others are values. */
  public interface Identity extends Serializable {}

  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            Arrays.stream(level.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .filter(field -> !Modifier.isTransient(field.getModifiers()))
                .forEach(fields::add);
          }
          fields.forEach(field -> field.setAccessible(true));
          fields.sort(Comparator.comparing(Field::getName));
          return fields;
        }
      };

  /**
   * What a peer is told: the plain classes, those with their fields' classes, and what is optional.
   */
  public record Model(List<Class<?>> classes, Set<Class<?>> registered, Set<Field> nullable) {}

  private static final ClassValue<Model> MODELS =
      new ClassValue<>() {
        @Override
        protected Model computeValue(Class<?> plainClasses) {
          List<Class<?>> classes = classesIn(plainClasses);
          Model model = new Model(classes, new LinkedHashSet<>(classes), new HashSet<>());
          for (Class<?> type : classes) {
            for (Field field : fieldsOf(type)) {
              if (!field.getType().isPrimitive()) {
                model.registered().add(field.getType());
              }
              // This also parses the annotations, which then costs no peer time in its first call.
              var unused = field.getAnnotations();
              if (field.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                model.nullable().add(field);
              }
            }
          }
          return model;
        }
      };

  private final Map<String, Class<?>> classes = new HashMap<>();
  private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();
  private final Deque<Map.Entry<Object, Object>> unfilled = new ArrayDeque<>();

  private Mirror(Class<?> plainClasses) {
    classesIn(plainClasses).forEach(type -> classes.put(type.getSimpleName(), type));
  }

  public static Object of(Object root, Class<?> plainClasses) {
    Mirror mirror = new Mirror(plainClasses);
    try {
      Object copy = mirror.object(root);
      for (var next = mirror.unfilled.poll(); next != null; next = mirror.unfilled.poll()) {
        mirror.fill(next.getKey(), next.getValue());
      }
      mirror.copies.clear(); // Even as garbage it would lead the collector through the graph.
      return copy;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  public static Model inspect(Class<?> plainClasses) {
    return MODELS.get(plainClasses);
  }

  static List<Class<?>> classesIn(Class<?> plainClasses) {
    return Arrays.stream(plainClasses.getClasses())
        .sorted(Comparator.comparing(Class::getName))
        .toList();
  }

  /** The saved fields of a class, by name. */
  static List<Field> fieldsOf(Class<?> type) {
    return FIELDS.get(type);
  }

  private void fill(Object original, Object copy) throws ReflectiveOperationException {
    List<Field> from = fieldsOf(original.getClass());
    List<Field> to = fieldsOf(copy.getClass());
    for (int i = 0; i < from.size(); i++) {
      to.get(i).set(copy, value(from.get(i).get(original)));
    }
  }

  private @Nullable Object value(@Nullable Object value) throws ReflectiveOperationException {
    // The same first capacities as in generated code, so that the graphs are equally compact.
    if (value instanceof Collection<?> items) {
      Collection<@Nullable Object> copy =
          value instanceof Deque
              ? new ArrayDeque<>(4)
              : value instanceof Set ? new LinkedHashSet<>(4) : new ArrayList<>();
      for (Object item : items) {
        copy.add(value(item));
      }
      return copy;
    } else if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> copy = new LinkedHashMap<>(4);
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        copy.put(value(entry.getKey()), value(entry.getValue()));
      }
      return copy;
    } else if (value instanceof Object[] items) {
      Class<?> component = items.getClass().getComponentType();
      @Nullable Object[] copy =
          (Object[])
              Array.newInstance(
                  classes.getOrDefault(component.getSimpleName(), component), items.length);
      for (int i = 0; i < items.length; i++) {
        copy[i] = value(items[i]);
      }
      return copy;
    }
    boolean hasTwin = value != null && classes.containsKey(value.getClass().getSimpleName());
    return value != null && hasTwin ? object(value) : value;
  }

  private Object object(Object original) throws ReflectiveOperationException {
    Object copy = copies.get(original);
    if (copy == null) {
      Class<?> twin = classes.getOrDefault(original.getClass().getSimpleName(), Void.class);
      copy = twin.getConstructor().newInstance();
      if (copy instanceof Identity) {
        copies.put(original, copy);
        unfilled.add(Map.entry(original, copy));
      } else {
        fill(original, copy);
      }
    }
    return copy;
  }
}
