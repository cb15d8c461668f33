package dev.savegraph.integration.live;

public class Node extends NodeBase {
  static final ThreadLocal<Boolean> REFUSES = ThreadLocal.withInitial(() -> false);

  /** What a factory made it from. Not saved. */
  transient Object madeBy;

  public Node() {
    if (REFUSES.get()) {
      throw new IllegalStateException("no engine");
    }
  }

  Node(Object madeBy) {
    this.madeBy = madeBy;
  }
}
