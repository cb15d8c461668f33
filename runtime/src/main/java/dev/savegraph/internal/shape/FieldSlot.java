package dev.savegraph.internal.shape;

import dev.savegraph.internal.convert.AbsentFields;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Named;
import dev.savegraph.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * One field of one {@link TypeShape}: what the file has for it, and what the schema wants of it.
 */
public final class FieldSlot {
  private static final int UNTOUCHED = -1;

  public final TypeShape shape;
  public final String name;
  public final int index;

  /** The schema's field or {@code removed} line, if it has either. */
  public final @Nullable Named meaning;

  /** The field as the file describes it, if it does. */
  public @Nullable Field stored;

  /** The position in the plan of the last step that may have changed a value here. */
  public int step = UNTOUCHED;

  /** The default, once it is known to be a value that objects can share. */
  public @Nullable Object sharedDefault;

  /** Whether a value may have changed since the graph was last converted between two steps. */
  public boolean isChanged;

  /** The type that the last such conversion gave the values. */
  public @Nullable Type convertedTo;

  /** Whether the field was removed before the running step, so that it keeps no object alive. */
  public boolean isGone;

  /**
   * Whether an earlier step of this load was the last that could read it, so that it reads as
   * absent.
   */
  public boolean isSpent;

  private @Nullable Type declaredType;

  FieldSlot(TypeShape shape, String name, int index, @Nullable Named meaning) {
    this.shape = shape;
    this.name = name;
    this.index = index;
    this.meaning = meaning;
  }

  public @Nullable Field current() {
    return meaning instanceof Field field ? field : null;
  }

  /** The type that the values had when the step began, or else the one that they are to get. */
  public @Nullable Type type() {
    return convertedTo != null ? convertedTo : stored != null ? stored.type() : declaredType();
  }

  /** The type in the schema of the moment, or else in the file. */
  public @Nullable Type declaredType() {
    if (declaredType == null) {
      ShapeHistory.Declared nearest = shape.history.nearest(this, shape.all.stage, false);
      Field field = nearest != null ? nearest.field() : stored;
      declaredType = field == null ? null : field.type();
    }
    return declaredType;
  }

  /** Whether it is a field of an existing class that, without a value, keeps its constructor's. */
  public boolean isLeftToConstructor() {
    FieldSlot absent = shape.knownSlot(AbsentFields.NAME);
    return meaning instanceof Field field
        && field.defaultValue() == null
        && !field.isSide()
        && NameSyntax.addOnOf(name) == null
        && absent != null
        && absent.current() != null;
  }

  /** Drops what was looked up in the schema of the stage that has just ended. */
  public void forgetStage() {
    declaredType = null;
    sharedDefault = null;
  }

  /** From now on the values may be of any type, so each is checked when it is written. */
  public void touch() {
    step = shape.all.step;
    isChanged = true;
  }

  public boolean isTouched() {
    return step != UNTOUCHED;
  }

  /** As {@link #toString}, but with the class that declares the field in the present schema. */
  public String declaredName() {
    if (shape.meaning instanceof ClassDef type && meaning instanceof Field field) {
      for (ClassDef level : shape.all.schema().lineage(type)) {
        if (level.fields().contains(field)) {
          return level.name() + "." + name;
        }
      }
    }
    return toString();
  }

  @Override
  public String toString() {
    return shape.name + "." + name;
  }
}
