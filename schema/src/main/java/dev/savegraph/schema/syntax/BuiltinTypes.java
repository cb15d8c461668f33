package dev.savegraph.schema.syntax;

import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names of the built-in types and type constructors, and what other languages call them. */
public final class BuiltinTypes {
  static final String MAP = "map";

  private static final Map<String, Type> TYPES = new LinkedHashMap<>();
  private static final Map<String, Type.Sequence.Kind> SEQUENCES = new LinkedHashMap<>();
  private static final Map<String, Type.Reference.Kind> REFERENCES = new LinkedHashMap<>();
  private static final Map<String, String> FOREIGN = new HashMap<>();

  static {
    for (Type type : Type.Scalar.values()) {
      TYPES.put(type.toString(), type);
    }
    for (Type type : Type.Builtin.values()) {
      TYPES.put(type.toString(), type);
    }
    for (Type.Sequence.Kind kind : Type.Sequence.Kind.values()) {
      SEQUENCES.put(lower(kind.name()), kind);
    }
    for (Type.Reference.Kind kind : Type.Reference.Kind.values()) {
      if (kind != Type.Reference.Kind.STRONG) {
        REFERENCES.put(lower(kind.name()), kind);
      }
    }
    foreign("bool", "boolean");
    foreign("int8", "byte", "sbyte", "i8");
    foreign("int16", "short", "i16");
    foreign("int32", "int", "integer", "i32");
    foreign("int64", "long", "i64");
    foreign("uint8", "ubyte", "u8");
    foreign("uint16", "ushort", "u16");
    foreign("uint32", "uint", "u32");
    foreign("uint64", "ulong", "u64");
    foreign("float32", "float", "f32");
    foreign("float64", "double", "f64");
    foreign("string", "str");
    foreign("any", "object");
    foreign("list", "arraylist", "vector", "vec");
    foreign("queue", "deque", "arraydeque");
    foreign("set", "hashset", "linkedhashset");
    foreign(MAP, "hashmap", "linkedhashmap", "dict", "dictionary");
  }

  private BuiltinTypes() {}

  private static void foreign(String ours, String... theirs) {
    for (String name : theirs) {
      FOREIGN.put(name, ours);
    }
  }

  public static @Nullable Type type(String name) {
    return TYPES.get(name);
  }

  public static Type.Sequence.@Nullable Kind sequence(String name) {
    return SEQUENCES.get(name);
  }

  public static Type.Reference.@Nullable Kind reference(String name) {
    return REFERENCES.get(name);
  }

  /** How many type arguments a built-in name takes; 0 for all other names. */
  public static int arity(String name) {
    if (name.equals(MAP)) {
      return 2;
    }
    return SEQUENCES.containsKey(name) || REFERENCES.containsKey(name) ? 1 : 0;
  }

  public static boolean isReserved(String name) {
    return TYPES.containsKey(name) || arity(name) > 0;
  }

  public static List<String> names() {
    List<String> names = new ArrayList<>(TYPES.keySet());
    names.addAll(SEQUENCES.keySet());
    names.add(MAP);
    names.addAll(REFERENCES.keySet());
    return names;
  }

  /** Our name for a type of another language, such as {@code int}; else the name itself. */
  public static String respell(String name) {
    String lower = lower(name);
    return isReserved(lower) ? lower : FOREIGN.getOrDefault(lower, name);
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
