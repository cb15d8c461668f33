package dev.savegraph.internal.convert;

import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * How stored values of one type become values of another, for one level of the type. Two rules in a
 * row never allow what one rule refuses, so edits that are each safe are also safe together.
 */
public enum ConversionRule {
  /** The values stay as they are. */
  KEEP,
  /** Each number becomes the same number of a wider type. */
  WIDEN,
  /** The same enum: constants are matched by name. */
  CONSTANTS,
  /** IDs stay the same objects, provided that {@link SubtypeCheck} finds that their classes fit. */
  TARGETS,
  /** The same struct: fields are matched by name. */
  FIELDS,
  /** A collection or optional keeps its rows; its items have a rule of their own. */
  ITEMS,
  /** Each value has a rule of its own, and becomes an optional that is present. */
  WRAP,
  /** Values could be lost or misread. */
  REFUSE;

  /**
   * The rule from a stored type to one of the {@code current} schema.
   *
   * @param fromHolder the collection or optional that directly holds the stored values, if any
   * @param toHolder the same in the current schema
   */
  public static ConversionRule between(
      Type from, @Nullable Type fromHolder, Type to, @Nullable Type toHolder, Schema current) {
    if (admitsNull(from, fromHolder) && !admitsNull(to, toHolder)) {
      return REFUSE;
    } else if (from.withoutMaybe() == Type.Builtin.STRING) {
      return to.withoutMaybe() == Type.Builtin.STRING ? KEEP : REFUSE;
    } else if (holdsIds(from)) {
      return holdsIds(to) && reachesAsFar(from.withoutMaybe(), to.withoutMaybe())
          ? TARGETS
          : REFUSE;
    } else if (to instanceof Type.Maybe maybe) {
      if (holdsIds(to) || maybe.value() == Type.Builtin.STRING) {
        return REFUSE;
      }
      return from instanceof Type.Maybe ? ITEMS : WRAP;
    } else if (from instanceof Type.Scalar narrow && to instanceof Type.Scalar wide) {
      return narrow == wide ? KEEP : NumberWidening.widens(narrow, wide) ? WIDEN : REFUSE;
    } else if (from instanceof Type.Enumeration old && to instanceof Type.Enumeration now) {
      return current.enumDef(now.name()).answersTo(old.name()) ? CONSTANTS : REFUSE;
    } else if (from instanceof Type.Struct old && to instanceof Type.Struct now) {
      return current.structDef(now.name()).answersTo(old.name()) ? FIELDS : REFUSE;
    } else if (from instanceof Type.Sequence && to instanceof Type.Sequence) {
      Type.Sequence.Kind set = Type.Sequence.Kind.SET;
      return TypeParts.is(to, set) && !TypeParts.is(from, set) ? REFUSE : ITEMS;
    }
    boolean areMaps = from instanceof Type.Mapping && to instanceof Type.Mapping;
    return areMaps || (from == Type.Builtin.BYTES && to == from) ? ITEMS : REFUSE;
  }

  /** Whether a value may be null. A weak reference may not where its entry would leave instead. */
  public static boolean admitsNull(Type type, @Nullable Type holder) {
    return type instanceof Type.Maybe
        || (type.isNullable() && (holder == null || !ReferenceRules.losesEntries(holder)));
  }

  private static boolean holdsIds(Type type) {
    return type.withoutMaybe() == Type.Builtin.ANY || type.withoutMaybe() instanceof Type.Reference;
  }

  /** Only an {@code any} can hold a box, and only a crossref or a link an outside object. */
  private static boolean reachesAsFar(Type from, Type to) {
    if (!(from instanceof Type.Reference old)) {
      return to == Type.Builtin.ANY;
    }
    Type.Reference.Kind kind = to instanceof Type.Reference now ? now.kind() : null;
    return switch (old.kind()) {
      case STRONG, WEAK -> kind != Type.Reference.Kind.LINK;
      case CROSSREF, LINK -> kind == old.kind();
    };
  }
}
