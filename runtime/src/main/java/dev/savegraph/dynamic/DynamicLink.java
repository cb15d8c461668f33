package dev.savegraph.dynamic;

import dev.savegraph.binding.Contents;
import dev.savegraph.internal.shape.TypeShape;
import dev.savegraph.internal.text.Quoting;
import org.jspecify.annotations.Nullable;

/** The value of a {@code link}: a class and a key. */
public final class DynamicLink {
  final TypeShape shape;
  private final Object key;

  /** The stage of a migration at which it was made. */
  final int stage;

  DynamicLink(TypeShape shape, Object key) {
    this.shape = shape;
    this.key = key;
    stage = shape.all.stage;
  }

  public String typeName() {
    return shape.name;
  }

  /** A {@link Long} or a {@link String}. */
  public Object key() {
    return key;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DynamicLink link && shape == link.shape && key.equals(link.key);
  }

  @Override
  public int hashCode() {
    return Contents.mix(0, key);
  }

  @Override
  public String toString() {
    return "link to " + shape.name + " " + Quoting.value(key);
  }
}
