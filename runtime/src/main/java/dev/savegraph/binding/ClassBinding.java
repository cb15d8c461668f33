package dev.savegraph.binding;

import dev.savegraph.error.BindingException;
import org.jspecify.annotations.Nullable;

/**
 * The binding of a class. {@link #save} and {@link #load} also get objects of its subclasses.
 *
 * <p>A field whose declared type is a list, queue, set or map is loaded in place: {@code load} puts
 * the object's own collection into the block, and the runtime then empties and fills it.
 */
public abstract class ClassBinding extends FieldsBinding {
  protected ClassBinding(Class<?> javaType) {
    super(javaType);
  }

  /** Makes an object for {@link #load} to fill. The binding of an abstract class makes none. */
  public Object create() {
    throw new BindingException("cannot create a " + javaType().getName() + " without a factory");
  }

  /** Fills the empty places between two positions with new objects. */
  public void createAll(@Nullable Object[] objects, int from, int to) {
    for (int i = from; i < to; i++) {
      if (objects[i] == null) {
        objects[i] = create();
      }
    }
  }
}
