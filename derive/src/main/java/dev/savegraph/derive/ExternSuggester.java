package dev.savegraph.derive;

import dev.savegraph.internal.extern.StandardAdapter;
import dev.savegraph.type.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Suggests how a type that cannot be saved by its fields is stored. */
final class ExternSuggester {
  private static final Map<String, String> KNOWN =
      Map.of(
          "java.util.Date", "int64",
          "java.util.concurrent.atomic.AtomicBoolean", "bool",
          "java.util.concurrent.atomic.AtomicInteger", "int32",
          "java.util.concurrent.atomic.AtomicLong", "int64");

  /** Containers of primitives, such as {@code IntMap} and {@code FloatArray}, go by their names. */
  private static final Pattern OF_PRIMITIVES =
      Pattern.compile("(Int|Long|Float|Short)(Array|List|Set|Map)");

  private static final Map<String, String> PRIMITIVES =
      Map.of("Int", "int32", "Long", "int64", "Float", "float32", "Short", "int16");

  private ExternSuggester() {}

  static void suggest(DerivedType derived) {
    Class<?> type = derived.java;
    String name = type.getSimpleName();
    int arity = type.getTypeParameters().length;
    Type builtIn = builtIn(type);
    Matcher primitive = OF_PRIMITIVES.matcher(name);
    String item = primitive.matches() ? PRIMITIVES.get(primitive.group(1)) : null;
    String sequence = name.endsWith("Set") || Set.class.isAssignableFrom(type) ? "set" : "list";
    if (builtIn != null) {
      derived.storedAs = builtIn.toString();
    } else if (TypeClassifier.isContainer(type) && arity == 2) {
      derived.parameters = List.of("K", "V");
      derived.storedAs = "map<K, V>";
    } else if ((TypeClassifier.isContainer(type) || type == Optional.class) && arity == 1) {
      derived.parameters = List.of("T");
      String key = item == null ? "any" : item;
      derived.storedAs = name.endsWith("Map") ? "map<" + key + ", T>" : sequence + "<T>";
    } else if (Map.class.isAssignableFrom(type)) {
      derived.storedAs = "map<any?, any?>";
    } else if (item != null || TypeClassifier.isContainer(type)) {
      derived.storedAs = sequence + "<" + (item == null ? "any?" : item) + ">";
    } else {
      derived.storedAs = KNOWN.getOrDefault(type.getName(), "string");
    }
  }

  /** What the runtime stores this class as without an adapter. */
  static @Nullable Type builtIn(Class<?> type) {
    return Stream.of(Type.Builtin.STRING, Type.Builtin.BYTES)
        .filter(stored -> StandardAdapter.find(type, stored) != null)
        .findFirst()
        .orElse(null);
  }
}
