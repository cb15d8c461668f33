package dev.savegraph.bench.scene;

import com.esotericsoftware.kryo.serializers.TaggedFieldSerializer.Tag;
import dev.savegraph.bench.Mirror.Identity;
import dev.savegraph.bench.Twin;
import java.util.ArrayList;
import org.apache.fory.annotation.Ref;
import org.jspecify.annotations.Nullable;

/** The twins of {@code scene.save} for the other serializers, and their deep copy. */
@SuppressWarnings({"NullAway.Init", "SameNameButDifferent", "serial"})
public final class PlainScene {
  private PlainScene() {}

  public abstract static class Node extends Twin<Node> implements Identity {
    @Tag(1)
    public @Nullable Node parent;

    @Tag(2)
    public float x;

    @Tag(3)
    public float y;
  }

  public static class Group extends Node {
    @Tag(4)
    public @Ref(enable = false) ArrayList<@Ref Node> children;
  }

  public static class Layout extends Group {
    @Tag(5)
    public int layer;
  }

  public static final class Row extends Layout {
    @Tag(6)
    public float size;
  }

  public static final class Column extends Layout {
    @Tag(6)
    public int count;
  }

  public static final class Grid extends Layout {
    @Tag(6)
    public long ticks;
  }

  public static final class Stack extends Layout {
    @Tag(6)
    public float angle;

    @Tag(7)
    public boolean locked;
  }

  public static class Rig extends Group {
    @Tag(5)
    public float scale;
  }

  public static final class Bone extends Rig {
    @Tag(6)
    public double weight;
  }

  public static final class Socket extends Rig {
    @Tag(6)
    public float size;
  }

  public static final class Hinge extends Rig {
    @Tag(6)
    public int count;
  }

  public static final class Spring extends Rig {
    @Tag(6)
    public long ticks;
  }

  public static class Shape extends Node {
    @Tag(4)
    public int color;
  }

  public static class Solid extends Shape {
    @Tag(5)
    public short flags;
  }

  public static final class Box extends Solid {
    @Tag(6)
    public float angle;

    @Tag(7)
    public boolean locked;
  }

  public static final class Sphere extends Solid {
    @Tag(6)
    public double weight;
  }

  public static final class Cone extends Solid {
    @Tag(6)
    public float size;
  }

  public static final class Capsule extends Solid {
    @Tag(6)
    public int count;
  }

  public static class Flat extends Shape {
    @Tag(5)
    public int layer;
  }

  public static final class Quad extends Flat {
    @Tag(6)
    public long ticks;
  }

  public static final class Disc extends Flat {
    @Tag(6)
    public float angle;

    @Tag(7)
    public boolean locked;
  }

  public static final class Sprite extends Flat {
    @Tag(6)
    public double weight;
  }

  public static final class Label extends Flat {
    @Tag(6)
    public float size;
  }

  public static class Curve extends Shape {
    @Tag(5)
    public float scale;
  }

  public static final class Line extends Curve {
    @Tag(6)
    public int count;
  }

  public static final class Arc extends Curve {
    @Tag(6)
    public long ticks;
  }

  public static final class Spline extends Curve {
    @Tag(6)
    public float angle;

    @Tag(7)
    public boolean locked;
  }

  public static final class Trail extends Curve {
    @Tag(6)
    public double weight;
  }

  public static class Emitter extends Node {
    @Tag(4)
    public float power;
  }

  public static class Light extends Emitter {
    @Tag(5)
    public short flags;
  }

  public static final class Lamp extends Light {
    @Tag(6)
    public float size;
  }

  public static final class Spot extends Light {
    @Tag(6)
    public int count;
  }

  public static final class Sun extends Light {
    @Tag(6)
    public long ticks;
  }

  public static final class Glow extends Light {
    @Tag(6)
    public float angle;

    @Tag(7)
    public boolean locked;
  }

  public static class Sound extends Emitter {
    @Tag(5)
    public int layer;
  }

  public static final class Loop extends Sound {
    @Tag(6)
    public double weight;
  }

  public static final class Echo extends Sound {
    @Tag(6)
    public float size;
  }

  public static final class Voice extends Sound {
    @Tag(6)
    public int count;
  }

  public static final class Music extends Sound {
    @Tag(6)
    public long ticks;
  }

  public static class Logic extends Node {
    @Tag(4)
    public boolean active;
  }

  public static class Trigger extends Logic {
    @Tag(5)
    public float scale;
  }

  public static final class Zone extends Trigger {
    @Tag(6)
    public float angle;

    @Tag(7)
    public boolean locked;
  }

  public static final class Timer extends Trigger {
    @Tag(6)
    public double weight;
  }

  public static final class Switch extends Trigger {
    @Tag(6)
    public float size;
  }

  public static final class Sensor extends Trigger {
    @Tag(6)
    public int count;
  }

  public static class Marker extends Logic {
    @Tag(5)
    public short flags;
  }

  public static final class Spawn extends Marker {
    @Tag(6)
    public long ticks;
  }

  public static final class Waypoint extends Marker {
    @Tag(6)
    public float angle;

    @Tag(7)
    public boolean locked;
  }

  public static final class Goal extends Marker {
    @Tag(6)
    public double weight;
  }

  public static final class Camera extends Marker {
    @Tag(6)
    public float size;
  }

  /** A tree needs no table of copies. */
  static Node copy(Node node) {
    Node copy = node.twin();
    if (copy instanceof Group group) {
      ArrayList<Node> children = new ArrayList<>(group.children.size());
      for (Node child : group.children) {
        Node childCopy = copy(child);
        childCopy.parent = copy;
        children.add(childCopy);
      }
      group.children = children;
    }
    return copy;
  }
}
