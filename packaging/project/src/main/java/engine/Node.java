package engine;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.TreeSet;
import java.util.UUID;

/** Has what a shrinker or a module would hide: private and unused members, generics, records. */
public final class Node extends Named {
  enum Layer {
    BACK,
    FRONT,
    UNUSED
  }

  private record Size(int width, int height) {}

  record Tag(String text, Node node) {}

  private final EnumMap<Layer, TreeSet<String>> layers = new EnumMap<>(Layer.class);
  private final List<Tag> tags = new ArrayList<>();
  private final Vector position = new Vector();
  private UUID id;
  private String name;
  private Size size;
  private int neverRead;
  private Object cache;

  private Node() {
    id = new UUID(0, 0);
  }

  public Node(String title) {
    setTitle(title);
    id = new UUID(1, 2);
    name = "label";
    size = new Size(3, 4);
    position.y = 5;
    neverRead = 6;
    layers.put(Layer.FRONT, new TreeSet<>(List.of("b", "a")));
    tags.add(new Tag("self", this));
  }

  @Override
  public String toString() {
    Tag tag = tags.get(0);
    String first = layers.get(Layer.FRONT).first();
    return List.of(title(), name, id, size.height(), position.y, first, tag.node() == this)
        .toString();
  }
}
