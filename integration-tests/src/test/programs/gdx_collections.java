package gdx_collections;

import com.badlogic.gdx.math.*;
import com.badlogic.gdx.math.collision.*;
import com.badlogic.gdx.utils.*;
import java.util.List;
import java.util.Random;

/** Each of libGDX's collections and maths types, in a state that its items alone do not give. */
class World {
  enum Side {
    LEFT,
    RIGHT
  }

  static class Task extends BinaryHeap.Node {
    Task(float due) {
      super(due);
    }
  }

  Array<String> bag = new Array<>(false, 2, String.class);
  Array<String> sameBag = bag;
  Array<String> snapshot = new SnapshotArray<>();
  DelayedRemovalArray<String> delayed = new DelayedRemovalArray<>();
  IntArray ints = new IntArray(false, 2);
  FloatArray floats = FloatArray.with(-0f);
  LongArray longs = LongArray.with(1);
  ShortArray shorts = ShortArray.with((short) 2);
  ByteArray bytes = ByteArray.with((byte) 3);
  CharArray chars = CharArray.with('c');
  BooleanArray flags = BooleanArray.with(true);
  Queue<String> queue = new Queue<>(2);
  LongQueue longQueue = new LongQueue(2);
  ArrayMap<String, Vector2> arrayMap = new ArrayMap<>(false, 2);
  ObjectMap<String, Integer> map = new ObjectMap<>(500, 0.95f);
  ObjectMap<String, Integer> ordered = new OrderedMap<>();
  ObjectMap<Side, String> byEnum = new ObjectMap<>();
  IdentityMap<Vector2, String> byIdentity = new IdentityMap<>();
  ObjectSet<String> set = new ObjectSet<>(2, 0.99f);
  final ObjectMap<Task, Integer> byTask = new ObjectMap<>();
  ObjectSet<Task> tasks = new ObjectSet<>();
  OrderedSet<Task> orderedSet = new OrderedSet<>();
  ObjectIntMap<String> objectInts = new ObjectIntMap<>(2);
  ObjectLongMap<String> objectLongs = new ObjectLongMap<>(2);
  ObjectFloatMap<String> objectFloats = new ObjectFloatMap<>(2);
  IntMap<String> intMap = new IntMap<>(2);
  LongMap<String> longMap = new LongMap<>(2);
  IntSet intSet = new IntSet(2);
  IntIntMap intInts = new IntIntMap(2);
  IntFloatMap intFloats = new IntFloatMap(2);
  Bits bits = new Bits();
  BinaryHeap<Task> heap = new BinaryHeap<>(2, true);
  Random dice = new RandomXS128(5);
  Random sameDice = dice;
  Vector2 key = new Vector2(1, 2);
  Vector3 up = Vector3.Y;
  Matrix3 flat = new Matrix3().rotate(30);
  Matrix4 deep = new Matrix4().rotate(new Quaternion(Vector3.X, 20));
  Affine2 affine = new Affine2().shear(1, 2);
  Polygon polygon = new Polygon(new float[] {0, 0, 2, 0, 0, 2});
  Shape2D shape = new Circle(1, 1, 3);
  BoundingBox box = new BoundingBox(new Vector3(), new Vector3(1, 2, 3));
  Ray ray = new Ray(new Vector3(), Vector3.Z);
  Bezier<Vector2> curve = new Bezier<>(new Vector2(), key);
  Interpolation easing = Interpolation.pow2;

  static dev.savegraph.SaveFormat format;

  /** It only keeps the format, for the comparison by reflection. */
  static dev.savegraph.SaveFormat setUp(dev.savegraph.SaveFormat derived) {
    format = derived;
    return derived;
  }

  public static World make() {
    World world = new World();
    world.byEnum.put(Side.RIGHT, "right");
    world.byIdentity.put(world.key, "key");
    world.polygon.rotate(45);
    world.change(301);
    for (Task task : world.orderedSet) {
      world.byTask.put(task, world.byTask.size);
      world.tasks.add(task);
    }
    return world;
  }

  private void change(int rounds) {
    for (int i = 0; i < rounds; i++) {
      int number = dice.nextInt(200) + (int) sameDice.nextGaussian();
      String text = "k" + number;
      for (Array<String> array : List.of(bag, snapshot, delayed)) {
        array.add(text);
        array.removeValue("k" + dice.nextInt(200), false);
      }
      ints.add(number);
      ints.removeValue(dice.nextInt(200));
      queue.addFirst(text);
      longQueue.addFirst(number);
      arrayMap.put(text, key);
      map.put(text, i);
      ordered.put(text, i);
      set.add(text);
      objectInts.put(text, i);
      objectLongs.put(text, i);
      objectFloats.put(text, i);
      intMap.put(number, text);
      longMap.put(number, text);
      intSet.add(number);
      intInts.put(number, i);
      intFloats.put(number, i);
      bits.flip(Math.abs(number));
      orderedSet.add(heap.add(new Task(number)));
      number = dice.nextInt(200);
      arrayMap.removeKey("k" + number);
      map.remove("k" + number);
      ordered.remove("k" + number);
      set.remove("k" + number);
      intMap.remove(number);
    }
  }

  public String play() {
    dev.savegraph.RoundTrip.assertExact(format, this);
    String before = set + " " + map + " " + objectInts + byTask + byTask.values().toArray();
    before += tasks + " " + tasks.first() + tasks.iterator().toArray() + tasks.contains(heap.peek());
    change(300);
    String[] typed = sameBag.items;
    return List.of(
            before, bag, typed[0], snapshot.getClass(), snapshot, delayed, ints, floats, longs, shorts,
            bytes, chars, flags, queue, longQueue, arrayMap, map, ordered, byEnum.get(Side.RIGHT),
            byIdentity.get(key), set, orderedSet, orderedSet.contains(heap.pop()), objectInts,
            objectLongs, objectFloats, intMap, longMap, intSet, intInts, intFloats, bits.hashCode(),
            heap, up == Vector3.Y, flat, deep, affine, polygon.getBoundingRectangle(),
            shape.contains(2, 2), box, ray, curve.valueAt(new Vector2(), 0.5f),
            easing == Interpolation.pow2)
        .toString();
  }
}
