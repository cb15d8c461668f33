package engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Classes that know nothing of Savegraph. */
public final class Engine {
  public static final Tint ORANGE = new Tint(0xFF8000);

  public interface Shape {}

  public enum Mode { ON, DEBUG, Off }

  private record Vector(float x, float y) {}

  public record Size(int width, int height) {}

  public record Label(String text) implements Shape {}

  public record Mesh(String path) {}

  public static final class Tint {
    private int rgb;

    private Tint() {}

    Tint(int rgb) {
      this.rgb = rgb;
    }
  }

  public static final class Sprite implements Shape {
    public int frame;
    public Size size;
  }

  static final class Body {
    double mass;
    private String tag;
  }

  public static final class Node {
    private String mName;
    private Mode mode;
    private Vector position;
    private Node parent;
    private final List<Node> children = new ArrayList<>();
    private final List<Shape> shapes = new ArrayList<>();
    private List<String> tags = new ArrayList<>();
    private List<Integer> fixed = List.of();
    private Set<String> ranks = new TreeSet<>(Comparator.reverseOrder());
    private Body body;
    private Tint tint;
    private Object cache;

    private Node() {}
  }

  public static final class Bag<T> implements Iterable<T> {
    private final List<T> items = new ArrayList<>();

    public void add(T item) {
      items.add(item);
    }

    @Override
    public Iterator<T> iterator() {
      return items.iterator();
    }
  }

  public static final class Sparks {
    public long seed;
  }

  public static Node scene() {
    Node root = new Node();
    root.mName = "root";
    root.mode = Mode.Off;
    root.position = new Vector(1.5f, -2);
    root.tags.add("lit");
    root.fixed = List.of(3, 1);
    root.ranks.addAll(List.of("a", "c", "b"));
    root.body = new Body();
    root.body.mass = 72.5;
    root.body.tag = "heavy";
    root.tint = ORANGE;
    Sprite sprite = new Sprite();
    sprite.frame = 7;
    sprite.size = new Size(640, 480);
    root.shapes.addAll(List.of(sprite, new Label("hello")));

    Node leaf = new Node();
    leaf.mName = "leaf";
    leaf.mode = Mode.ON;
    leaf.position = new Vector(0, 4);
    leaf.fixed = List.of(9);
    leaf.parent = root;
    leaf.shapes.add(sprite);
    root.children.add(leaf);
    return root;
  }
}
