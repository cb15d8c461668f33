package dev.savegraph.derive;

import dev.savegraph.derive.classfile.ClassPath;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The adapters that jars offer for the classes of other libraries. Each line of their {@code
 * META-INF/savegraph/adapters} has the name of a class, the static field with its adapter and, for
 * an extern, what that is stored as.
 */
final class LibraryAdapters {

  /** {@code storedAs} is null for a class, whose subclasses then use the adapter too. */
  record Offer(String field, @Nullable String storedAs) {}

  private final Map<String, Offer> byClass = new HashMap<>();

  LibraryAdapters(ClassPath classPath) {
    for (String line : classPath.adapterLines()) {
      String[] words = line.strip().split("\\s+", 3);
      if (words.length > 1 && !words[0].startsWith("#")) {
        byClass.putIfAbsent(words[0], new Offer(words[1], words.length > 2 ? words[2] : null));
      }
    }
  }

  @Nullable Offer of(Class<?> type) {
    return byClass.get(type.getName());
  }
}
