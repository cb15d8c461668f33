package dev.savegraph.internal.history;

import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.type.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The migrations of one format. A format without any holds null. Nothing that runs them is loaded
 * until a save needs it.
 */
public final class MigrationPlan {
  /** A format is copied for each migration, so its migrations are a chain that copies share. */
  private final @Nullable MigrationPlan earlier;

  /** The name of a named step, or the version that a numbered one leads to. */
  private final String key;

  /** A {@code Migration}, which this package cannot name. */
  private final Object migration;

  private MigrationPlan(@Nullable MigrationPlan earlier, String key, Object migration) {
    this.earlier = earlier;
    this.key = key;
    this.migration = Objects.requireNonNull(migration, "migration");
    for (MigrationPlan other = earlier; other != null; other = other.earlier) {
      if (other.key.hashCode() == key.hashCode() && other.key.equals(key)) {
        throw new IllegalArgumentException(
            "the format already has "
                + Step.title(key)
                + "; two different steps need a `migration` line each, and a call with its name");
      }
    }
  }

  /** Adds the step from this version to the next. */
  public static MigrationPlan with(
      @Nullable MigrationPlan earlier, int from, Object migration, Schema schema) {
    if (from < 0 || from >= schema.version()) {
      throw new IllegalArgumentException(
          "the migration from version "
              + from
              + " to "
              + (from + 1L)
              + " could never run, since the schema is "
              + schema);
    }
    return new MigrationPlan(earlier, Integer.toString(from + 1), migration);
  }

  /** Adds a named step. */
  public static MigrationPlan with(
      @Nullable MigrationPlan earlier, String name, Object migration, Schema schema) {
    if (!SchemaText.isName(name) || !schema.steps().contains(name)) {
      List<String> names =
          schema.steps().stream().filter(SchemaText::isName).collect(Collectors.toList());
      throw new IllegalArgumentException(
          schema
              + " has no migration "
              + Quoting.value(name)
              + "; declare it with a `migration` line"
              + (names.isEmpty() ? "" : ", or use one of " + String.join(", ", names)));
    }
    return new MigrationPlan(earlier, name, migration);
  }

  /** The code of each step, by its {@link Step#key}. */
  public Map<String, Object> byKey() {
    Map<String, Object> code = new HashMap<>();
    for (MigrationPlan each = this; each != null; each = each.earlier) {
      code.put(each.key, each.migration);
    }
    return code;
  }
}
