package dev.savegraph.derive;

import dev.savegraph.internal.extern.JdkValues;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Suggests how a type that cannot be saved by its fields is stored. */
final class ExternSuggester {

  /** Containers of primitives, such as {@code IntMap} and {@code FloatArray}, go by their names. */
  private static final Pattern OF_PRIMITIVES =
      Pattern.compile("(Int|Long|Float|Short)(Array|List|Set|Map)");

  private static final Map<String, String> PRIMITIVES =
      Map.of("Int", "int32", "Long", "int64", "Float", "float32", "Short", "int16");

  private ExternSuggester() {}

  /**
   * {@code offered} is what a library's adapter stores it as, with parameters named T, or K and V.
   */
  static void suggest(DerivedType derived, @Nullable String offered) {
    Class<?> type = derived.java;
    String name = type.getSimpleName();
    int arity = type.getTypeParameters().length;
    JdkValues.Entry standard = JdkValues.named(type.getName());
    String builtIn = offered != null ? offered : standard == null ? null : standard.storedAs();
    Matcher primitive = OF_PRIMITIVES.matcher(name);
    String item = primitive.matches() ? PRIMITIVES.get(primitive.group(1)) : null;
    String sequence = name.endsWith("Set") || Set.class.isAssignableFrom(type) ? "set" : "list";
    if (builtIn != null) {
      derived.storedAs = builtIn;
      derived.parameters =
          Stream.of("T", "K", "V").filter(it -> builtIn.matches(".*\\b" + it + "\\b.*")).toList();
    } else if (TypeClassifier.isContainer(type) && arity == 2) {
      derived.parameters = List.of("K", "V");
      derived.storedAs = "map<K, V>";
    } else if (TypeClassifier.isContainer(type) && arity == 1) {
      derived.parameters = List.of("T");
      String key = item == null ? "any" : item;
      derived.storedAs = name.endsWith("Map") ? "map<" + key + ", T>" : sequence + "<T>";
    } else if (Map.class.isAssignableFrom(type)) {
      derived.storedAs = "map<any?, any?>";
    } else if (item != null || TypeClassifier.isContainer(type)) {
      derived.storedAs = sequence + "<" + (item == null ? "any?" : item) + ">";
    } else {
      derived.storedAs = "string";
    }
  }

  /** Whether the runtime stores this class without an adapter. */
  static boolean isStandard(Class<?> type) {
    return type == Class.class || JdkValues.named(type.getName()) != null;
  }
}
