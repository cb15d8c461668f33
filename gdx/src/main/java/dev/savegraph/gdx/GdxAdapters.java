package dev.savegraph.gdx;

import com.badlogic.gdx.math.RandomXS128;
import com.badlogic.gdx.utils.ObjectFloatMap;
import com.badlogic.gdx.utils.ObjectIntMap;
import com.badlogic.gdx.utils.ObjectLongMap;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.ObjectSet;
import com.badlogic.gdx.utils.reflect.ClassReflection;
import com.badlogic.gdx.utils.reflect.Constructor;
import com.badlogic.gdx.utils.reflect.ReflectionException;
import dev.savegraph.Adapter;

/** What {@code @adapter} names for libGDX. Its other collections and its maths types need none. */
public final class GdxAdapters {
  /** Also serves {@code OrderedMap}, {@code IdentityMap} and other subclasses. */
  public static final Adapter<ObjectMap<?, ?>, ?> OBJECT_MAP =
      ProbedTable.adapter(() -> new ObjectMap<>(0));

  public static final Adapter<ObjectSet<?>, ?> OBJECT_SET =
      ProbedTable.adapter(() -> new ObjectSet<>(0));
  public static final Adapter<ObjectIntMap<?>, ?> OBJECT_INT_MAP =
      ProbedTable.adapter(() -> new ObjectIntMap<>(0));
  public static final Adapter<ObjectLongMap<?>, ?> OBJECT_LONG_MAP =
      ProbedTable.adapter(() -> new ObjectLongMap<>(0));
  public static final Adapter<ObjectFloatMap<?>, ?> OBJECT_FLOAT_MAP =
      ProbedTable.adapter(() -> new ObjectFloatMap<>(0));
  public static final Adapter<RandomXS128, ?> RANDOM =
      Adapter.of(XorshiftState::of, XorshiftState::restore);

  /**
   * The constructor of a {@code ReflectionPool}, stored as its class, which the schema must have.
   */
  public static final Adapter<Constructor, ?> CONSTRUCTOR =
      Adapter.of(GdxAdapters::classOf, GdxAdapters::constructorOf);

  private GdxAdapters() {}

  private static Class<?> classOf(Constructor constructor) {
    if (constructor.getParameterTypes().length > 0) {
      throw new IllegalArgumentException("only a constructor without arguments can be saved");
    }
    return constructor.getDeclaringClass();
  }

  private static Constructor constructorOf(Class<?> type) {
    try {
      Constructor constructor = ClassReflection.getDeclaredConstructor(type);
      constructor.setAccessible(true);
      return constructor;
    } catch (ReflectionException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }
}
