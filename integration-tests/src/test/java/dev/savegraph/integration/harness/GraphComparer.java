package dev.savegraph.integration.harness;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;

/**
 * Checks that two graphs have the same values, bit for bit and in the same order, and the same
 * sharing. It uses only reflection, and no recursion. Classes match by name, so the graphs may come
 * from different class loaders.
 */
public final class GraphComparer {
  /** Two values that must match, and the step by which their parent leads to them. */
  private static final class Pair {
    final Pair parent;
    final Object step;
    final Object expected;
    final Object actual;

    Pair(Pair parent, Object step, Object expected, Object actual) {
      this.parent = parent;
      this.step = step;
      this.expected = expected;
      this.actual = actual;
    }
  }

  private final Deque<Pair> pending = new ArrayDeque<>();
  private final IdentityHashMap<Object, Object> actualOf = new IdentityHashMap<>();
  private final IdentityHashMap<Object, Object> expectedOf = new IdentityHashMap<>();

  private GraphComparer() {}

  /** Throws an {@link AssertionError} with the path to the first difference. */
  public static void assertSameGraph(Object expected, Object actual) {
    GraphComparer comparer = new GraphComparer();
    comparer.pending.add(new Pair(null, "root", expected, actual));
    while (!comparer.pending.isEmpty()) {
      comparer.compare(comparer.pending.remove());
    }
  }

  private void compare(Pair pair) {
    Object expected = pair.expected;
    Object actual = pair.actual;
    if (!kind(expected).equals(kind(actual))) {
      throw difference(pair, "expected " + kind(expected) + " but found " + kind(actual));
    } else if (expected == null) {
      return;
    }
    Class<?> type = expected.getClass();
    if (expected instanceof Map<?, ?> || expected instanceof Collection<?> || type.isArray()) {
      compareContents(pair);
    } else if (isPlain(expected)) {
      if (!exact(expected).equals(exact(actual))) {
        throw difference(pair, "expected " + exact(expected) + " but found " + exact(actual));
      }
    } else if (type.isRecord() || isFirstMeeting(pair)) {
      for (String name : Reflection.fields(type).keySet()) {
        pending.add(
            new Pair(pair, name, Reflection.get(expected, name), Reflection.get(actual, name)));
      }
    }
  }

  private boolean isFirstMeeting(Pair pair) {
    Object actual = actualOf.put(pair.expected, pair.actual);
    Object expected = expectedOf.put(pair.actual, pair.expected);
    if (actual != null && actual != pair.actual) {
      throw difference(pair, "one object has become two");
    } else if (expected != null && expected != pair.expected) {
      throw difference(pair, "two objects have become one");
    }
    return actual == null;
  }

  private void compareContents(Pair pair) {
    List<Object> expected = contents(pair.expected);
    List<Object> actual = contents(pair.actual);
    if (expected.size() != actual.size()) {
      throw difference(pair, "expected " + expected.size() + " parts but found " + actual.size());
    }
    // Nothing can change an empty array, so only that may be shared where it was not before.
    Object earlier = expectedOf.put(pair.actual, pair.expected);
    boolean isConstant = pair.actual.getClass().isArray() && actual.isEmpty();
    if (earlier != null && earlier != pair.expected && !isConstant) {
      throw difference(pair, "two collections have become one");
    }
    Collection<?> keys = pair.actual instanceof Map<?, ?> map ? map.keySet() : null;
    Object hashed = keys == null ? pair.actual : keys;
    if (hashed instanceof Set<?> set && !set.containsAll(new ArrayList<>(set))) {
      throw difference(pair, "a key cannot be looked up");
    }
    Iterator<Object> others = actual.iterator();
    for (int i = 0; i < expected.size(); i++) {
      Object step = keys == null ? i : (i % 2 == 0 ? "keys[" : "values[") + i / 2 + "]";
      pending.add(new Pair(pair, step, expected.get(i), others.next()));
    }
  }

  /** The items, or the keys and values in turn. */
  private static List<Object> contents(Object container) {
    List<Object> parts = new ArrayList<>();
    if (container instanceof Collection<?> items) {
      parts.addAll(items);
    } else if (container instanceof Map<?, ?> map) {
      map.forEach(
          (key, value) -> {
            parts.add(key);
            parts.add(value);
          });
    } else {
      for (int i = 0; i < Array.getLength(container); i++) {
        parts.add(Array.get(container, i));
      }
    }
    return parts;
  }

  private static String kind(Object value) {
    if (value == null) {
      return "null";
    } else if (value instanceof Enum<?> constant) {
      return constant.getDeclaringClass().getName();
    } else if (value instanceof List<?>) {
      return "a list";
    } else if (value instanceof Set<?>) {
      return "a set";
    } else if (value instanceof Queue<?>) {
      return "a queue";
    }
    return value instanceof Map<?, ?> ? "a map" : value.getClass().getName();
  }

  /** Constants, links and the JDK's own types have no identity that a save keeps. */
  private static boolean isPlain(Object value) {
    String name = value.getClass().getName();
    return value instanceof Enum<?> || name.startsWith("java.") || isLink(value);
  }

  private static boolean isLink(Object value) {
    return value.getClass().getName().equals("dev.savegraph.Link");
  }

  /** What stands for a plain value, with an {@code equals} that tells all bits apart. */
  private static Object exact(Object value) {
    if (value instanceof Float number) {
      return "bits " + Integer.toHexString(Float.floatToRawIntBits(number));
    } else if (value instanceof Double number) {
      return "bits " + Long.toHexString(Double.doubleToRawLongBits(number));
    } else if (value instanceof Enum<?> constant) {
      return constant.name();
    } else if (value instanceof Random random) {
      return serialized(random);
    } else if (isLink(value)) {
      Class<?> target = (Class<?>) Reflection.get(value, "type");
      return List.of(target.getName(), Reflection.get(value, "key"));
    }
    return value;
  }

  /** The only view of its state that leaves the state as it is. */
  private static String serialized(Random random) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(random);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return HexFormat.of().formatHex(bytes.toByteArray());
  }

  private static AssertionError difference(Pair pair, String what) {
    Deque<String> steps = new ArrayDeque<>();
    for (Pair at = pair; at != null; at = at.parent) {
      String dot = at.parent == null ? "" : ".";
      steps.addFirst(at.step instanceof Integer ? "[" + at.step + "]" : dot + at.step);
    }
    return new AssertionError(String.join("", steps) + ": " + what);
  }
}
