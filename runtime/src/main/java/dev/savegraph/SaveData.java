package dev.savegraph;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.Loss;
import dev.savegraph.internal.dormant.DormantKeys;
import dev.savegraph.internal.load.Roots;
import dev.savegraph.internal.text.Quoting;
import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The content of one save: named roots, which may share objects, and a summary. */
public final class SaveData {
  /** The name of the root in a save of one object. */
  public static final String MAIN = "main";

  private Map<String, @Nullable Object> roots;
  private Summary summary;
  private List<Loss> losses;
  private List<Object> leftBehind;

  @Nullable DormantKeys dormantKeys;

  public SaveData() {
    this(new LinkedHashMap<>(), new Summary(), List.of(), List.of());
  }

  SaveData(
      Map<String, @Nullable Object> roots,
      Summary summary,
      List<Loss> losses,
      List<Object> leftBehind) {
    this.roots = roots;
    this.summary = summary;
    this.losses = losses;
    this.leftBehind = leftBehind;
  }

  /** Named roots as they are, and anything else as the root {@code "main"}. */
  static SaveData of(Object root) {
    return root instanceof SaveData named ? named : new SaveData().put(MAIN, root);
  }

  /** Sets a root to an object, or to anything else that an {@code any} can hold. */
  public SaveData put(String name, Object value) {
    roots.put(Objects.requireNonNull(name, "name"), Objects.requireNonNull(value, "value"));
    return this;
  }

  public boolean has(String name) {
    return roots.get(name) != null;
  }

  /** Takes a root out, and tells whether there was one. */
  public boolean remove(String name) {
    return roots.remove(name) != null;
  }

  /**
   * A root. A number has the class that it was put with: an {@code int} is no {@code long}.
   *
   * @throws IncompatibleSaveException if there is none of this name and type
   */
  public <T> T get(String name, Class<T> type) {
    Object value = roots.get(name);
    if (value == null) {
      throw Roots.missing(name, roots.keySet());
    } else if (!boxed(type).isInstance(value)) {
      throw Roots.wrongType(name, value.getClass(), type);
    }
    return boxed(type).cast(value);
  }

  /** Like {@link #get}, but gives {@code fallback} if there is no root of this name. */
  public <T> T getOrDefault(String name, Class<T> type, T fallback) {
    return has(name) ? get(name, type) : fallback;
  }

  /** The names of the roots, in the order in which they were first put. */
  public Set<String> names() {
    return Collections.unmodifiableSet(roots.keySet());
  }

  public Summary summary() {
    return summary;
  }

  /** What loading this left out of the file. */
  public List<Loss> losses() {
    return Collections.unmodifiableList(losses);
  }

  /**
   * After {@link SaveFormat#loadInto}, the objects that the roots held before and hold no longer,
   * for the application to dispose of. They are unchanged, and in no registry.
   */
  public List<Object> leftBehind() {
    return Collections.unmodifiableList(leftBehind);
  }

  /**
   * The keys that {@linkplain SaveFormat#withUnknownDataKept dormant} objects had when this was
   * loaded, and that an object of this class therefore must not take. Each is a {@link Long} or a
   * {@link String}.
   */
  public Set<Object> dormantKeys(Class<?> type) {
    return dormantKeys == null ? Set.of() : dormantKeys.of(type);
  }

  @Override
  public String toString() {
    return "SaveData[" + Quoting.names(roots.keySet()) + "]";
  }

  SaveData replaceWith(SaveData loaded) {
    roots = loaded.roots;
    summary = loaded.summary;
    losses = loaded.losses;
    dormantKeys = loaded.dormantKeys;
    leftBehind = loaded.leftBehind;
    return this;
  }

  @SuppressWarnings("unchecked") // int.class is a Class<Integer>.
  static <T> Class<T> boxed(Class<T> type) {
    return type.isPrimitive() ? (Class<T>) MethodType.methodType(type).wrap().returnType() : type;
  }

  Map<String, @Nullable Object> roots() {
    return roots;
  }
}
