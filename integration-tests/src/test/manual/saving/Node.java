class Node extends NodeBase {
  Light addLight() {
    return new Light();
  }
}
