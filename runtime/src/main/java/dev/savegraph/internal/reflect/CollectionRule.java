package dev.savegraph.internal.reflect;

import dev.savegraph.error.BindingException;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.Type;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Which collection a load makes for a declared Java type, and which ones that can stand for. A file
 * holds only the items, so whatever else a collection knows must follow from the Java class.
 */
final class CollectionRule {
  private static final String UNMODIFIABLE = "java.util.Collections$Unmodifiable";

  private final Class<?> plain;
  private final @Nullable Class<?> otherPlain;
  private final Class<?> declared;
  private final Class<?> key;
  private final RefillPolicy refill;

  /** Null where only the owner's constructor can make the collection. */
  private final @Nullable Class<?> made;

  private final @Nullable Constructor<?> constructor;

  /** {@code key} is the Java class of the items or keys. */
  CollectionRule(Type type, Class<?> declared, Class<?> key, RefillPolicy refill) {
    this.refill = refill;
    this.declared = declared;
    this.key = key;
    Class<?>[] choices = choices(type);
    plain = choices[0];
    Class<?> chosen = declared;
    for (int i = choices.length - 1; i >= 0; i--) {
      if ((Reflection.isAbstract(declared) || declared == Object.class)
          && declared.isAssignableFrom(choices[i])) {
        chosen = choices[i];
      }
    }
    otherPlain = chosen == plain && declared != plain ? choices[1] : null;
    boolean isByEnum = chosen == EnumMap.class || chosen == EnumSet.class;
    constructor = isByEnum || hasOwnState(chosen) ? null : Reflection.constructor(chosen);
    made = constructor != null || (isByEnum && key.isEnum()) ? chosen : null;
  }

  /** The rule for a place that any collection of this kind fits. */
  static CollectionRule plain(Type type) {
    return new CollectionRule(type, Object.class, Object.class, RefillPolicy.NEVER);
  }

  /** For an interface the first that fits is made. The second behaves as the first does. */
  private static Class<?>[] choices(Type type) {
    if (type instanceof Type.Mapping) {
      return new Class<?>[] {
        LinkedHashMap.class,
        HashMap.class,
        TreeMap.class,
        ConcurrentHashMap.class,
        ConcurrentSkipListMap.class
      };
    } else if (TypeParts.is(type, Type.Sequence.Kind.SET)) {
      return new Class<?>[] {LinkedHashSet.class, HashSet.class, TreeSet.class};
    }
    Class<?> first =
        TypeParts.is(type, Type.Sequence.Kind.LIST) ? ArrayList.class : ArrayDeque.class;
    return new Class<?>[] {first, LinkedList.class, LinkedBlockingQueue.class};
  }

  private static boolean hasOwnState(Class<?> type) {
    for (Field field : Reflection.instanceFields(type, null)) {
      if (!Reflection.isFromJdk(field.getDeclaringClass())
          && !Modifier.isTransient(field.getModifiers())) {
        return true;
      }
    }
    return false;
  }

  /** Whether the declared type is a collection of the schema's kind, or can hold one. */
  boolean fitsKind() {
    if (declared.isAssignableFrom(plain)) {
      return true;
    } else if (plain == LinkedHashMap.class) {
      return Map.class.isAssignableFrom(declared);
    }
    return Collection.class.isAssignableFrom(declared)
        && Set.class.isAssignableFrom(declared) == (plain == LinkedHashSet.class);
  }

  RefillPolicy refill() {
    return refill;
  }

  boolean canCreate() {
    return made != null;
  }

  /** Whether {@link #create} gives what a generated class would have. */
  boolean makesPlain() {
    return made == plain;
  }

  /** Whether a collection is of a class that {@link #makesPlain} stands for. */
  boolean isPlain(Object value) {
    return made == plain && (value.getClass() == plain || value.getClass() == otherPlain);
  }

  /** Whether the collection is of just the class that a load makes. */
  boolean isMade(Object value) {
    return value.getClass() == made
        ? made == plain || !CollectionSettings.hasAny(value)
        : made == EnumSet.class && value instanceof EnumSet;
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // The key is an enum wherever it is used as one.
  Object create() {
    if (made == null) {
      throw new BindingException("cannot create a " + declared.getName());
    } else if (constructor == null) {
      return made == EnumMap.class ? new EnumMap(key) : EnumSet.noneOf((Class) key);
    }
    try {
      return constructor.newInstance();
    } catch (ReflectiveOperationException e) {
      throw new BindingException("cannot create a " + made.getName(), Reflection.cause(e));
    }
  }

  /** Whether a collection from {@link #create} would order and find items as this one does. */
  boolean standsFor(Object value) {
    return isPlain(value) || isMade(value);
  }

  /** Whether this is immutable or only a view, so that a plain copy has all that it shows. */
  boolean isCopiable(Object value) {
    String name = value.getClass().getName();
    return made == plain
        && isOfKind(value)
        && !(value instanceof SortedSet || value instanceof SortedMap)
        && (isUnmodifiable(value)
            || name.equals("java.util.Arrays$ArrayList")
            || (name.startsWith("java.") && name.endsWith("SubList")));
  }

  /** Whether the declared type can hold what {@link #seal} gives. */
  boolean canSeal() {
    return made == plain
        && (declared == Object.class || declared.isInterface())
        && declared.isInstance(seal(create()));
  }

  /** An unmodifiable view of a plain collection, which may still be filled. */
  static Object seal(Object plain) {
    if (plain instanceof Map<?, ?> map) {
      return Collections.unmodifiableMap(map);
    } else if (plain instanceof Set<?> set) {
      return Collections.unmodifiableSet(set);
    }
    return plain instanceof List<?> list
        ? Collections.unmodifiableList(list)
        : Collections.unmodifiableCollection((Collection<?>) plain);
  }

  static boolean isUnmodifiable(Object value) {
    return isImmutable(value) || value.getClass().getName().startsWith(UNMODIFIABLE);
  }

  private boolean isOfKind(Object value) {
    return plain == LinkedHashMap.class
        ? value instanceof Map
        : value instanceof Collection && (value instanceof Set) == (plain == LinkedHashSet.class);
  }

  /** Whether a load can empty and fill this. Of an application's class only the schema can say. */
  static boolean canRefill(Object value, boolean isPromised) {
    String name = value.getClass().getName();
    if (!Reflection.isFromJdk(value.getClass())) {
      return isPromised;
    }
    // The JDK's other nested collections are views or immutable.
    return name.indexOf('$') < 0
        || name.startsWith("java.util.Collections$Synchronized")
        || name.equals("java.util.Collections$SetFromMap")
        || (value instanceof ConcurrentHashMap.KeySetView<?, ?> keys
            && keys.getMappedValue() != null);
  }

  /** Whether this is one of the JDK's collections that nothing can change. */
  static boolean isImmutable(Object value) {
    String name = value.getClass().getName();
    return name.startsWith("java.util.ImmutableCollections$")
        || name.startsWith("java.util.Collections$Empty")
        || name.startsWith("java.util.Collections$Singleton")
        || name.equals("java.util.Collections$CopiesList");
  }
}
