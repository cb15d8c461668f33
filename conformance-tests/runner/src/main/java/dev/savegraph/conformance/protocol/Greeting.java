package dev.savegraph.conformance.protocol;

import java.util.Map;
import java.util.Objects;

/** An adapter's first line. {@code lacks} gives a reason for each feature that it does not have. */
public record Greeting(String name, Map<Feature, String> lacks) {
  public Greeting {
    Objects.requireNonNull(name, "name");
  }
}
