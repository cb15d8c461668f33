package dev.savegraph.derive;

import java.text.Normalizer;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/** Turns Java names into free names of the schema language. */
final class NameAllocator {
  /** Leaves room for a number within the language's limit. */
  private static final int MAX_STEM = 120;

  private final Set<String> foldedTypes = new HashSet<>();

  void reserve(String type) {
    foldedTypes.add(type.toLowerCase(Locale.ROOT));
  }

  /** The simple name or, if that is taken, the same after its outer class or package. */
  String claim(Class<?> type) {
    String[] parts = SchemaEditor.javaName(type).split("\\.", -1);
    // The built-in types are all in lower case.
    String name = capitalised(ascii(parts[parts.length - 1]));
    if (parts.length > 1 && foldedTypes.contains(name.toLowerCase(Locale.ROOT))) {
      name = capitalised(ascii(parts[parts.length - 2] + name));
    }
    return free(name, each -> foldedTypes.add(each.toLowerCase(Locale.ROOT)));
  }

  static String member(String javaName, Set<String> taken) {
    return free(
        javaName.startsWith("this$") ? "outer" : ascii(javaName.replaceFirst("^val\\$", "")),
        taken::add);
  }

  private static String free(String stem, Predicate<String> take) {
    String name = stem;
    for (int number = 2; !take.test(name); number++) {
      name = stem + number;
    }
    return name;
  }

  /** Drops accents, and spells other letters by their code points. */
  private static String ascii(String name) {
    StringBuilder out = new StringBuilder();
    Normalizer.normalize(name.replace("ß", "ss").replace('$', '_'), Normalizer.Form.NFD)
        .codePoints()
        .filter(c -> Character.getType(c) != Character.NON_SPACING_MARK)
        .forEach(c -> out.append(c < 0x80 ? Character.toString(c) : "u" + Integer.toHexString(c)));
    return out.substring(0, Math.min(out.length(), MAX_STEM));
  }

  private static String capitalised(String name) {
    return name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
  }
}
