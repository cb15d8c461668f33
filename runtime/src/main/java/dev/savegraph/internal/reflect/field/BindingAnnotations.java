package dev.savegraph.internal.reflect.field;

import dev.savegraph.type.Declaration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@link SchemaBinding#annotations} says. A subject is a type, or {@code Type.member}. */
public final class BindingAnnotations {
  private final Map<String, List<String>> arguments = new HashMap<>();

  private final Set<String> types = new LinkedHashSet<>();

  public BindingAnnotations(String text) {
    for (String line : text.split("\n", -1)) {
      List<String> words = Arrays.asList(line.split(" ", -1));
      if (words.size() > 1) {
        if (words.get(0).indexOf('.') < 0) {
          types.add(words.get(0));
        }
        arguments.put(key(words.get(0), words.get(1)), words.subList(2, words.size()));
      }
    }
  }

  /** The Java name of a type, field or constant, if the schema states one. */
  public @Nullable String javaName(String subject) {
    List<String> names = arguments.get(key(subject, "java"));
    return names == null ? null : names.get(0);
  }

  public String javaName(Declaration type, String member) {
    String stated = javaName(type.name() + "." + member);
    return stated == null ? member : stated;
  }

  public List<String> ignored(Declaration type) {
    return list(type.name(), "ignore");
  }

  /** The members that generated code reaches. The compiler has spelled out a bare annotation. */
  public List<String> direct(Declaration type) {
    return list(type.name(), "direct");
  }

  /** The arguments of an annotation; none if it is absent. */
  public List<String> list(String subject, String annotation) {
    return arguments.getOrDefault(key(subject, annotation), Collections.emptyList());
  }

  public boolean has(String subject, String annotation) {
    return arguments.containsKey(key(subject, annotation));
  }

  /** Whether the objects of a class write themselves, or an adapter does. */
  boolean hasCustomSerialization(String type) {
    return has(type, "serialized") || has(type, "adapter");
  }

  /** The names of all types and externs that have an annotation. */
  public Set<String> types() {
    return types;
  }

  private static String key(String subject, String annotation) {
    return subject + "@" + annotation;
  }
}
