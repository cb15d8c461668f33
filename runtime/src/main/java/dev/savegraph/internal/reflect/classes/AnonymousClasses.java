package dev.savegraph.internal.reflect.classes;

import java.lang.reflect.Method;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An anonymous or local class has only a number for a name, as in {@code Node$1}, and an edit of
 * the class around it can give that number to another. So {@code @anonymous} states the last class
 * of the same series, and the method that the class lies in.
 */
public final class AnonymousClasses {
  private static final Pattern NUMBERED = Pattern.compile("(.*\\$)(\\d{1,9})([^$]*)");

  private AnonymousClasses() {}

  /** The name of the last class in the series of this one; null if it is in none. */
  public static @Nullable String lastOfSeries(Class<?> type, @Nullable ClassLoader loader) {
    String last = NUMBERED.matcher(type.getName()).matches() ? type.getName() : null;
    while (last != null && exists(next(last), loader)) {
      last = next(last);
    }
    return last;
  }

  /** Whether the arguments of {@code @anonymous} no longer describe a class. */
  public static boolean hasShifted(
      Class<?> type, List<String> stated, @Nullable ClassLoader loader) {
    // A shrinker may remove the classes between the two, so those are not counted.
    return !exists(stated.get(0), loader)
        || exists(next(stated.get(0)), loader)
        || (stated.size() > 1 && hasLeft(type, stated.get(1)));
  }

  private static String next(String name) {
    Matcher parts = NUMBERED.matcher(name);
    return parts.matches()
        ? parts.group(1) + (Integer.parseInt(parts.group(2)) + 1) + parts.group(3)
        : name;
  }

  /**
   * Javac numbers the table of a {@code switch} over an enum after the anonymous classes, and it
   * does not count. Kotlin's function references are synthetic too, but they have a supertype.
   */
  private static boolean exists(String name, @Nullable ClassLoader loader) {
    Class<?> found = Reflection.find(name, loader);
    return found != null
        && (!found.isSynthetic()
            || found.getSuperclass() != Object.class
            || found.getInterfaces().length > 0);
  }

  /** A method that is gone may only have been renamed, as a shrinker does. */
  private static boolean hasLeft(Class<?> type, String method) {
    try {
      Method actual = type.getEnclosingMethod();
      Class<?> outer =
          actual != null && actual.getName().equals(method) ? null : type.getEnclosingClass();
      for (Method other : outer == null ? new Method[0] : outer.getDeclaredMethods()) {
        if (other.getName().equals(method)) {
          return true;
        }
      }
      return false;
    } catch (LinkageError | InternalError e) {
      return false; // The methods of the outer class cannot be listed, so only the count can tell.
    }
  }
}
