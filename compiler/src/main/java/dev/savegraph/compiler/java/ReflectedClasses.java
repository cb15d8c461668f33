package dev.savegraph.compiler.java;

import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.model.Origin;
import dev.savegraph.type.Declaration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The classes outside the JDK that the runtime finds by name, and what it needs of each. */
final class ReflectedClasses {
  /** Each use needs all that the one before it does. */
  enum Use {
    /** An extern, which an adapter converts. */
    NAME,
    /** A class that holds constants. */
    CONSTANTS,
    /** A class whose objects are saved: its fields, constructors and serialization methods. */
    MEMBERS
  }

  private ReflectedClasses() {}

  /** By their names as the schema has them, in which a nested class follows a dot. */
  static Map<String, Use> of(CheckedSchema schema) {
    Map<String, Use> classes = new TreeMap<>();
    schema
        .externs()
        .forEach(extern -> classes.put(JavaAnnotations.javaName(schema, extern), Use.NAME));
    List<Origin> origins = new ArrayList<>();
    for (Declaration type : schema.schema().declarations()) {
      origins.add(schema.origin(type.name()));
    }
    List<Origin> withExterns = new ArrayList<>(origins);
    schema.externs().forEach(extern -> withExterns.add(schema.origin(extern.name())));
    for (Origin origin : withExterns) {
      for (String holder : origin.annotations().getOrDefault("constants", List.of())) {
        classes.put(holder, Use.CONSTANTS);
        // The name may also be that of a field.
        if (holder.matches(".*\\b[^.a-z][^.]*\\.[^.]+")) {
          classes.put(ownerOf(holder), Use.CONSTANTS);
        }
      }
      for (String annotation : List.of("variables", "adapter")) {
        origin
            .annotations()
            .getOrDefault(annotation, List.of())
            .forEach(field -> classes.put(ownerOf(field), Use.CONSTANTS));
      }
    }
    origins.stream()
        .map(JavaAnnotations::javaName)
        .filter(Objects::nonNull)
        .forEach(name -> classes.put(name, Use.MEMBERS));
    classes.keySet().removeIf(name -> name.startsWith("java."));
    return classes;
  }

  private static String ownerOf(String field) {
    return field.substring(0, Math.max(0, field.lastIndexOf('.')));
  }

  /** Replaces each dot that may follow a class, which is one after a capitalised name. */
  static String withNesting(String name, String separatorOfNested) {
    StringBuilder out = new StringBuilder();
    String separator = "";
    boolean mayBeNested = false;
    for (String part : name.split("\\.", -1)) {
      out.append(separator).append(part);
      mayBeNested |= !Character.isLowerCase(part.codePointAt(0));
      separator = mayBeNested ? separatorOfNested : ".";
    }
    return out.toString();
  }
}
