package dev.savegraph.binding;

/**
 * The base of generated classes. It gives each object a serial number, by which a save finds the
 * object's ID several times faster than by its identity hash: objects that were made together are
 * mostly met together, and then their entries share a cache line.
 *
 * <p>The number is only a hint and is never stored. Clones and threads may repeat it.
 */
public abstract class SavedObject {
  private static int nextSerial;

  private final transient int serial;

  @SuppressWarnings("StaticAssignmentInConstructor")
  protected SavedObject() {
    serial = nextSerial++;
  }

  static int serialOf(SavedObject object) {
    return object.serial;
  }
}
