package dev.savegraph.bench.scene;

import dev.savegraph.SaveFormat;
import dev.savegraph.bench.Workload;
import java.util.List;
import java.util.Random;

/** A tree of 50 classes in four levels of inheritance. A group has up to 9 children. */
public final class SceneWorkload implements Workload {

  private static final int CHILDREN = 5;

  @Override
  public Group build(int objects) {
    Random random = new Random(objects);
    List<Class<? extends Node>> groups =
        List.of(
            Group.class,
            Layout.class,
            Row.class,
            Column.class,
            Grid.class,
            Stack.class,
            Rig.class,
            Bone.class,
            Socket.class,
            Hinge.class,
            Spring.class);
    List<Class<? extends Node>> leaves =
        List.of(
            Shape.class,
            Solid.class,
            Box.class,
            Sphere.class,
            Cone.class,
            Capsule.class,
            Flat.class,
            Quad.class,
            Disc.class,
            Sprite.class,
            Label.class,
            Curve.class,
            Line.class,
            Arc.class,
            Spline.class,
            Trail.class,
            Emitter.class,
            Light.class,
            Lamp.class,
            Spot.class,
            Sun.class,
            Glow.class,
            Sound.class,
            Loop.class,
            Echo.class,
            Voice.class,
            Music.class,
            Logic.class,
            Trigger.class,
            Zone.class,
            Timer.class,
            Switch.class,
            Sensor.class,
            Marker.class,
            Spawn.class,
            Waypoint.class,
            Goal.class,
            Camera.class);
    Group root = new Group();
    grow(root, objects - 1, groups, leaves, random);
    return root;
  }

  private static void grow(
      Group parent,
      int descendants,
      List<Class<? extends Node>> groups,
      List<Class<? extends Node>> leaves,
      Random random) {
    int left = descendants;
    for (int places = left < 2 * CHILDREN ? left : CHILDREN; places > 0; places--) {
      int size = left / places;
      left -= size;
      List<Class<? extends Node>> kinds = size > 1 ? groups : leaves;
      Node child = node(kinds.get(random.nextInt(kinds.size())), random);
      child.parent = parent;
      parent.children.add(child);
      if (child instanceof Group group) {
        grow(group, size - 1, groups, leaves, random);
      }
    }
  }

  private static Node node(Class<? extends Node> type, Random random) {
    try {
      Node node = type.getConstructor().newInstance();
      for (java.lang.reflect.Field field : type.getFields()) {
        Class<?> kind = field.getType();
        if (kind == boolean.class) {
          field.setBoolean(node, random.nextBoolean());
        } else if (kind == float.class || kind == double.class) {
          field.setFloat(node, random.nextFloat() * 100);
        } else if (kind.isPrimitive()) {
          field.setShort(node, (short) random.nextInt(1000));
        }
      }
      return node;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public SaveFormat format() {
    return SceneSchema.FORMAT;
  }

  @Override
  public SaveFormat plainFormat() {
    return PlainSceneSchema.FORMAT;
  }

  @Override
  public Class<?> plainClasses() {
    return PlainScene.class;
  }

  @Override
  public Object copy(Object plainRoot) {
    return PlainScene.copy((PlainScene.Node) plainRoot);
  }
}
