package dev.savegraph.internal.reflect.jdk;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamConstants;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks one level into an object of the JDK, by serializing it to a stream that replaces all that
 * it refers to with null. Serialized forms are specified, unlike private fields, and need no open
 * package. Nothing is ever deserialized. One thread uses each instance.
 */
public final class SerialProbe {
  /** A stream's tables grow with the objects that it has met, and a reset has to clear them. */
  private static final int FEW = 64;

  private static final String FIRST = "first";
  private static final String SECOND = "second";

  private @Nullable Recorder recorder;

  record Table(int size, float loadFactor) {}

  /**
   * The first object that another refers to, such as the list behind a view, or the stand-in that
   * it has for serialization. Null if there is none.
   */
  public @Nullable Object firstReferent(Object value) {
    List<Object> met = record(value, 2).met;
    return met.size() < 2 ? null : met.get(1);
  }

  /** What a serializable lambda has captured; null for any other value. */
  public @Nullable List<@Nullable Object> capturedBy(Object value) {
    List<Object> met = value instanceof Serializable ? record(value, 1).met : List.of();
    // Android lacks this class, so it must not be linked to. Its lambdas are ordinary objects.
    if (met.isEmpty()
        || !met.get(0).getClass().getName().equals("java.lang.invoke.SerializedLambda")) {
      return null;
    }
    Object form = met.get(0);
    try {
      int count = (Integer) form.getClass().getMethod("getCapturedArgCount").invoke(form);
      Method argument = form.getClass().getMethod("getCapturedArg", int.class);
      List<@Nullable Object> captured = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        captured.add(argument.invoke(form, i));
      }
      return captured;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("SerializedLambda is not as specified", e);
    }
  }

  /** The serialized form of an object, positioned at the fields of its topmost class. */
  ByteBuffer fieldsOf(Object value) {
    return record(value, Integer.MAX_VALUE).fields();
  }

  /** The table of a HashMap, HashSet or Hashtable, which their forms start with. */
  Table table(Object value) {
    ByteBuffer form = record(value, Items.size(value) < FEW / 2 ? FEW : 1).fields();
    // A block of primitives has a header of two bytes. Before it, the maps have two fields.
    int at = form.position();
    return value instanceof Set
        ? new Table(form.getInt(at + 2), form.getFloat(at + 6))
        : new Table(form.getInt(at + 10), form.getFloat(at));
  }

  @SuppressWarnings({"unchecked", "NonApiType"}) // Only a copy gets other keys.
  public boolean isAccessOrdered(LinkedHashMap<?, ?> map) {
    if (map.getClass() == LinkedHashMap.class) {
      // Only an access shows it, and that would change the map itself.
      Map<Object, Object> copy = (Map<Object, Object>) map.clone();
      if (copy.size() < 2) {
        copy.put(FIRST, FIRST);
        copy.put(SECOND, SECOND);
      }
      Object eldest = copy.keySet().iterator().next();
      var unused = copy.get(eldest);
      return copy.keySet().iterator().next() != eldest;
    }
    // A subclass would notice those calls. The flag follows the 18 bytes and the entries of
    // HashMap.
    ByteBuffer form = record(map, Integer.MAX_VALUE).fields();
    int end = form.position() + 18 + 2 * map.size();
    if (end + 1 >= form.limit() || form.get(end) != ObjectStreamConstants.TC_ENDBLOCKDATA) {
      throw new IllegalArgumentException("it does not tell whether it is in the order of access");
    }
    return form.get(end + 1) != 0;
  }

  /** The class of the keys of an EnumSet or EnumMap. */
  static Class<?> enumClassOf(Object value) {
    Collection<?> keys = Items.keys(value);
    if (keys.isEmpty() && value instanceof EnumSet<?> set) {
      keys = EnumSet.complementOf(set);
    }
    return keys.isEmpty()
        ? Objects.requireNonNull(new SerialProbe().record(value, FEW).enumClass)
        : ((Enum<?>) keys.iterator().next()).getDeclaringClass();
  }

  /**
   * For each of some views, which of the candidates lies behind it, or null. It serves where {@link
   * #firstReferent} only gives a stand-in, as for an EnumSet.
   */
  public static @Nullable Object[] backings(List<Object> views, List<Object> candidates) {
    // A stream writes an object that it has met before as a handle, with which a view's form ends.
    Recorder stream = Recorder.open();
    Map<Integer, Object> byHandle = new HashMap<>();
    for (Object candidate : candidates) {
      stream.record(candidate, Integer.MAX_VALUE);
      byHandle.put(stream.record(candidate, Integer.MAX_VALUE).lastHandle(), candidate);
    }
    IdentityHashMap<Object, @Nullable Object> known = new IdentityHashMap<>();
    @Nullable Object[] found = new Object[views.size()];
    for (int i = 0; i < found.length; i++) {
      Object view = views.get(i);
      if (!known.containsKey(view)) {
        known.put(view, byHandle.get(stream.record(view, Integer.MAX_VALUE).lastHandle()));
      }
      found[i] = known.get(view);
    }
    return found;
  }

  private Recorder record(Object value, int most) {
    Recorder stream = recorder;
    if (stream == null || !stream.forget()) {
      stream = Recorder.open();
      recorder = stream;
    }
    return stream.record(value, most);
  }

  private static final class Recorder extends ObjectOutputStream {
    private final ByteArrayOutputStream bytes;
    private final List<Object> met = new ArrayList<>();
    private @Nullable Class<?> enumClass;
    private int most;
    private boolean isSpoilt;

    private Recorder(ByteArrayOutputStream bytes) throws IOException {
      super(bytes);
      this.bytes = bytes;
      enableReplaceObject(true);
      flush();
    }

    static Recorder open() {
      try {
        return new Recorder(new ByteArrayOutputStream());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    /** Makes it as new, and tells whether that was possible. */
    boolean forget() {
      try {
        if (!isSpoilt && met.size() <= FEW) {
          reset();
          flush();
          return true;
        }
        return false;
      } catch (IOException e) {
        return false;
      }
    }

    /** Writes a value until more than {@code limit} objects, itself included, have been met. */
    Recorder record(Object value, int limit) {
      bytes.reset();
      met.clear();
      most = limit;
      try {
        writeObject(value);
        flush();
      } catch (IOException | Enough e) {
        isSpoilt = true; // What was met and written until then is the answer.
      }
      return this;
    }

    /** The bytes, positioned after the marks of the object and its classes. */
    ByteBuffer fields() {
      ByteBuffer form = ByteBuffer.wrap(bytes.toByteArray());
      while (form.get() != TC_NULL) {}
      return form;
    }

    /** The last handle in the bytes, which only the end of a block may follow; else 0. */
    int lastHandle() {
      ByteBuffer form = ByteBuffer.wrap(bytes.toByteArray());
      int at = form.limit() - 1 - Integer.BYTES;
      return at >= 0 && form.get(at) == TC_REFERENCE ? form.getInt(at + 1) : 0;
    }

    @Override
    protected @Nullable Object replaceObject(Object value) {
      if (met.size() == most) {
        throw new Enough();
      }
      met.add(value);
      return met.size() == 1 ? value : null;
    }

    @Override
    protected void writeClassDescriptor(ObjectStreamClass description) {}

    @Override
    protected void annotateClass(Class<?> type) {
      enumClass = type.isEnum() ? type : enumClass;
    }
  }

  private static final class Enough extends RuntimeException {
    private static final long serialVersionUID = 1;

    Enough() {
      super(null, null, false, false);
    }
  }
}
