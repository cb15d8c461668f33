package dev.savegraph.compiler.java.keep;

import dev.savegraph.compiler.backend.Backend;
import dev.savegraph.schema.model.CheckedSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells GraalVM's {@code native-image} what the runtime finds by reflection. */
public final class NativeImageMetadata {
  /** JSON has no comments, so the line that marks a generated file opens its one object. */
  public static final Backend.FileType TYPE =
      new Backend.FileType("reachability-metadata.json", "{\"comment\": \"", "\",");

  private NativeImageMetadata() {}

  /** The file by its path. A schema that names no class outside the JDK has none. */
  public static Map<String, String> generate(CheckedSchema schema) {
    List<String> entries = new ArrayList<>();
    Set<String> withLazies = ReflectedClasses.withDelegates(schema);
    ReflectedClasses.of(schema)
        .forEach(
            (name, use) -> {
              // A Java name holds nothing that JSON would have to escape.
              String type = "    {\"type\": \"" + ReflectedClasses.withNesting(name, "$");
              String methods = withLazies.contains(name) ? ", \"allDeclaredMethods\": true" : "";
              entries.add(type + "\"" + members(use) + methods + "}");
              entries.add(type + "[]\"}");
            });
    String path =
        "META-INF/native-image/savegraph/" + schema.schema().name() + "/" + TYPE.extension();
    return entries.isEmpty()
        ? Map.of()
        : Map.of(path, "  \"reflection\": [\n" + String.join(",\n", entries) + "\n  ]\n}\n");
  }

  private static String members(ReflectedClasses.Use use) {
    return switch (use) {
      case NAME -> "";
      case STATICS -> ", \"allDeclaredFields\": true";
      case MEMBERS ->
          ", \"allDeclaredFields\": true, \"allDeclaredConstructors\": true,"
              + " \"unsafeAllocated\": true, \"serializable\": true";
    };
  }
}
