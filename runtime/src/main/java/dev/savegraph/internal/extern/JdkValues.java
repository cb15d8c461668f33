package dev.savegraph.internal.extern;

import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.Type;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The closed list of the JDK's classes that need no adapter, and what each is stored as. */
public final class JdkValues {
  /**
   * One way to store a class.
   *
   * @param storedAs the right side of its {@code extern} line, with {@code T} for its argument
   */
  public record Entry(String className, String storedAs, ExternAdapter adapter) {}

  private static final List<Entry> ALL = new ArrayList<>();

  static {
    for (StandardAdapter each : StandardAdapter.values()) {
      ALL.add(new Entry(each.javaClass.getName(), each.storedAs, each));
    }
    for (MutableAdapter each : MutableAdapter.values()) {
      ALL.add(new Entry(each.javaClass.getName(), each.storedAs, each));
    }
    ALL.add(new Entry("java.util.Date", "int64", new DateAdapter("java.util.Date")));
    for (String name : DateAdapter.SQL_CLASSES) {
      ALL.add(new Entry(name, "int64", new DateAdapter(name)));
    }
    ALL.add(new Entry("java.util.Calendar", "string", new CalendarAdapter()));
    ALL.add(new Entry("java.util.GregorianCalendar", "string", new CalendarAdapter()));
    for (String name : AwtAdapter.CLASSES) {
      ALL.add(new Entry(name, "array<float64>", new AwtAdapter(name)));
    }
  }

  private JdkValues() {}

  /** The usual way to store the class of this name. */
  public static @Nullable Entry named(String className) {
    for (Entry entry : ALL) {
      if (entry.className.equals(className)) {
        return entry;
      }
    }
    return null;
  }

  /** The entry for a value of this class, which may be a hidden subclass, as of {@code Charset}. */
  public static @Nullable Entry ofValue(Class<?> type) {
    // What Map.entry gives has a private class, and behaves as the public one does.
    if (type.getName().equals("java.util.KeyValueHolder")) {
      return named(AbstractMap.SimpleImmutableEntry.class.getName());
    }
    Entry entry = named(Path.class.isAssignableFrom(type) ? Path.class.getName() : type.getName());
    for (Class<?> base = type.getSuperclass();
        entry == null && base != null && base != Object.class;
        base = base.getSuperclass()) {
      entry = Modifier.isAbstract(base.getModifiers()) ? named(base.getName()) : null;
    }
    return entry;
  }

  public static @Nullable ExternAdapter find(Class<?> javaClass, Type storedAs) {
    boolean isList = TypeParts.is(storedAs, Type.Sequence.Kind.LIST);
    for (Entry entry : ALL) {
      if (entry.className.equals(javaClass.getName())
          && (entry.storedAs.equals(storedAs.toString())
              || (isList && entry.storedAs.equals("list<T>")))) {
        return entry.adapter;
      }
    }
    return null;
  }

  /** The class with this simple name, if it has a conversion. */
  public static @Nullable String classNamed(String simpleName) {
    for (Entry entry : ALL) {
      // Many games have a Color or a Point of their own, so those of AWT need their full names.
      if (entry.className.endsWith("." + simpleName) && !(entry.adapter instanceof AwtAdapter)) {
        return entry.className;
      }
    }
    return null;
  }

  /** Whether an adapter is one of these, none of which looks into the objects that it holds. */
  public static boolean isStandard(ExternAdapter adapter) {
    return adapter instanceof StandardAdapter || adapter instanceof MutableAdapter;
  }
}
