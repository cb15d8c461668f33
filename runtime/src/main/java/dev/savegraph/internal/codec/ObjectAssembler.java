package dev.savegraph.internal.codec;

/**
 * Takes over the parts of one load in which the order matters, where constructors and other code of
 * the application see the objects.
 */
public interface ObjectAssembler {
  /** Puts into the table those objects that a plain constructor call would not give. */
  void allocate();

  /** Makes the boxes, and gives every object its fields. */
  void fill();
}
