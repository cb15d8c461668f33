package dev.savegraph.internal.save;

import dev.savegraph.type.ClassDef;

/** Is shown the objects of a save once they have all been read. It must not keep the arrays. */
public interface ObjectListener {
  /** The first {@code count} objects of an array are of exactly this class. */
  void saved(ClassDef type, Object[] objects, int count);

  /** All the saves that are captured together have been walked. */
  void finish(SavedRows rows);
}
