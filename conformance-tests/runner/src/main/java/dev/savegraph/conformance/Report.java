package dev.savegraph.conformance;

import dev.savegraph.conformance.cases.Check;
import dev.savegraph.conformance.protocol.Feature;
import dev.savegraph.conformance.protocol.Greeting;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** How one adapter did, including the checks that it was not given. */
public final class Report {
  private final Greeting greeting;
  private final Map<Feature, Integer> notRun = new EnumMap<>(Feature.class);

  /** The first failure of each check, by its name. */
  private final Map<String, String> failures = new LinkedHashMap<>();

  private int given;

  Report(Greeting greeting) {
    this.greeting = greeting;
  }

  /** A feature that the check needs and the adapter lacks. */
  Optional<Feature> firstLack(Check check) {
    return check.needs().stream().filter(greeting.lacks()::containsKey).findFirst();
  }

  void start(Check check) {
    firstLack(check).ifPresentOrElse(lack -> notRun.merge(lack, 1, Integer::sum), () -> given++);
  }

  void fail(Check check, String description) {
    failures.putIfAbsent(check.name(), description);
  }

  public Collection<String> failures() {
    return List.copyOf(failures.values());
  }

  public int passed() {
    return given - failures.size();
  }

  /** Each failure, the totals, and each feature that the adapter lacks. */
  @Override
  public String toString() {
    List<String> lines = new ArrayList<>();
    failures.values().forEach(failure -> lines.add("FAILED " + failure.replace("\n", "\n  ")));
    int left = notRun.values().stream().mapToInt(Integer::intValue).sum();
    lines.add(
        "%s: %s passed, %s failed, %s not run"
            .formatted(greeting.name(), passed(), failures.size(), left));
    for (Map.Entry<Feature, String> lack : new TreeMap<>(greeting.lacks()).entrySet()) {
      int count = notRun.getOrDefault(lack.getKey(), 0);
      lines.add("  lacks %s (%s not run): %s".formatted(lack.getKey(), count, lack.getValue()));
    }
    return String.join("\n", lines);
  }
}
