package dev.savegraph.integration.harness;

import dev.savegraph.Link;
import dev.savegraph.SaveData;
import dev.savegraph.integration.harness.Shape.Builtin;
import dev.savegraph.integration.harness.Shape.Kind;
import dev.savegraph.integration.harness.TypeModel.ClassModel;
import dev.savegraph.integration.harness.TypeModel.EnumModel;
import dev.savegraph.integration.harness.TypeModel.StructModel;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Random graphs of a schema's classes. One seed gives two of them: the one to save, and a twin that
 * lacks the weak references which a save clears.
 */
public final class RandomGraph {
  /** The most objects of one class, and how many collections hold hundreds of items. */
  public record Size(int objects, int longCollections) {
    public static final Size TINY = new Size(1, 0);
    public static final Size SMALL = new Size(5, 0);
    public static final Size LONG_COLLECTIONS = new Size(5, 12);
    public static final Size HUNDREDS = new Size(600, 4);
    public static final Size THOUSANDS = new Size(4500, 2);
  }

  private static final Shape ANYTHING = new Shape.Maybe(Builtin.ANY);

  private final SchemaModel schema;
  private final Program program;
  private final Dice dice;
  private final Population population;
  private final boolean clearsWeak;
  private final Map<Shape, Class<?>> javaTypes = new HashMap<>();
  private int longCollections;
  private int depth;
  private int keyDepth;

  /** Above 0 within a map entry that may be lost, whose references must not be the only ones. */
  private int losableDepth;

  private RandomGraph(
      SchemaModel schema, Program program, long seed, Size size, boolean clearsWeak) {
    this.schema = schema;
    this.program = program;
    this.clearsWeak = clearsWeak;
    dice = new Dice(seed);
    population = new Population(schema, program, dice, size.objects());
    longCollections = size.longCollections();
  }

  /** The objects from which all others are reached, as one {@code list<any>}. */
  public static List<Object> toSave(SchemaModel schema, Program program, long seed, Size size) {
    return new RandomGraph(schema, program, seed, size, false).make();
  }

  /** What a load of {@link #toSave} must give, made of other objects. */
  public static List<Object> afterLoad(SchemaModel schema, Program program, long seed, Size size) {
    return new RandomGraph(schema, program, seed, size, true).make();
  }

  /** The save of such a list. */
  public static SaveData data(List<Object> roots) {
    return new SaveData().put(SaveData.MAIN, roots);
  }

  private List<Object> make() {
    Map<String, List<FieldModel>> fields = new HashMap<>();
    for (var next = population.nextToFill(); next != null; next = population.nextToFill()) {
      ClassModel type = next.type;
      for (FieldModel field : fields.computeIfAbsent(type.name(), n -> schema.allFields(type))) {
        if (!field.isKey()) {
          Reflection.set(next.object, field.name(), value(field.shape()));
        }
      }
    }
    return population.roots();
  }

  private Object value(Shape shape) {
    if (shape instanceof Builtin builtin) {
      return builtin == Builtin.ANY ? anything() : dice.value(builtin);
    } else if (shape instanceof Shape.Maybe maybe) {
      return dice.oneIn(3) ? null : value(maybe.value());
    } else if (shape instanceof Shape.Reference reference) {
      return reference(reference);
    } else if (shape instanceof Shape.Value value) {
      return named(value);
    }
    int count = length();
    depth++;
    Object collection =
        shape instanceof Shape.Mapping map
            ? map(map, count)
            : sequence((Shape.Sequence) shape, count);
    depth--;
    return collection;
  }

  private int length() {
    if (longCollections > 0 && keyDepth == 0 && dice.oneIn(5)) {
      longCollections--;
      return dice.pick(List.of(255, 256, 257, 512, 700));
    }
    return dice.below(depth < 2 ? 4 : depth < 5 ? 3 : 1);
  }

  private Object named(Shape.Value shape) {
    TypeModel type = schema.type(shape.name());
    Class<?> javaType = javaType(shape);
    if (type instanceof EnumModel) {
      return dice.pick(List.of(javaType.getEnumConstants()));
    }
    return Reflection.create(javaType, type.fields().stream().map(f -> value(f.shape())).toArray());
  }

  private Object anything() {
    int choice = dice.below(8);
    if (choice == 0) {
      return value(new Shape.Sequence(Kind.LIST, ANYTHING));
    } else if (choice == 1) {
      return value(new Shape.Mapping(ANYTHING, ANYTHING));
    } else if (choice < 4) {
      TypeModel type = dice.pick(schema.types());
      // A struct may hold arrays or weak references, which do not belong in a key.
      if (type instanceof EnumModel
          || (type instanceof StructModel && keyDepth == 0 && depth < 4)) {
        depth++;
        Object value = named(new Shape.Value(type.name()));
        depth--;
        return value;
      }
      return strong(null);
    }
    Builtin type = dice.pick(List.of(Builtin.values()));
    boolean fits = type != Builtin.ANY && (type != Builtin.BYTES || keyDepth == 0);
    return dice.value(fits ? type : Builtin.STRING);
  }

  private Object reference(Shape.Reference shape) {
    return switch (shape.strength()) {
      case STRONG -> strong(shape.target());
      case CROSSREF -> population.inside(shape.target());
      case LINK -> link(shape.target());
      case WEAK -> {
        if (dice.oneIn(3)) {
          Object gone = population.outside(shape.target());
          yield clearsWeak ? null : gone;
        }
        yield population.inside(shape.target());
      }
    };
  }

  private Object strong(String target) {
    return losableDepth > 0 ? population.inside(target) : population.reach(target);
  }

  private Object link(String target) {
    FieldModel key = schema.key((ClassModel) schema.type(target)).orElseThrow();
    Object value = dice.value((Builtin) key.shape());
    return value instanceof Number number
        ? program.format().link(program.type(target), number.longValue())
        : program.format().link(program.type(target), (String) value);
  }

  private Object key(Shape shape) {
    keyDepth++;
    Object key = value(shape);
    keyDepth--;
    return key;
  }

  private Object sequence(Shape.Sequence shape, int count) {
    if (shape.kind() == Kind.ARRAY) {
      Object array = Array.newInstance(javaType(shape.item()), count);
      for (int i = 0; i < count; i++) {
        Array.set(array, i, value(shape.item()));
      }
      return array;
    }
    Collection<Object> items =
        switch (shape.kind()) {
          case QUEUE -> new ArrayDeque<>();
          case SET -> new LinkedHashSet<>();
          case LIST, ARRAY -> new ArrayList<>();
        };
    for (int i = 0; i < count; i++) {
      Object item = shape.kind() == Kind.SET ? key(shape.item()) : value(shape.item());
      if (item != null || !shape.item().isWeak()) {
        items.add(item);
      }
    }
    return items;
  }

  private Object map(Shape.Mapping shape, int count) {
    Map<Object, Object> entries = new LinkedHashMap<>();
    Set<Object> seen = new HashSet<>();
    // An entry is lost if its key repeats or a weak half of it is cleared.
    int losable = count > 1 || shape.key().isWeak() || shape.value().isWeak() ? 1 : 0;
    losableDepth += losable;
    for (int i = 0; i < count; i++) {
      Object key = key(shape.key());
      Object value = value(shape.value());
      boolean isCleared =
          (key == null && shape.key().isWeak()) || (value == null && shape.value().isWeak());
      if (seen.add(key) && !isCleared) {
        entries.put(key, value);
      }
    }
    losableDepth -= losable;
    return entries;
  }

  private Class<?> javaType(Shape shape) {
    Class<?> type = javaTypes.get(shape);
    if (type == null) {
      type = findJavaType(shape);
      javaTypes.put(shape, type);
    }
    return type;
  }

  private Class<?> findJavaType(Shape shape) {
    if (shape instanceof Builtin builtin) {
      return builtin.javaType();
    } else if (shape instanceof Shape.Maybe maybe) {
      return MethodType.methodType(javaType(maybe.value())).wrap().returnType();
    } else if (shape instanceof Shape.Value value) {
      return program.type(value.name());
    } else if (shape instanceof Shape.Reference to) {
      return to.strength() == Shape.Strength.LINK ? Link.class : program.type(to.target());
    } else if (shape instanceof Shape.Sequence sequence) {
      return switch (sequence.kind()) {
        case LIST -> List.class;
        case QUEUE -> Deque.class;
        case SET -> Set.class;
        case ARRAY -> javaType(sequence.item()).arrayType();
      };
    }
    return Map.class;
  }
}
