package dev.savegraph.derive;

import dev.savegraph.internal.extern.OrderKeeper;
import dev.savegraph.schema.source.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The members, classes and packages to leave out. A class goes by its full or its simple name. */
final class Exclusions {
  /** Keeps a class out in later runs. Members are kept out by {@code @ignore}. */
  static final String COMMENT = "// derive: ignore ";

  private static final Pattern RECORDED = Pattern.compile("(?m)^" + COMMENT + "(\\S+)");

  private final Set<String> given;
  private final Set<String> recorded = new HashSet<>();
  private final Set<String> usedForMembers = new HashSet<>();
  private final Set<String> usedForClasses = new TreeSet<>();

  Exclusions(List<String> given, List<Source> sources) {
    this.given = new LinkedHashSet<>(given);
    for (Source source : sources) {
      RECORDED.matcher(source.text()).results().forEach(line -> recorded.add(line.group(1)));
    }
  }

  /** What a load puts in the place of a hash table is saved as that table, and always left out. */
  boolean has(Class<?> type) {
    if (TypeClassifier.hasInterfaceNamed(type, OrderKeeper.class.getSimpleName())) {
      return true;
    }
    List<String> names = names(type);
    for (String p = type.getName(); p.contains("."); ) {
      p = p.substring(0, p.lastIndexOf('.'));
      names.add(p + ".*");
    }
    return matches(names, usedForClasses);
  }

  boolean has(Class<?> owner, String member) {
    return matches(names(owner).stream().map(name -> name + "." + member).toList(), usedForMembers);
  }

  private static List<String> names(Class<?> type) {
    String dotted = type.getName().replace('$', '.');
    List<String> names = new ArrayList<>(List.of(type.getName(), dotted, type.getSimpleName()));
    names.add(dotted.substring(type.getName().lastIndexOf('.') + 1));
    return names;
  }

  private boolean matches(List<String> names, Set<String> used) {
    names.stream().filter(given::contains).forEach(used::add);
    return names.stream().anyMatch(name -> given.contains(name) || recorded.contains(name));
  }

  List<String> toRecord() {
    return usedForClasses.stream().filter(name -> !recorded.contains(name)).toList();
  }

  /** Those that matched nothing, and so may be misspelt. */
  List<String> unused() {
    return given.stream()
        .filter(n -> !(recorded.contains(n) || usedForClasses.contains(n)))
        .filter(n -> !usedForMembers.contains(n))
        .toList();
  }
}
