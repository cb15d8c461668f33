package dev.savegraph.internal.reflect.field;

import dev.savegraph.error.BindingException;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.jdk.CollectionForm;
import dev.savegraph.internal.reflect.jdk.CollectionKind;
import dev.savegraph.internal.reflect.jdk.FixedCollection;
import dev.savegraph.internal.reflect.jdk.Items;
import dev.savegraph.internal.reflect.jdk.Wrapper;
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
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Which collection a load makes for a declared Java type, where no note names another. */
public final class CollectionRule {
  private final Class<?> plain;
  private final Class<?> declared;
  private final Class<?> key;

  /** Null where only a note or the owner's constructor can give the collection. */
  private final @Nullable Class<?> made;

  private final @Nullable Constructor<?> constructor;

  /** The kind of just that class, if it is the JDK's. */
  public final @Nullable CollectionKind kind;

  /** {@code key} is the Java class of the items or keys. */
  public CollectionRule(Type type, Class<?> declared, Class<?> key) {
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
    boolean isByEnum = chosen == EnumMap.class || chosen == EnumSet.class;
    constructor = isByEnum || hasOwnState(chosen) ? null : Reflection.constructor(chosen);
    made = constructor != null || (isByEnum && key.isEnum()) ? chosen : null;
    CollectionKind extended = made == null ? null : CollectionKind.extendedBy(made);
    kind = extended != null && extended.javaClass == made ? extended : null;
  }

  /** For an interface the first that fits is made. */
  private static Class<?>[] choices(Type type) {
    if (type instanceof Type.Mapping) {
      return new Class<?>[] {
        LinkedHashMap.class, TreeMap.class, ConcurrentHashMap.class, ConcurrentSkipListMap.class
      };
    } else if (TypeParts.is(type, Type.Sequence.Kind.SET)) {
      return new Class<?>[] {LinkedHashSet.class, TreeSet.class};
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
  public boolean fitsKind() {
    if (declared.isAssignableFrom(plain)) {
      return true;
    } else if (plain == LinkedHashMap.class) {
      return Map.class.isAssignableFrom(declared);
    }
    return Collection.class.isAssignableFrom(declared)
        && Set.class.isAssignableFrom(declared) == (plain == LinkedHashSet.class);
  }

  public boolean canCreate() {
    return made != null;
  }

  /** Whether {@link #create} gives what a generated class would have. */
  public boolean makesPlain() {
    return made == plain;
  }

  /** The class that {@link #create} gives, if that keeps the order in which its items came. */
  @Nullable Class<?> orderedClass() {
    return makesPlain() || kind == CollectionKind.LINKED_LIST ? made : null;
  }

  /** Whether the declared type can also hold a collection that only behaves otherwise. */
  boolean admitsOtherForms() {
    return kind != null
        && (kind.setting == CollectionKind.Setting.TABLE
            || kind.setting == CollectionKind.Setting.ACCESS_ORDER
            || (resembles(CollectionKind.LINKED_LIST)
                && declared.isAssignableFrom(LinkedList.class)));
  }

  /** Whether a collection is of just the class that {@link #create} gives. */
  public boolean isMade(Object value) {
    return value.getClass() == made || (made == EnumSet.class && value instanceof EnumSet);
  }

  /** Whether {@link #create} gives a collection of this form. */
  public boolean implies(CollectionForm form) {
    return form.kind == kind && (form.isUsual() || form.enumClass == key);
  }

  /** Whether a plain collection in the saved order does all that one of this kind does. */
  public boolean resembles(CollectionKind other) {
    return makesPlain()
        && (other.linked() == kind
            || (other == CollectionKind.LINKED_LIST && plain != LinkedHashSet.class));
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // The key is an enum wherever it is used as one.
  public Object create(int size) {
    if (made == ArrayList.class) {
      return new ArrayList<>(size);
    } else if (made == LinkedHashMap.class) {
      return new LinkedHashMap<>(size + size / 3 + 1);
    } else if (made == ArrayDeque.class) {
      return new ArrayDeque<>(size);
    } else if (made == null) {
      throw new IllegalArgumentException(
          "only a note can tell which " + declared.getName() + " it is");
    } else if (constructor == null) {
      return made == EnumMap.class ? new EnumMap(key) : EnumSet.noneOf((Class) key);
    }
    try {
      return constructor.newInstance();
    } catch (ReflectiveOperationException e) {
      throw new BindingException("cannot create a " + made.getName(), Reflection.cause(e));
    }
  }

  /** Whether the declared type can hold what {@link #seal} gives. */
  public boolean canSeal() {
    return makesPlain()
        && (declared == Object.class || declared.isInterface())
        && declared.isInstance(seal(create(0)));
  }

  /** An unmodifiable view of a plain collection, which may still be filled. */
  public static Object seal(Object plain) {
    if (plain instanceof Map<?, ?> map) {
      return Collections.unmodifiableMap(map);
    } else if (plain instanceof Set<?> set) {
      return Collections.unmodifiableSet(set);
    }
    return plain instanceof List<?> list
        ? Collections.unmodifiableList(list)
        : Collections.unmodifiableCollection((Collection<?>) plain);
  }

  /** Whether this is one of the JDK's collections that nothing can change through it. */
  public static boolean isUnmodifiable(Object value) {
    return FixedCollection.of(value) != null
        || value.getClass().getName().startsWith("java.util.Collections$Unmodifiable");
  }

  /** Whether a load can empty and fill this. Of an application's class only the schema can say. */
  public static boolean canRefill(@Nullable Object value, boolean isPromised) {
    if (value == null || !Items.isContainer(value)) {
      return false;
    } else if (!Reflection.isFromJdk(value.getClass())) {
      return isPromised;
    }
    // The JDK's other nested collections are views or immutable.
    String name = value.getClass().getName();
    return name.indexOf('$') < 0
        || name.startsWith("java.util.Collections$Synchronized")
        || Wrapper.of(value) == Wrapper.SET_FROM_MAP
        || CollectionKind.of(value) != null;
  }
}
