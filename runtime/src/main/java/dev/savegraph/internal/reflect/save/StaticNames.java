package dev.savegraph.internal.reflect.save;

import dev.savegraph.internal.reflect.bind.CustomSerialization;
import dev.savegraph.internal.reflect.bind.ExistingClass;
import dev.savegraph.internal.reflect.bind.StaticHolder;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names that static fields give to the objects and values of one save. */
final class StaticNames {
  private final ReflectiveSave save;
  private final Set<Object> read = new HashSet<>();
  private final IdentityHashMap<Object, String> names = new IdentityHashMap<>();

  /** What a static field holds without giving it a name, and that field. */
  private final IdentityHashMap<Object, StaticHolder> nameless = new IdentityHashMap<>();

  StaticNames(ReflectiveSave save) {
    this.save = save;
  }

  /** Reads the static fields that matter for a class, and tells whether there are any. */
  boolean readFor(ExistingClass type) {
    List<StaticHolder> holders = type.staticHolders;
    for (int i = 0, count = read.add(type) ? holders.size() : 0; i < count; i++) {
      if (read.add(holders.get(i))) {
        read(holders.get(i));
      }
    }
    return !holders.isEmpty();
  }

  private void read(StaticHolder holder) {
    for (Map.Entry<String, Object> entry : holder.contents().entrySet()) {
      Object value = entry.getValue();
      if (!holder.names(entry.getKey(), value)) {
        nameless.put(value, holder);
      } else if (entry.getKey().isEmpty() || !names.containsKey(value)) {
        names.put(value, holder.name + entry.getKey());
      }
    }
  }

  /** A root has no name, as its caller asks for a new object. */
  @Nullable String nameOfObject(Object object, ExistingClass type) {
    String name = names.get(object);
    StaticHolder holder = name == null ? nameless.get(object) : null;
    if ((name == null && holder == null) || type.isCopied || save.isRoot(object)) {
      return null;
    }
    CustomSerialization custom = type.serialization(object.getClass());
    if (holder != null && (custom == null || !custom.resolves())) {
      throw save.refusal(
          object, problem(holder, "write `@copied class " + type.type.name() + "`"), null);
    }
    return name;
  }

  /** The name of a lambda or a comparator. */
  @Nullable String nameOf(Object code) {
    for (StaticHolder holder :
        names.containsKey(code)
            ? List.<StaticHolder>of()
            : save.types.holders.ofInterfacesOf(code)) {
      if (read.add(holder)) {
        read(holder);
      }
    }
    return names.get(code);
  }

  /** Whether a static field that has been read holds a value, with a name for it or not. */
  boolean holds(Object value) {
    return (!names.isEmpty() && names.containsKey(value))
        || (!nameless.isEmpty() && nameless.containsKey(value));
  }

  @Nullable String nameOfValue(ValueNode node) {
    String name = names.isEmpty() ? null : names.get(node.value);
    StaticHolder holder = name != null || nameless.isEmpty() ? null : nameless.get(node.value);
    if (holder != null) {
      throw node.fault(problem(holder, "mark the field `@copied`"));
    }
    return name;
  }

  private static String problem(StaticHolder holder, String copying) {
    String problem =
        "is also held by the static field "
            + holder.name
            + ", and a load would make a copy. If that is fine, "
            + copying;
    return holder.role == StaticHolder.Role.VARIABLE
        ? problem
            + ". If every run fills that field alike before it loads, move it from `@variables` to `@constants`"
        : problem + "; if not, hold it in a list, or in a map under a string, number or enum";
  }
}
