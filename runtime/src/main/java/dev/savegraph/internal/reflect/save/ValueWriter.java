package dev.savegraph.internal.reflect.save;

import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.extern.ExternCodec;
import dev.savegraph.internal.note.Note;
import dev.savegraph.internal.reflect.classes.Reflection;
import dev.savegraph.internal.reflect.field.ValueType;
import dev.savegraph.internal.reflect.jdk.CollectionKind;
import dev.savegraph.internal.reflect.jdk.Comparators;
import dev.savegraph.internal.reflect.jdk.Items;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.internal.validate.BoxDepths;
import dev.savegraph.type.Type;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns the value of a field into the plain value that its column holds, and notes all that the
 * plain value does not tell. Where nothing in it changes, the value itself is returned.
 */
final class ValueWriter {
  /**
   * What each further holder of a shared value adds to the allowance: small ones are always copied.
   */
  private static final int FREE_ITEMS = 16;

  private final ReflectiveSave save;
  private final ContainerWriter containers;
  private int depth;

  ValueWriter(ReflectiveSave save) {
    this.save = save;
    containers = new ContainerWriter(save, this);
  }

  @Nullable Object lower(
      ValueType valueType,
      @Nullable Object value,
      ValueNode.Site site,
      @Nullable ValueNode parent,
      int position,
      @Nullable Object key) {
    if (value == null || isPlain(valueType, value)) {
      return value;
    }
    ValueNode node = new ValueNode(site, parent, position, value);
    node.key = key;
    if (++depth > Note.MAX_DEPTH / 2) {
      throw BoxDepths.tooDeep(site.column, site.row);
    }
    try {
      Object plain = lower(valueType, node);
      node.size = Items.size(plain);
      return plain;
    } catch (IllegalArgumentException e) {
      throw node.fault("cannot be saved: " + e.getMessage(), e);
    } finally {
      depth--;
    }
  }

  private boolean isPlain(ValueType valueType, Object value) {
    return switch (valueType.kind) {
      case LEAF -> true;
      case CODE -> save.context.bindings.modelOf(value) != null;
      case ANY -> Items.isScalar(value) || isOfSchema(value);
      case STRUCT, ARRAY, COLLECTION, MAP, EXTERN ->
          valueType.isInsideAdapter && valueType.parts.isEmpty();
    };
  }

  /** Whether an {@code any} holds this as it is: an object, an enum or an immutable struct. */
  private boolean isOfSchema(Object value) {
    ClassModel model = isJdkContainer(value) ? null : save.context.bindings.modelOf(value);
    if (model == null || !model.isBox) {
      return model != null;
    }
    return model.type.number() >= SchemaLimits.FIRST_NUMBER
        && !save.types.isMutableStruct(value.getClass());
  }

  /** Whether a value is an immutable struct, of which a load gives each holder its own. */
  boolean isCopiedStruct(Object value) {
    return !(value instanceof Enum) && isOfSchema(value) && !isObject(value);
  }

  private static boolean isJdkContainer(Object value) {
    return value.getClass().isArray()
        || (Items.isContainer(value) && Reflection.isFromJdk(value.getClass()));
  }

  /** Whether a value is an object of one of the schema's classes. */
  boolean isObject(Object value) {
    ClassModel model =
        Reflection.isFromJdk(value.getClass()) ? null : save.context.bindings.modelOf(value);
    return model != null && !model.isBox;
  }

  private @Nullable Object lower(ValueType valueType, ValueNode node) {
    Object value = node.value;
    boolean isSelf = node.parent == null && node.site.field.isSuper();
    if (valueType.kind == ValueType.Kind.ANY) {
      return lowerAny(valueType, node);
    } else if (valueType.kind == ValueType.Kind.CODE) {
      return lowerCode(valueType, node);
    } else if (!isSelf
        && !valueType.isInsideAdapter
        && node.site.notes != null
        && isObject(value)) {
      return lowerObject(valueType, node);
    } else if (valueType.kind == ValueType.Kind.EXTERN) {
      return lowerExtern(valueType, node, null);
    } else if (valueType.kind == ValueType.Kind.STRUCT) {
      enter(valueType, node);
      return value;
    }
    return lowerContainer(valueType, node);
  }

  private @Nullable Object lowerAny(ValueType valueType, ValueNode node) {
    Object value = node.value;
    ValueType extern = save.bindings.externs.valueTypeOf(value);
    if (extern != null) {
      return lowerExtern(extern, node, extern.type.toString());
    } else if (value.getClass().isArray() || Items.isContainer(value)) {
      return lowerContainer(valueType, node);
    } else if (save.types.isMutableStruct(value.getClass())) {
      enter(valueType, node);
      return value;
    }
    return lowerCode(valueType, node);
  }

  private Object lowerContainer(ValueType valueType, ValueNode node) {
    if (!containers.hasIdentity(valueType, node) || !enter(valueType, node)) {
      node.isOpen = true;
      Object plain = containers.lower(valueType, node);
      node.isOpen = false;
      return plain;
    }
    return Objects.requireNonNull(empty(valueType));
  }

  /** Notes the identity of a value, and tells whether its cell is to stay empty. */
  private boolean enter(ValueType valueType, ValueNode node) {
    if (node.site.field.isCopied || valueType.isCopied || valueType.isInsideAdapter) {
      return false;
    }
    ValueNode first = save.seen.add(node);
    String name = node.site.notes == null ? null : save.statics.nameOfValue(node);
    if (name != null) {
      node.outer = new Note(Note.STATIC, name);
      save.mark(node);
    }
    if (first == null) {
      save.allowance += Items.size(node.value);
      return false;
    }
    save.share(node, first);
    ValueNode copy = first.copyIn(node.site.column);
    if (copy == null) {
      first.copies = first.copies == null ? new ArrayList<>() : first.copies;
      first.copies.add(node);
      return false;
    } else if (copy.isOpen && !isMadeFirst(node.value)) {
      throw node.fault(
          "holds itself, so a load could not make it; hold a modifiable collection there");
    }
    save.allowance += node.parent == null ? FREE_ITEMS : 0;
    if (!copy.isOpen && (copy.size < save.allowance || copy.size == 0)) {
      save.allowance -= copy.size + 1;
      return false;
    }
    // The items must stay in the save if all else that leads to their holder is removed.
    if (copy.site.owner != node.site.owner) {
      hold(node, Objects.requireNonNull(copy.site.owner));
    }
    node.isOmitted = true;
    return true;
  }

  /** Whether a load makes a value before its items, which may then lead back to it. */
  private static boolean isMadeFirst(Object value) {
    return value instanceof Object[] || CollectionKind.of(value) != null;
  }

  /** The emptiest value that a type can store; null if it has none. */
  private static @Nullable Object empty(ValueType valueType) {
    return switch (valueType.kind) {
      case MAP -> new LinkedHashMap<>();
      case ANY, COLLECTION -> new ArrayList<>();
      case ARRAY -> Array.newInstance(valueType.javaClass.getComponentType(), 0);
      case EXTERN -> empty(valueType.part(0));
      case LEAF, CODE, STRUCT -> valueType.type == Type.Builtin.STRING ? "" : null;
    };
  }

  /** {@code name} tells an {@code any} which extern it holds. */
  private @Nullable Object lowerExtern(ValueType valueType, ValueNode node, @Nullable String name) {
    ExternCodec extern = valueType.extern().inField(node.site.field.field, node.site.owner);
    if (extern.hasIdentity() && enter(valueType, node)) {
      return empty(valueType);
    }
    Object stored = node.first.stored;
    try {
      stored =
          stored != null
              ? stored
              : extern.toStored(node.value, node.site.column, node.site.row, save.context);
    } catch (CellFault fault) {
      throw node.fault(String.valueOf(fault.getMessage()), fault.getCause());
    }
    node.stored = stored;
    String variant = extern.adapter.variantOf(node.value);
    node.form = new Note(Note.EXTERN, name == null ? "" : name, variant == null ? "" : variant);
    if (name != null || (variant != null && node.site.notes != null)) {
      save.mark(node);
    }
    node.isOpen = true;
    Object plain = lower(valueType.part(0), stored, node.site, node, ValueNode.INNER, null);
    node.isOpen = false;
    return plain;
  }

  /**
   * An object of the schema where a collection or an extern is declared, such as a subclass of it.
   */
  private @Nullable Object lowerObject(ValueType valueType, ValueNode node) {
    Object value = node.value;
    Note note = new Note(Note.OBJECT, hold(node, value));
    save.allowance += FREE_ITEMS;
    boolean isShown =
        valueType.hasOnlyLeaves() && Items.isContainer(value) && Items.size(value) < save.allowance;
    for (ValueType part : valueType.parts) {
      isShown &= !(part.type instanceof Type.Struct) && !TypeParts.isWeak(part.type);
    }
    if (isShown) {
      save.allowance -= Items.size(value);
      save.note(node, note);
      return ContainerWriter.standIn(Items.parts(value), value instanceof Map, true);
    }
    save.note(node, note.around(new Note(Note.OMITTED)));
    Object empty = empty(valueType);
    if (empty == null && !valueType.isOptional) {
      throw node.fault(
          "is a " + value.getClass().getName() + ", for which the field's type needs a `?`");
    }
    return empty;
  }

  /** A lambda, or any other value that the schema has no class for. Its cell holds null. */
  private @Nullable Object lowerCode(ValueType valueType, ValueNode node) {
    Note note = code(node.value, node, false);
    if (!valueType.isOptional && note.is(Note.OWN)) {
      save.claims.remove(save.claims.size() - 1);
      return node.value; // Its codec refuses it, as it does in any other class.
    } else if (!valueType.isOptional) {
      throw node.fault(
          "is a constant without a class in the schema, for which its type needs a `?`");
    }
    save.note(node, note);
    return null;
  }

  /** How a load finds a lambda or a comparator again. */
  Note code(Object value, ValueNode node, boolean isComparator) {
    Note standard = Comparators.noteOf(value);
    if (standard != null) {
      return standard;
    } else if (isObject(value) && node.site.notes != null) {
      return new Note(Note.OBJECT, hold(node, value));
    }
    String name = save.statics.nameOf(value);
    if (name != null) {
      return new Note(Note.CONSTANT, name);
    }
    Object reversed = Comparators.reversedIn(value);
    if (reversed != null
        && (Comparators.noteOf(reversed) != null
            || isObject(reversed)
            || save.statics.nameOf(reversed) != null)) {
      return new Note(Comparators.REVERSED, code(reversed, node, isComparator));
    }
    save.claims.add(new ConstructorCheck.Claim(node, value, isComparator));
    return new Note(Note.OWN);
  }

  private static int hold(ValueNode node, Object object) {
    return Objects.requireNonNull(node.site.block).hold(node.site.index, object);
  }
}
