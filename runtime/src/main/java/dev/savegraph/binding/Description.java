package dev.savegraph.binding;

import dev.savegraph.internal.text.Quoting;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the {@code toString} of a generated type, which stays short whatever the graph holds. */
public final class Description {
  private static final int MAX_PART_LENGTH = 200;

  private final StringBuilder out;
  private String separator = "";

  public Description(String type) {
    out = new StringBuilder(type).append('[');
  }

  /**
   * Adds a plain value, the size of a collection, or the class of an object with its key or
   * identity.
   */
  public Description add(String field, @Nullable Object value) {
    return append(field + "=" + brief(value));
  }

  /** Adds a value whose own {@code toString} follows no reference. */
  public Description addWhole(String field, @Nullable Object value) {
    String text = String.valueOf(value);
    if (text.length() > MAX_PART_LENGTH) {
      text = text.substring(0, text.offsetByCodePoints(MAX_PART_LENGTH, -1)) + "...";
    }
    return append(field + "=" + text);
  }

  /** Says how many fields are left out. */
  public Description omit(int fields) {
    return append("and " + fields + " more");
  }

  @Override
  public String toString() {
    return out + "]";
  }

  private Description append(String part) {
    out.append(separator).append(part);
    separator = ", ";
    return this;
  }

  private static String brief(@Nullable Object value) {
    if (value == null) {
      return "null";
    } else if (value instanceof String || value instanceof Character) {
      return Quoting.value(value.toString());
    } else if (value instanceof Number || value instanceof Boolean || value instanceof Enum) {
      return value.toString();
    } else if (value instanceof Collection<?> items) {
      return size(items.size());
    } else if (value instanceof Map<?, ?> entries) {
      return size(entries.size());
    } else if (value.getClass().isArray()) {
      return size(Array.getLength(value));
    }
    String name = value.getClass().getName();
    String simpleName = name.substring(name.lastIndexOf('.') + 1);
    Object key = value instanceof SavedObject object ? object.key$() : null;
    return key == null
        ? simpleName + "@" + Integer.toHexString(System.identityHashCode(value))
        : simpleName + "(" + brief(key) + ")";
  }

  private static String size(int items) {
    return "(" + items + (items == 1 ? " item)" : " items)");
  }
}
