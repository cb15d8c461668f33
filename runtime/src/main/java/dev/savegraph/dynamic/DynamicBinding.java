package dev.savegraph.dynamic;

import dev.savegraph.binding.Block;
import dev.savegraph.binding.ClassBinding;
import dev.savegraph.binding.EnumBinding;
import dev.savegraph.binding.StructBinding;
import dev.savegraph.binding.TypeBinding;
import dev.savegraph.error.InvalidGraphException;
import dev.savegraph.internal.access.BindingAccess;
import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.codec.ClassModels;
import dev.savegraph.internal.codec.CodecFactory;
import dev.savegraph.internal.codec.FormatCallbacks;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.schema.TypeCopies;
import dev.savegraph.internal.shape.FieldSlot;
import dev.savegraph.internal.shape.Placeholders;
import dev.savegraph.internal.shape.TypeShape;
import dev.savegraph.internal.shape.TypeShapes;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds every type of a schema to the untyped values, for the same passes as generated code. */
final class DynamicBinding extends CodecFactory {
  private final TypeShapes shapes;
  private final List<DynamicObject> created;

  private DynamicBinding(
      Layouts layouts, FormatCallbacks callbacks, TypeShapes shapes, List<DynamicObject> created) {
    super(layouts, callbacks);
    this.shapes = shapes;
    this.created = created;
  }

  /** For a load, which adds its objects to {@code created}. Each type must have a shape. */
  static ClassModels forLoad(Layouts layouts, TypeShapes shapes, List<DynamicObject> created) {
    return new ClassModels(layouts, new Callbacks(shapes, created, List.of()));
  }

  /**
   * For a save. After a migration, {@code unheldTargets} gains the objects that only cross
   * references lead to.
   */
  static ClassModels forSave(
      Layouts layouts, TypeShapes shapes, List<DynamicObject> unheldTargets) {
    return new ClassModels(layouts, new Callbacks(shapes, List.of(), unheldTargets));
  }

  /** The schema with each extern type replaced by what it is stored as, and nothing removed. */
  static Schema asStored(Schema schema) {
    List<Declaration> types = new ArrayList<>();
    for (Declaration type : schema.declarations()) {
      if (type instanceof Composite it) {
        types.add(TypeCopies.withMembers(it, asStored(it), List.of()));
      } else if (type instanceof EnumDef e) {
        types.add(new EnumDef(e.name(), e.number(), e.formerNames(), e.constants(), List.of()));
      } else {
        types.add(type);
      }
    }
    return SchemaAccess.create(
        schema.name(), schema.version(), types, List.of(), schema.steps(), schema.addOns());
  }

  private static List<Field> asStored(Composite type) {
    List<Field> fields = new ArrayList<>();
    for (Field f : type.fields()) {
      fields.add(TypeCopies.withType(f, f.type()));
    }
    return fields;
  }

  @Override
  protected TypeBinding bind(int number) {
    Declaration type = layouts.schema().find(number);
    if (type instanceof ClassDef classDef) {
      return new OfClass(classDef);
    } else if (type instanceof StructDef struct) {
      return new OfStruct(struct);
    } else if (type instanceof EnumDef) {
      TypeShape shape = shapes.shape(type.name(), TypeShape.Kind.ENUM);
      return new EnumBinding(DynamicConstant.class) {
        @Override
        public Object constant(String name, int position) {
          return DynamicConstant.of(shape, name);
        }
      };
    }
    return new TypeBinding(DynamicObject.class);
  }

  private final class OfClass extends ClassBinding {
    private final ClassDef type;
    private @Nullable TypeShape shape;

    OfClass(ClassDef type) {
      super(DynamicObject.class);
      this.type = type;
    }

    @Override
    public Object create() {
      shape = shape != null ? shape : shapes.shape(type.name(), TypeShape.Kind.CLASS);
      DynamicObject object = new DynamicObject(shape, new Object[shape.slots.size()]);
      created.add(object);
      return object;
    }

    @Override
    public void save(Object[] values, Block block) {
      saveFields(type, values, block);
    }

    @Override
    public void load(Object[] values, Block block) {
      loadFields(type, values, block);
    }
  }

  private final class OfStruct extends StructBinding {
    private final StructDef type;

    OfStruct(StructDef type) {
      super(DynamicStruct.class);
      this.type = type;
    }

    @Override
    public void save(Object[] values, Block block) {
      saveFields(type, values, block);
    }

    @Override
    public void load(Object[] values, Block block) {
      TypeShape shape = shapes.shape(type.name(), TypeShape.Kind.STRUCT);
      for (int row = 0; row < block.count(); row++) {
        values[row] = new DynamicStruct(shape, new Object[shape.slots.size()]);
      }
      loadFields(type, values, block);
    }
  }

  /** All values of a block are of exactly one class or struct. */
  private static void loadFields(Composite type, Object[] values, Block block) {
    for (int f = 0; block.count() > 0 && f < type.fields().size(); f++) {
      Field field = type.fields().get(f);
      TypeShape shape = ((DynamicFields) values[0]).shape;
      FieldSlot slot = shape.slot(shape.storedName(type, field));
      Type declared = field.declaredType();
      Object array = BindingAccess.get().arrays(block)[f];
      for (int row = 0; row < block.count(); row++) {
        Object value;
        if (declared instanceof Type.Scalar) {
          value = PrimitiveArrays.get(array, block.firstRow() + row);
        } else {
          Object toFill = type instanceof ClassDef ? emptyCollection(declared) : null;
          if (toFill != null) {
            ((Object[]) array)[row] = toFill;
          }
          value = ((Object[]) array)[row];
        }
        ((DynamicFields) values[row]).store(slot, value);
      }
    }
  }

  /** The collection of a field that is loaded in place; null for any other type. */
  private static @Nullable Object emptyCollection(Type type) {
    if (type instanceof Type.Sequence sequence) {
      return switch (sequence.kind()) {
        case LIST -> new ArrayList<>();
        case QUEUE -> new ArrayDeque<>(0);
        case SET -> new LinkedHashSet<>();
        case ARRAY -> null;
      };
    }
    return type instanceof Type.Mapping ? new LinkedHashMap<>() : null;
  }

  @SuppressWarnings("NullAway") // A block holds nulls, and a scalar that fits is none.
  private void saveFields(Composite type, Object[] values, Block block) {
    for (int row = 0; row < block.count(); row++) {
      // A holder may come from a list or map in an `any`, whose items nothing has checked yet.
      DynamicFields holder = (DynamicFields) values[row];
      holder.requireFields();
      if (holder.shape.all != shapes) {
        throw new InvalidGraphException(ValueText.of(holder) + " belongs to another graph");
      }
    }
    for (int f = 0; block.count() > 0 && f < type.fields().size(); f++) {
      Field field = type.fields().get(f);
      TypeShape shape = ((DynamicFields) values[0]).shape;
      if (shapes.isMigrating && Placeholders.isPlaceholder(field)) {
        continue;
      }
      FieldSlot slot = shape.slot(field.name());
      ValueCoercion coercion =
          slot.isTouched() && slot.current() != null ? new ValueCoercion(slot) : null;
      Object array = BindingAccess.get().arrays(block)[f];
      for (int row = 0; row < block.count(); row++) {
        DynamicFields holder = (DynamicFields) values[row];
        Object value = coercion == null ? holder.read(slot) : coercion.valueOf(holder);
        if (field.declaredType() instanceof Type.Scalar) {
          PrimitiveArrays.set(array, block.firstRow() + row, value);
        } else {
          ((Object[]) array)[row] = value;
        }
      }
    }
  }

  /** Untyped objects have no hooks, and their schemas no extern types. */
  private static final class Callbacks implements FormatCallbacks {
    private final TypeShapes shapes;
    private final List<DynamicObject> created;
    private final List<DynamicObject> unheldTargets;

    Callbacks(TypeShapes shapes, List<DynamicObject> created, List<DynamicObject> unheldTargets) {
      this.unheldTargets = unheldTargets;
      this.shapes = shapes;
      this.created = created;
    }

    @Override
    public CodecFactory newCodecFactory(Layouts layouts) {
      return new DynamicBinding(layouts, this, shapes, created);
    }

    @Override
    public @Nullable String typeNameOf(Object value) {
      if (value instanceof DynamicFields fields) {
        return fields.typeName();
      }
      return value instanceof DynamicConstant constant ? constant.typeName() : null;
    }

    @Override
    public @Nullable Object standInKey(Object value) {
      if (value instanceof DynamicLink link) {
        return link.key();
      }
      return value instanceof OutsideObject outside ? outside.key() : null;
    }

    /** What a migration leaves is not written, and the load that follows seeks every target. */
    @Override
    public boolean[] vouchesFor(Object[] targets, Class<?> scope, Object[] keys) {
      boolean[] answers = new boolean[targets.length];
      for (int i = 0; i < answers.length; i++) {
        answers[i] = vouchesFor(targets[i]);
      }
      return answers;
    }

    private boolean vouchesFor(Object target) {
      if (shapes.isMigrating
          && target instanceof DynamicObject object
          && !(object instanceof OutsideObject)) {
        unheldTargets.add(object);
      }
      return shapes.isMigrating || target instanceof OutsideObject;
    }

    @Override
    public String adviceOnOutsideTargets() {
      return "If the target is to go, delete it. If another save holds it, refer to it by"
          + " graph.outside";
    }

    @Override
    public boolean hasFactory(Class<?> javaClass) {
      return false;
    }

    @Override
    public Class<?> linkClass() {
      return DynamicLink.class;
    }

    @Override
    public boolean hasSaveHook(Class<?> javaClass) {
      return false;
    }

    @Override
    public void beforeSave(Object object) {}
  }
}
