package dev.savegraph.compiler.java.keep;

import dev.savegraph.compiler.java.annotation.JavaAnnotations;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.model.Origin;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The classes outside the JDK that the runtime finds by name, and what it needs of each. */
final class ReflectedClasses {
  /** Each use needs all that the one before it does. */
  enum Use {
    /** An extern, which an adapter converts. */
    NAME,
    /** A class whose static fields hold constants or adapters. */
    STATICS,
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
    schema.externs().forEach(extern -> addHolders(schema.origin(extern.name()), classes));
    origins.forEach(origin -> addHolders(origin, classes));
    origins.stream()
        .map(JavaAnnotations::javaName)
        .filter(Objects::nonNull)
        .forEach(name -> classes.put(name, Use.MEMBERS));
    classes.keySet().removeIf(name -> name.startsWith("java."));
    return classes;
  }

  private static void addHolders(Origin origin, Map<String, Use> classes) {
    origin.annotations().getOrDefault("anonymous", List.of()).stream()
        .limit(1)
        .forEach(last -> classes.putIfAbsent(last, Use.NAME));
    List<String> renewed = origin.annotations().getOrDefault("renews", List.of());
    for (int i = 1; i < renewed.size(); i += 2) {
      classes.put(renewed.get(i), Use.MEMBERS);
    }
    for (String annotation : List.of("constants", "variables", "adapter")) {
      for (String name : origin.annotations().getOrDefault(annotation, List.of())) {
        // An argument of @constants may name a nested class or a static field, which look alike.
        if (annotation.equals("constants")) {
          classes.put(name, Use.STATICS);
        }
        String outer = name.substring(0, Math.max(0, name.lastIndexOf('.')));
        if (!annotation.equals("constants") || outer.matches("(.*\\.)?\\p{Lu}[^.]*")) {
          classes.put(outer, Use.STATICS);
        }
      }
    }
  }

  /** The classes with a Kotlin property that is delegated, and so may be lazy. */
  static Set<String> withDelegates(CheckedSchema schema) {
    Set<String> names = new TreeSet<>();
    for (Declaration type : schema.schema().declarations()) {
      for (Field field : type instanceof Composite owner ? owner.fields() : List.<Field>of()) {
        String member = JavaAnnotations.javaName(schema.origin(type.name(), field.name()));
        String name = JavaAnnotations.javaName(schema.origin(type.name()));
        if (name != null && member != null && member.endsWith("$delegate")) {
          names.add(name);
        }
      }
    }
    return names;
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
