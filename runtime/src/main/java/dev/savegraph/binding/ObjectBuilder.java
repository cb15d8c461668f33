package dev.savegraph.binding;

import org.jspecify.annotations.Nullable;

/**
 * The base of generated builders, each of which sets the fields of one new object.
 *
 * @param <T> the class of that object
 */
public abstract class ObjectBuilder<T> {
  private @Nullable T object;

  protected ObjectBuilder(T object) {
    this.object = object;
  }

  /**
   * Hands over the object. The builder cannot be used afterwards, since it would change an object
   * that is in use.
   */
  public final T build() {
    T built = object();
    object = null;
    return built;
  }

  /** The object that is being built. */
  protected final T object() {
    if (object == null) {
      throw new IllegalStateException("this builder has built its object; make a new builder");
    }
    return object;
  }
}
