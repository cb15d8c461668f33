package dev.savegraph.internal.reflect;

import dev.savegraph.type.Declaration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@link SchemaBinding#annotations} says. A subject is a type, or {@code Type.member}. */
final class BindingAnnotations {
  private final Map<String, List<String>> arguments = new HashMap<>();

  BindingAnnotations(String text) {
    for (String line : text.split("\n", -1)) {
      List<String> words = Arrays.asList(line.split(" ", -1));
      if (words.size() > 1) {
        arguments.put(key(words.get(0), words.get(1)), words.subList(2, words.size()));
      }
    }
  }

  /** The Java name of a type, field or constant, if the schema states one. */
  @Nullable String javaName(String subject) {
    List<String> names = arguments.get(key(subject, "java"));
    return names == null ? null : names.get(0);
  }

  String javaName(Declaration type, String member) {
    String stated = javaName(type.name() + "." + member);
    return stated == null ? member : stated;
  }

  List<String> ignored(Declaration type) {
    return list(type, "ignore");
  }

  /** The members that generated code reaches. The compiler has spelled out a bare annotation. */
  List<String> direct(Declaration type) {
    return list(type, "direct");
  }

  /** The names of the other classes that have constants of this type. */
  List<String> constants(Declaration type) {
    return list(type, "constants");
  }

  private List<String> list(Declaration type, String annotation) {
    List<String> names = arguments.get(key(type.name(), annotation));
    return names == null ? Collections.emptyList() : names;
  }

  boolean isUnmodifiable(String subject) {
    return arguments.containsKey(key(subject, "unmodifiable"));
  }

  boolean isCopied(String subject) {
    return arguments.containsKey(key(subject, "copied"));
  }

  boolean isRefilled(String subject) {
    return arguments.containsKey(key(subject, "refilled"));
  }

  private static String key(String subject, String annotation) {
    return subject + "@" + annotation;
  }
}
