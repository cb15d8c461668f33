package dev.savegraph.internal.save;

import dev.savegraph.type.ClassDef;

/** Is shown the objects of a save once they have all been read. It must not keep the arrays. */
public interface ObjectListener {
  /** The first {@code count} of an array, which lie from this row on among those of their class. */
  void saved(ClassDef type, int firstRow, Object[] objects, int count);
}
