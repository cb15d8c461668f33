package dev.savegraph.integration.harness;

import dev.savegraph.integration.harness.Shape.Builtin;
import dev.savegraph.integration.harness.Shape.Kind;
import dev.savegraph.integration.harness.Shape.Strength;
import dev.savegraph.integration.harness.TypeModel.ClassModel;
import dev.savegraph.integration.harness.TypeModel.EnumModel;
import dev.savegraph.integration.harness.TypeModel.InterfaceModel;
import dev.savegraph.integration.harness.TypeModel.StructModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** Makes valid schemas in which every class and interface can have an object. */
public final class RandomSchema {
  private static final List<Builtin> KEY_TYPES =
      Arrays.stream(Builtin.values()).filter(t -> t.isInteger() || t == Builtin.STRING).toList();

  private final Dice dice;
  private final List<TypeModel> types = new ArrayList<>();

  /** A view of the types made so far. */
  private final SchemaModel schema = new SchemaModel(types);

  private int fieldCount;

  private RandomSchema(Dice dice) {
    this.dice = dice;
  }

  /** Random schemas, which shrink by dropping and simplifying their parts. */
  public static Arbitrary<SchemaModel> arbitrary() {
    return Arbitraries.fromGenerator(random -> new ShrinkableSchema(of(random.nextLong())));
  }

  public static SchemaModel of(long seed) {
    return new RandomSchema(new Dice(seed)).make();
  }

  /** A random type for a new field of a class in this schema. */
  public static Shape shape(SchemaModel schema, Dice dice) {
    RandomSchema maker = new RandomSchema(dice);
    maker.types.addAll(schema.types());
    return maker.shape(3);
  }

  private SchemaModel make() {
    for (int i = dice.below(3); i > 0; i--) {
      int count = dice.oneIn(10) ? 300 : 1 + dice.below(4);
      types.add(new EnumModel("E" + i, IntStream.range(0, count).mapToObj(n -> "K" + n).toList()));
    }
    addClasses();
    for (int i = dice.below(4); i > 0; i--) {
      types.add(new StructModel("S" + i, fields(1 + dice.below(4))));
    }
    for (ClassModel type : schema.all(ClassModel.class)) {
      List<FieldModel> fields = new ArrayList<>(type.fields());
      fields.addAll(dice.below(fields.size() + 1), fields(dice.below(dice.oneIn(15) ? 45 : 8)));
      types.set(types.indexOf(type), type.withFields(fields));
    }
    List<TypeModel> shuffled = new ArrayList<>();
    types.forEach(type -> shuffled.add(dice.below(shuffled.size() + 1), type));
    return new SchemaModel(List.copyOf(shuffled));
  }

  /** The class tree with its keys, so that fields can then refer to any class. */
  private void addClasses() {
    int count = 1 + dice.below(6);
    // Names are not in the order of inheritance, so neither are the numbers of the classes.
    List<String> names = new ArrayList<>();
    int[] bases = new int[count];
    for (int i = 0; i < count; i++) {
      names.add(dice.below(i + 1), "C" + i);
      bases[i] = i == 0 || dice.oneIn(3) ? -1 : dice.below(i);
    }
    for (int i = 0; i < count; i++) {
      int index = i;
      String base = bases[i] < 0 ? null : names.get(bases[i]);
      boolean isAbstract = Arrays.stream(bases).anyMatch(b -> b == index) && dice.oneIn(3);
      List<FieldModel> key = new ArrayList<>();
      if ((base == null || schema.key((ClassModel) schema.type(base)).isEmpty()) && dice.oneIn(3)) {
        key.add(new FieldModel("f" + ++fieldCount, dice.pick(KEY_TYPES), true, null));
      }
      List<String> interfaces = dice.oneIn(3) ? List.of("I" + dice.below(2)) : List.of();
      for (String name : interfaces) {
        if (!types.contains(new InterfaceModel(name))) {
          types.add(new InterfaceModel(name));
        }
      }
      types.add(new ClassModel(names.get(i), isAbstract, dice.oneIn(6), base, interfaces, key));
    }
  }

  private List<FieldModel> fields(int count) {
    List<FieldModel> fields = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Shape shape = shape(3);
      String initial = dice.oneIn(3) ? new RandomLiteral(schema, dice).of(shape) : null;
      fields.add(new FieldModel("f" + ++fieldCount, shape, false, initial));
    }
    return fields;
  }

  private Shape shape(int depth) {
    while (true) {
      Shape shape = candidate(depth);
      if (shape != null && isAllowed(shape)) {
        return shape;
      }
    }
  }

  private Shape candidate(int depth) {
    return switch (dice.below(depth == 0 ? 8 : 14)) {
      case 0, 1, 2 -> dice.pick(List.of(Builtin.values()));
      case 3 -> dice.oneIn(2) ? Builtin.ANY : Builtin.STRING;
      case 4, 5 -> {
        TypeModel type = dice.pick(types);
        boolean isValue = type instanceof StructModel || type instanceof EnumModel;
        if (!isValue) {
          yield null;
        }
        yield new Shape.Value(type.name());
      }
      case 6, 7 -> reference(dice.pick(types), dice.pick(List.of(Strength.values())));
      case 8, 9, 10 -> new Shape.Sequence(dice.pick(List.of(Kind.values())), shape(depth - 1));
      case 11 -> new Shape.Mapping(shape(depth - 1), shape(depth - 1));
      default -> new Shape.Maybe(shape(depth - 1));
    };
  }

  private Shape reference(TypeModel target, Strength strength) {
    boolean fits =
        target instanceof ClassModel type
            ? strength != Strength.LINK || schema.key(type).isPresent()
            : strength != Strength.LINK && target instanceof InterfaceModel;
    return fits ? new Shape.Reference(strength, target.name()) : null;
  }

  private boolean isAllowed(Shape shape) {
    if (shape instanceof Shape.Maybe maybe) {
      return !(maybe.value() instanceof Shape.Maybe) && !maybe.value().isWeak();
    } else if (shape instanceof Shape.Mapping map) {
      return map.key().isWeak() || fitsKey(map.key());
    } else if (shape instanceof Shape.Sequence sequence) {
      return switch (sequence.kind()) {
        case QUEUE -> !(sequence.item() instanceof Shape.Maybe);
        case SET -> sequence.item().isWeak() || fitsKey(sequence.item());
        case LIST, ARRAY -> true;
      };
    }
    return true;
  }

  private boolean fitsKey(Shape shape) {
    if (shape instanceof Shape.Value value) {
      return schema.type(value.name()).fields().stream().allMatch(f -> fitsKey(f.shape()));
    }
    boolean equalsByIdentity =
        shape instanceof Shape.Sequence sequence
            && (sequence.kind() == Kind.ARRAY || sequence.kind() == Kind.QUEUE);
    return !equalsByIdentity
        && shape != Builtin.BYTES
        && !shape.isWeak()
        && shape.parts().stream().allMatch(this::fitsKey);
  }
}
