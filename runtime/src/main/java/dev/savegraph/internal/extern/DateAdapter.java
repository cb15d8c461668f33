package dev.savegraph.internal.extern;

import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Date} or one of its subclasses in {@code java.sql}, as milliseconds. That module may be
 * absent, so its classes go by their names.
 */
@SuppressWarnings({"JavaUtilDate", "JavaInstantGetSecondsGetNano"})
final class DateAdapter implements ExternAdapter {
  static final List<String> SQL_CLASSES =
      List.of("java.sql.Date", "java.sql.Time", "java.sql.Timestamp");

  private static final int NANOS_PER_MILLI = 1_000_000;

  private final String className;

  DateAdapter(String className) {
    this.className = className;
  }

  @Override
  public Object toStored(Object value) {
    if (value.getClass() != Date.class && !SQL_CLASSES.contains(value.getClass().getName())) {
      throw new IllegalArgumentException(
          "a " + value.getClass().getName() + " needs an adapter of your own");
    }
    return ((Date) value).getTime();
  }

  @Override
  public Object fromStored(Object stored) {
    return create(className, (Long) stored);
  }

  /** The simple name of a subclass, and for a Timestamp the nanoseconds within its millisecond. */
  @Override
  public @Nullable String variantOf(Object value) {
    Class<?> type = value.getClass();
    int nanos =
        type.getName().endsWith("Timestamp")
            ? ((Date) value).toInstant().getNano() % NANOS_PER_MILLI
            : 0;
    return nanos > 0
        ? "Timestamp " + nanos
        : type.getName().equals(className) ? null : type.getSimpleName();
  }

  @Override
  public Object asVariant(Object value, String variant) {
    String[] words = variant.split(" ", 2);
    if (!SQL_CLASSES.contains("java.sql." + words[0])) {
      throw new IllegalArgumentException("there is no such Date");
    }
    Date date = create("java.sql." + words[0], ((Date) value).getTime());
    try {
      if (words.length > 1) {
        int nanos = ((Date) value).toInstant().getNano() + Integer.parseInt(words[1]);
        date.getClass().getMethod("setNanos", int.class).invoke(date, nanos);
      }
      return date;
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("there is no such Date", e);
    }
  }

  @Override
  public boolean copyInto(Object own, Object loaded) {
    if (own.getClass() == loaded.getClass()) {
      ((Date) own).setTime(((Date) loaded).getTime());
    }
    return own.getClass() == loaded.getClass() && own.equals(loaded);
  }

  private static Date create(String className, long millis) {
    try {
      return SQL_CLASSES.contains(className)
          ? Class.forName(className)
              .asSubclass(Date.class)
              .getConstructor(long.class)
              .newInstance(millis)
          : new Date(millis);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("cannot make a " + className, e);
    }
  }
}
