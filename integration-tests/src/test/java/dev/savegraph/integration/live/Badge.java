package dev.savegraph.integration.live;

import java.util.Locale;

public class Badge extends BadgeBase {
  /** Lets a test save two badges that are equal when it loads them. */
  static final ThreadLocal<Boolean> IGNORES_CASE = ThreadLocal.withInitial(() -> false);

  @Override
  public boolean equals(Object other) {
    return other instanceof Badge badge && identity().equals(badge.identity());
  }

  @Override
  public int hashCode() {
    return identity().hashCode();
  }

  private String identity() {
    return IGNORES_CASE.get() ? label.toLowerCase(Locale.ROOT) : label;
  }
}
