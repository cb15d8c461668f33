package dev.savegraph.internal.extern;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A colour, a transform or a simple shape of {@code java.awt}, as its numbers. That module may be
 * absent, so its classes go by their names.
 */
final class AwtAdapter implements ExternAdapter {
  private static final String COLOR = "java.awt.Color";
  private static final String TRANSFORM = "java.awt.geom.AffineTransform";
  private static final List<String> NAMED_COLORS =
      List.of(
          "WHITE",
          "LIGHT_GRAY",
          "GRAY",
          "DARK_GRAY",
          "BLACK",
          "RED",
          "PINK",
          "ORANGE",
          "YELLOW",
          "GREEN",
          "MAGENTA",
          "CYAN",
          "BLUE");

  /** The public fields that hold all the state of each shape. */
  private static final Map<String, List<String>> SHAPES = new LinkedHashMap<>();

  static final List<String> CLASSES = new ArrayList<>(List.of(COLOR, TRANSFORM));

  static {
    List<String> point = List.of("x", "y");
    List<String> box = List.of("x", "y", "width", "height");
    SHAPES.put("java.awt.Point", point);
    SHAPES.put("java.awt.Rectangle", box);
    SHAPES.put("java.awt.Dimension", List.of("width", "height"));
    addFamily("java.awt.geom.Point2D", point);
    addFamily("java.awt.geom.Rectangle2D", box);
    addFamily("java.awt.geom.Ellipse2D", box);
    addFamily("java.awt.geom.Line2D", List.of("x1", "y1", "x2", "y2"));
    CLASSES.addAll(SHAPES.keySet());
  }

  /** The class that a value without a variant has. */
  private final String usual;

  AwtAdapter(String className) {
    usual = SHAPES.containsKey(className + "$Double") ? className + "$Double" : className;
  }

  private static void addFamily(String base, List<String> fields) {
    CLASSES.add(base);
    SHAPES.put(base + "$Double", fields);
    SHAPES.put(base + "$Float", fields);
  }

  @Override
  public double[] toStored(Object value) {
    Class<?> type = value.getClass();
    List<String> fields = SHAPES.get(type.getName());
    try {
      if (fields != null) {
        double[] numbers = new double[fields.size()];
        for (int i = 0; i < numbers.length; i++) {
          numbers[i] = type.getField(fields.get(i)).getDouble(value);
        }
        return numbers;
      } else if (type.getName().equals(TRANSFORM)) {
        double[] matrix = new double[6];
        type.getMethod("getMatrix", double[].class).invoke(value, matrix);
        return matrix;
      } else if (type.getName().equals(COLOR)) {
        float[] rgba = components(value, "getRGBComponents");
        if (Arrays.equals(rgba, components(value, "getComponents"))) {
          return new double[] {rgba[0], rgba[1], rgba[2], rgba[3]};
        }
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("cannot read a " + type.getName(), e);
    }
    throw new IllegalArgumentException("this " + type.getName() + " needs an adapter of your own");
  }

  private static float[] components(Object color, String getter)
      throws ReflectiveOperationException {
    return (float[]) color.getClass().getMethod(getter, float[].class).invoke(color, (Object) null);
  }

  @Override
  public Object fromStored(Object stored) {
    return create(usual, (double[]) stored);
  }

  /** The name of a constant colour, or the class of a shape. */
  @Override
  public @Nullable String variantOf(Object value) {
    for (String name : usual.equals(COLOR) ? NAMED_COLORS : List.<String>of()) {
      if (namedColor(name) == value) {
        return name;
      }
    }
    String name = value.getClass().getName();
    return name.equals(usual) ? null : name;
  }

  @Override
  public Object asVariant(Object value, String variant) {
    if (usual.equals(COLOR) && NAMED_COLORS.contains(variant)) {
      // Another program may have edited the numbers.
      return namedColor(variant).equals(value) ? namedColor(variant) : value;
    }
    Object shape = SHAPES.containsKey(variant) ? create(variant, toStored(value)) : null;
    if (shape == null || !value.getClass().getSuperclass().isInstance(shape)) {
      throw new IllegalArgumentException("there is no such shape");
    }
    return shape;
  }

  @Override
  public boolean copyInto(Object own, Object loaded) {
    Class<?> type = own.getClass();
    if (type != loaded.getClass() || usual.equals(COLOR)) {
      return own == loaded;
    }
    try {
      if (usual.equals(TRANSFORM)) {
        type.getMethod("setTransform", type).invoke(own, loaded);
      } else {
        setFields(own, toStored(loaded));
      }
      return true;
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("cannot change a " + type.getName(), e);
    }
  }

  private static Object namedColor(String name) {
    try {
      return Class.forName(COLOR).getField(name).get(null);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("there is no such Color", e);
    }
  }

  /** There are no numbers in a save from before the field was added. */
  private static Object create(String className, double[] numbers) {
    List<String> fields = SHAPES.get(className);
    int count = fields != null ? fields.size() : className.equals(COLOR) ? 4 : 6;
    if (numbers.length != 0 && numbers.length != count) {
      throw new IllegalArgumentException("a " + className + " has " + count + " numbers");
    }
    try {
      Class<?> type = Class.forName(className);
      if (className.equals(COLOR)) {
        double[] rgba = Arrays.copyOf(numbers, count);
        return type.getConstructor(float.class, float.class, float.class, float.class)
            .newInstance((float) rgba[0], (float) rgba[1], (float) rgba[2], (float) rgba[3]);
      } else if (fields == null && numbers.length > 0) {
        return type.getConstructor(double[].class).newInstance(numbers);
      }
      Object made = type.getConstructor().newInstance();
      setFields(made, numbers);
      return made;
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("cannot make a " + className + " of these numbers", e);
    }
  }

  private static void setFields(Object shape, double[] numbers)
      throws ReflectiveOperationException {
    for (int i = 0; i < numbers.length; i++) {
      String name = Objects.requireNonNull(SHAPES.get(shape.getClass().getName())).get(i);
      Field field = shape.getClass().getField(name);
      if (field.getType() == int.class) {
        field.setInt(shape, (int) numbers[i]);
      } else if (field.getType() == float.class) {
        field.setFloat(shape, (float) numbers[i]);
      } else {
        field.setDouble(shape, numbers[i]);
      }
    }
  }
}
