package dev.savegraph.store;

import dev.savegraph.internal.file.Fingerprint;
import java.util.Arrays;

/** A file of a storage, and what reading it has shown. Only a whole one has any bytes here. */
final class StoredFile {
  enum State {
    MISSING,
    /** It is empty, or a save that fails its own checks. */
    DAMAGED,
    /** It could not be read, for an I/O error or a lack of memory, or it is no save at all. */
    UNKNOWN,
    /** It is a save as it was written, though perhaps by another program. */
    WHOLE
  }

  final String name;
  final byte[] bytes;
  private final State state;

  StoredFile(String name, State state) {
    this(name, state, new byte[0]);
  }

  StoredFile(String name, State state, byte[] bytes) {
    this.name = name;
    this.state = state;
    this.bytes = bytes;
  }

  boolean is(State other) {
    return state == other;
  }

  boolean holds(byte[] content) {
    return is(State.WHOLE) && Arrays.equals(bytes, content);
  }

  long fingerprint() {
    return is(State.WHOLE) ? Fingerprint.of(bytes) : Fingerprint.NONE;
  }
}
