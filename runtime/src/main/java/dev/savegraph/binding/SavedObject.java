package dev.savegraph.binding;

/**
 * The base of generated classes. A save notes in each object which ID it gave it, and so needs no
 * table to find that again. The note is never stored, and is trusted only once it has been checked.
 */
public abstract class SavedObject {
  private transient int mark;

  protected SavedObject() {}

  static int markOf(SavedObject object) {
    return object.mark;
  }

  static void mark(SavedObject object, int mark) {
    object.mark = mark;
  }
}
