package dev.savegraph.derive;

import dev.savegraph.derive.classfile.ClassPath;
import dev.savegraph.internal.extern.KotlinLazy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The adapters that jars offer for the classes of other libraries. Each line of their {@code
 * META-INF/savegraph/adapters} has the name of a class, the static field with its adapter and, for
 * an extern, what that is stored as. For a class, {@code only} may follow, and the fields that the
 * adapter stands for; the others are then saved as usual.
 */
final class LibraryAdapters {

  /** {@code storedAs} is null for a class, whose subclasses then use the adapter too. */
  record Offer(@Nullable String field, @Nullable String storedAs, List<String> only) {}

  private final Map<String, Offer> byClass = new HashMap<>();

  LibraryAdapters(ClassPath classPath) {
    // The runtime has this adapter itself.
    byClass.put(KotlinLazy.CLASS_NAME, new Offer(null, KotlinLazy.STORED_AS, List.of()));
    for (String line : classPath.adapterLines()) {
      String[] words = line.strip().split("\\s+", 3);
      if (words.length > 1 && !words[0].startsWith("#")) {
        List<String> rest = words.length > 2 ? List.of(words[2].split("\\s+")) : List.of();
        byClass.putIfAbsent(
            words[0],
            rest.isEmpty() || rest.get(0).equals("only")
                ? new Offer(words[1], null, rest.stream().skip(1).toList())
                : new Offer(words[1], words[2], List.of()));
      }
    }
  }

  @Nullable Offer of(Class<?> type) {
    return byClass.get(type.getName());
  }
}
