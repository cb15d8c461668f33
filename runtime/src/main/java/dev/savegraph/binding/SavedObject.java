package dev.savegraph.binding;

import org.jspecify.annotations.Nullable;

/**
 * The base of generated classes. A save notes in each object which ID it gave it, and so needs no
 * table to find that again. The note is never stored, and is trusted only once it has been checked.
 */
public abstract class SavedObject {
  private transient int mark;

  /**
   * The fields that add-ons have added, and the dormant data that this object hosts. Anywhere else,
   * they could keep this object alive.
   */
  private transient Object @Nullable [] attachments;

  protected SavedObject() {}

  /**
   * The object's key, for the {@code toString} of objects that refer to it; null if its class has
   * none. The dollar sign keeps the name apart from the methods of an application's subclasses.
   */
  protected @Nullable Object key$() {
    return null;
  }

  static int markOf(SavedObject object) {
    return object.mark;
  }

  static void mark(SavedObject object, int mark) {
    object.mark = mark;
  }

  static Object @Nullable [] attachmentsOf(SavedObject object) {
    return object.attachments;
  }

  static void setAttachments(SavedObject object, Object[] attachments) {
    object.attachments = attachments;
  }
}
