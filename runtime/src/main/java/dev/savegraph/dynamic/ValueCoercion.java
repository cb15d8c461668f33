package dev.savegraph.dynamic;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.convert.ConversionRule;
import dev.savegraph.internal.convert.ExactNumbers;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.internal.shape.FieldSlot;
import dev.savegraph.internal.shape.TypeShape;
import dev.savegraph.internal.shape.TypeShapes;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives a caller's value the Java types that the codecs of a field expect, or refuses it. It stops
 * at structs and objects, whose fields are fitted when their own turn comes.
 */
final class ValueCoercion {
  private final FieldSlot slot;
  private final TypeShapes shapes;
  private final Field field;
  private final Type fieldType;
  private final boolean isBetweenSteps;
  private final boolean signIsUnsure;

  /** A value that does not fit, and the way to it from the field. */
  private static final class Misfit extends Exception {
    private static final long serialVersionUID = 1;

    private String way = "";

    Misfit(String problem) {
      super(problem, null, false, false);
    }

    Misfit under(String step) {
      way = step + way;
      return this;
    }
  }

  /** For a slot that is a field of the schema. */
  ValueCoercion(FieldSlot slot) {
    this(slot, Objects.requireNonNull(slot.current()), false);
  }

  /** For a slot that is this field between two steps. */
  ValueCoercion(FieldSlot slot, Field field) {
    this(slot, field, true);
  }

  private ValueCoercion(FieldSlot slot, Field field, boolean isBetweenSteps) {
    this.slot = slot;
    shapes = slot.shape.all;
    this.field = field;
    fieldType = field.type();
    this.isBetweenSteps = isBetweenSteps;
    signIsUnsure =
        shapes.isMigrating && slot.stored != null && hasUint64(slot.stored) != hasUint64(field);
  }

  private static boolean hasUint64(Field field) {
    return TypeParts.leaves(field.type()).contains(Type.Scalar.UINT64);
  }

  /** What a holder has in this slot, fitted. */
  @Nullable Object valueOf(DynamicFields holder) {
    Object value = holder.read(slot);
    if (!holder.holds(slot)) {
      if (value == null ? !field.type().isNullable() : field.isKey() && shapes.isMigrating) {
        throw refusal(holder, " has not been set, and has no default");
      }
    }
    return fit(value, holder);
  }

  @Nullable Object fit(@Nullable Object value, DynamicFields holder) {
    try {
      return fit(value, fieldType, null);
    } catch (Misfit misfit) {
      throw refusal(holder, misfit.way + " " + misfit.getMessage());
    }
  }

  /** A value that does not fit stays as it is, as a later step may still convert it. */
  @Nullable Object fitIfPossible(@Nullable Object value) {
    try {
      return fit(value, fieldType, null);
    } catch (Misfit misfit) {
      return value;
    }
  }

  private InvalidGraphException refusal(DynamicFields holder, String problem) {
    List<String> notes = new ArrayList<>();
    if (holder instanceof DynamicObject object && !field.isKey() && object.key() != null) {
      notes.add("in " + ValueText.of(object));
    }
    if (shapes.isMigrating && slot.isTouched()) {
      notes.add("last touched by " + shapes.plan.get(slot.step).step().title());
    }
    return new InvalidGraphException(
        slot + problem + (notes.isEmpty() ? "" : " (" + String.join("; ", notes) + ")"));
  }

  private @Nullable Object fit(@Nullable Object value, Type declared, @Nullable Type holder)
      throws Misfit {
    if (value == null) {
      if (ConversionRule.admitsNull(declared, holder)) {
        return null;
      }
      String cause = shapes.anyDeleted ? "null or deleted" : "null";
      throw new Misfit("is " + cause + ", but its type " + declared + " is not optional");
    }
    Object fitted = convert(value, declared.withoutMaybe());
    if (fitted == null) {
      throw new Misfit(
          "is "
              + ValueText.of(value)
              + ", which does not fit the type "
              + declared
              + hint(value, declared.withoutMaybe()));
    }
    return fitted;
  }

  /** For the program's own record or object, whose name is the very one that is asked for. */
  private static String hint(Object value, Type type) {
    if (shapeOf(value) != null || ClassModels.isBuiltInValue(value)) {
      return "";
    } else if (type instanceof Type.Struct struct) {
      return "; make one with graph.struct(\"" + struct.name() + "\")";
    }
    return type instanceof Type.Reference ? "; make objects with graph.create" : "";
  }

  private @Nullable Object convert(Object value, Type type) throws Misfit {
    TypeShape shape = shapeOf(value);
    if (shape != null && shape.all != shapes) {
      throw new Misfit("is " + ValueText.of(value) + ", which belongs to another graph");
    } else if (type instanceof Type.Scalar scalar) {
      return ExactNumbers.exactly(value, scalar, signIsUnsure);
    } else if (type == Type.Builtin.STRING) {
      return value instanceof String ? value : null;
    } else if (type == Type.Builtin.BYTES) {
      return value instanceof byte[] ? value : null;
    } else if (type instanceof Type.Sequence sequence) {
      Collection<?> items = ValueRewriter.items(value);
      return items == null ? null : sequence(items, sequence);
    } else if (type instanceof Type.Mapping mapping) {
      return value instanceof Map<?, ?> map ? map(map, mapping) : null;
    } else if (type instanceof Type.Struct struct) {
      return value instanceof DynamicStruct given && given.is(struct.name()) ? value : null;
    } else if (type instanceof Type.Enumeration enumeration) {
      return constant(value, shapes.shape(enumeration.name(), TypeShape.Kind.ENUM));
    } else if (isBetweenSteps
        && type instanceof Type.Reference reference
        && (reference.kind() != Type.Reference.Kind.LINK || value instanceof DynamicLink)) {
      // Whether a target fits is a question for the present hierarchy, after the last step.
      return value;
    } else if (type instanceof Type.Reference reference) {
      return reference.kind() == Type.Reference.Kind.LINK
          ? link(value, shapes.shape(reference.target(), TypeShape.Kind.CLASS))
          : reference(value, reference);
    }
    return fitsAny(value) ? value : null;
  }

  static @Nullable TypeShape shapeOf(@Nullable Object value) {
    if (value instanceof DynamicFields fields) {
      return fields.shape;
    } else if (value instanceof DynamicConstant constant) {
      return constant.shape;
    }
    return value instanceof DynamicLink link ? link.shape : null;
  }

  /** What lies inside a list or a map is left to the save, which has to walk it anyway. */
  private static boolean fitsAny(Object value) {
    return (value instanceof DynamicFields && !(value instanceof OutsideObject))
        || value instanceof DynamicConstant
        || ClassModels.isBuiltInValue(value);
  }

  private static @Nullable Object constant(Object value, TypeShape type) throws Misfit {
    if (value instanceof DynamicConstant constant) {
      return constant.shape == type ? value : null;
    }
    Object name = value instanceof Enum<?> constant ? constant.name() : value;
    try {
      return name instanceof String text ? DynamicConstant.of(type, text) : null;
    } catch (IncompatibleSaveException e) {
      throw new Misfit("does not fit: " + e.getMessage());
    }
  }

  private @Nullable Object reference(Object value, Type.Reference type) {
    if (!(value instanceof DynamicObject object)
        || (value instanceof OutsideObject && type.kind() != Type.Reference.Kind.CROSSREF)) {
      return null;
    }
    // References to a class that the schema lacks are for the conversion to drop or refuse.
    boolean fits =
        !(object.shape.meaning instanceof ClassDef actual)
            || shapes.schema().isA(actual, type.target());
    return fits ? value : null;
  }

  private @Nullable Object link(Object value, TypeShape target) {
    TypeShape given = shapeOf(value);
    // A link states a class that its target may be a subclass of, or that is gone by now.
    boolean mayFit =
        given == null
            || given.supertypes.contains(target.name)
            || (value instanceof DynamicLink
                && (given.isRemoved() || target.supertypes.contains(given.name)));
    if (!mayFit) {
      return null;
    }
    Object key =
        value instanceof DynamicObject object
            ? object.key()
            : value instanceof DynamicLink link ? link.key() : value;
    Object fitted = key(key, target);
    return fitted == null ? null : new DynamicLink(target, fitted);
  }

  /** A key of a class as a {@link Long} or a {@link String}; null if it is none. */
  static @Nullable Object key(@Nullable Object key, TypeShape type) {
    FieldSlot slot = type.key();
    Field field = slot == null ? null : slot.current() != null ? slot.current() : slot.stored;
    if (field != null && field.type() instanceof Type.Scalar scalar) {
      return ExactNumbers.exactly(key, scalar, false) instanceof Number number
          ? (Object) number.longValue()
          : null;
    }
    return field != null && key instanceof String ? key : null;
  }

  private Object sequence(Collection<?> items, Type.Sequence type) throws Misfit {
    Collection<@Nullable Object> fitted =
        type.kind() == Type.Sequence.Kind.SET
            ? new LinkedHashSet<>()
            : new ArrayList<>(items.size());
    for (Object item : items) {
      try {
        if (!fitted.add(fit(item, type.item(), type))) {
          throw new Misfit("repeats " + ValueText.of(item) + " in a set");
        }
      } catch (Misfit misfit) {
        throw misfit.under("[" + fitted.size() + "]");
      }
    }
    return ValueRewriter.asSequence(fitted, type);
  }

  private Object map(Map<?, ?> map, Type.Mapping type) throws Misfit {
    Map<@Nullable Object, @Nullable Object> fitted = new LinkedHashMap<>();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      Object key;
      try {
        key = fit(entry.getKey(), type.key(), type);
        if (fitted.containsKey(key)) {
          throw new Misfit("repeats " + ValueText.of(key));
        }
      } catch (Misfit misfit) {
        throw misfit.under(".keys[" + fitted.size() + "]");
      }
      try {
        fitted.put(key, fit(entry.getValue(), type.value(), type));
      } catch (Misfit misfit) {
        throw misfit.under("[" + ValueText.of(key) + "]");
      }
    }
    return fitted;
  }
}
