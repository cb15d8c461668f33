package empty_constants;

import java.util.*;

/** Constants that stand for nothing, and are compared by identity. */
class World {
  private static final Object EMPTY = new Object();
  private static final int[] NO_PATH = {};
  static final List<String> NO_TAGS = new ArrayList<>();
  final Object lock = new Object();
  Object[] cells = {EMPTY, "x", EMPTY};
  int[] path = NO_PATH;
  List<String> tags = NO_TAGS;
  int[] none = {};
  int[] sameNone = none;
  int[] otherNone = {};

  static World make() {
    return new World();
  }

  String play() {
    synchronized (lock) {
      return (cells[0] == EMPTY)
          + " "
          + (cells[1] == EMPTY)
          + (path == NO_PATH)
          + (tags == NO_TAGS)
          + (none == sameNone)
          + (none == otherNone);
    }
  }
}
