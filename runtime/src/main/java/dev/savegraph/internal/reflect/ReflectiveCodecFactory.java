package dev.savegraph.internal.reflect;

import dev.savegraph.binding.FieldsBinding;
import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.binding.TypeBinding;
import dev.savegraph.internal.codec.ClassModel;
import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.codec.CodecFactory;
import dev.savegraph.internal.codec.FieldsCodec;
import dev.savegraph.internal.codec.FormatCallbacks;
import dev.savegraph.internal.codec.KeyTraits;
import dev.savegraph.internal.codec.ObjectAssembler;
import dev.savegraph.internal.codec.ReadContext;
import dev.savegraph.internal.codec.WriteContext;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.extern.ExternAdapter;
import dev.savegraph.internal.extern.ExternCodec;
import dev.savegraph.internal.reflect.bind.CustomSerialization;
import dev.savegraph.internal.reflect.bind.ExistingBindings;
import dev.savegraph.internal.reflect.bind.ExistingClass;
import dev.savegraph.internal.reflect.bind.Externs;
import dev.savegraph.internal.reflect.bind.FormatCheck;
import dev.savegraph.internal.reflect.bind.ReflectedSchema;
import dev.savegraph.internal.reflect.bind.TypeMatcher;
import dev.savegraph.internal.reflect.field.BindingAnnotations;
import dev.savegraph.internal.reflect.field.JavaField;
import dev.savegraph.internal.reflect.field.JavaMembers;
import dev.savegraph.internal.reflect.field.ReflectedBinding;
import dev.savegraph.internal.reflect.field.ReflectedFieldsCodec;
import dev.savegraph.internal.reflect.field.SideFields;
import dev.savegraph.internal.reflect.field.ValueCodec;
import dev.savegraph.internal.reflect.field.ValueType;
import dev.savegraph.internal.reflect.load.FieldsReader;
import dev.savegraph.internal.reflect.load.ReflectiveLoad;
import dev.savegraph.internal.reflect.save.FieldsWriter;
import dev.savegraph.internal.reflect.save.ReflectiveSave;
import dev.savegraph.internal.reflect.serial.SerialMethods;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The codecs of a schema that names existing classes or extern types. It is the only class of this
 * package that a save or a load knows.
 */
public final class ReflectiveCodecFactory extends CodecFactory {
  private final ReflectedSchema types;
  private final Externs externs;
  private final ExistingBindings bindings;

  private ReflectiveCodecFactory(
      SchemaBinding generated,
      Layouts layouts,
      FormatCallbacks callbacks,
      Map<String, Map<Class<?>, ExternAdapter>> adapters) {
    super(layouts, callbacks);
    types = new ReflectedSchema(layouts.schema(), generated, callbacks.linkClass(), null);
    externs = new Externs(types, adapters, callbacks);
    bindings = new ExistingBindings(types, externs, callbacks);
  }

  /** A schema with the side fields that its existing classes need. */
  public static Schema withSideFields(Schema schema, String annotations) {
    return SideFields.addTo(schema, new BindingAnnotations(annotations));
  }

  /**
   * Binds all the types, and throws if any does not fit. It returns the base type so that verifying
   * its caller does not load this class, which a schema of generated classes never needs.
   *
   * @param layouts those of the schema {@link #withSideFields}
   * @param adapters those that the application gave, by the schema or add-on and then by the Java
   *     class of the extern type
   */
  public static CodecFactory create(
      SchemaBinding generated,
      Layouts layouts,
      FormatCallbacks callbacks,
      Map<String, Map<Class<?>, ExternAdapter>> adapters) {
    ReflectiveCodecFactory factory =
        new ReflectiveCodecFactory(generated, layouts, callbacks, adapters);
    FormatCheck.run(factory.types, factory.externs, callbacks);
    return factory;
  }

  @Override
  protected @Nullable ClassDef standIn(Class<?> javaClass) {
    return bindings.standIn(javaClass);
  }

  @Override
  protected TypeBinding bind(int number) {
    return types.bind(number);
  }

  @Override
  public @Nullable ObjectAssembler newBuilder(
      ColumnGraph graph, ClassModel[] models, ReadContext context) {
    return types.hasExistingTypes() || externs.isAnyBuilt()
        ? new ReflectiveLoad(bindings, graph, models, context)
        : null;
  }

  @Override
  public void finishSave(WriteContext context) {
    if (context.notes instanceof ReflectiveSave notes) {
      notes.finish();
    }
  }

  @Override
  public boolean isMadeLate(ClassModel model) {
    ExistingClass type = model.isBox ? null : bindings.existing(model.binding().javaType());
    CustomSerialization custom = type == null ? null : type.serialization(type.javaClass);
    Class<?> outer =
        custom != null && custom.resolves() ? model.binding().javaType().getEnclosingClass() : null;
    // Any other object that is resolved can be in a circle, which then sees it unresolved.
    boolean isReplacement = outer != null && new SerialMethods(outer).replaces();
    return model.isConstructed || isReplacement || (custom != null && custom.replaces());
  }

  @Override
  public boolean isExtern(Object value) {
    for (Type.Extern extern : types.externs()) {
      if (externClass(extern) != Object.class && externClass(extern).isInstance(value)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public @Nullable Object toStored(Type.Extern type, Object value) {
    // An object of the schema is not saved through the adapter.
    return bindings.existing(value.getClass()) != null
        ? null
        : Objects.requireNonNull(externs.adapter(type)).toStored(value);
  }

  @Override
  protected Codec extern(Type.Extern type, Codec stored) {
    return new ExternCodec(
        type,
        types.schema(),
        externClass(type),
        Objects.requireNonNull(externs.adapter(type)),
        stored);
  }

  @Override
  protected Class<?> externClass(Type.Extern type) {
    return types.externClass(type.name());
  }

  @Override
  protected FieldsCodec newFieldsCodec(
      Composite type, @Nullable FieldsBinding binding, Layout.Table layout) {
    return binding instanceof ReflectedBinding
        ? new Fields(type, binding, this, layout)
        : super.newFieldsCodec(type, binding, layout);
  }

  @Override
  protected Codec field(Type type, int position, @Nullable FieldsBinding owner) {
    JavaMembers members = owner instanceof ReflectedBinding reflected ? reflected.members() : null;
    JavaField field =
        members == null ? null : position < members.size() ? members.field(position) : null;
    if (members != null && type == SideFields.DATA_TYPE) {
      field = JavaField.ofOwnData(position, new TypeMatcher(types).field(type, Map.class, false));
    }
    if (field == null || field.valueType.kind == ValueType.Kind.LEAF) {
      return of(type);
    }
    link(field.valueType);
    return new StructField(field, of(type.stored()));
  }

  private void link(ValueType valueType) {
    if (valueType.kind != ValueType.Kind.ANY && !valueType.isContainer()) {
      valueType.link(
          of(valueType.type),
          of(
              valueType.isOptional && !TypeParts.isWeak(valueType.type)
                  ? new Type.Maybe(valueType.type)
                  : valueType.type));
    }
    for (ValueType part : valueType.parts) {
      link(part);
    }
  }

  @Override
  protected KeyTraits keyTraits(Type key) {
    boolean isForeign = false;
    for (Type part : TypeParts.all(types.schema(), key)) {
      isForeign |=
          part instanceof Type.Extern
              || (part instanceof Type.Struct struct && types.isExisting(struct.name()));
    }
    Codec extern =
        key.withoutMaybe() instanceof Type.Extern type ? extern(type, of(type.storedAs())) : null;
    KeyTraits traits = super.keyTraits(key);
    traits.adjust(isForeign, extern);
    return traits;
  }

  /** Joins the fields of an existing type to the code that saves and loads them. */
  private static final class Fields extends ReflectedFieldsCodec {
    private final ExistingBindings bindings;

    Fields(
        Composite type, FieldsBinding binding, ReflectiveCodecFactory codecs, Layout.Table layout) {
      super(type, binding, codecs, layout);
      bindings = codecs.bindings;
    }

    @Override
    public void write(
        @Nullable Object[] values, int count, int expected, TableColumn out, WriteContext context) {
      FieldsWriter.write(bindings, this, values, count, expected, out.children(), context);
    }

    /** Makes structs. The objects of a class are left to the {@link ReflectiveLoad}. */
    @Override
    public void read(
        Column[] columns, int from, int count, @Nullable Object[] values, ReadContext context) {
      FieldsReader.read(this, null, null, columns, from, count, values, context);
    }
  }

  /** Moves a field without notes: that of a struct, or one that a factory asks for. */
  private final class StructField extends ValueCodec {
    StructField(JavaField field, Codec plain) {
      super(field, plain);
    }

    @Override
    public void write(@Nullable Object[] values, int count, Column out, WriteContext context) {
      FieldsWriter.writeValues(
          ReflectiveSave.of(bindings, context), this, values, count, out, null);
    }

    @Override
    public void read(
        Column in, int from, int count, @Nullable Object[] values, ReadContext context) {
      FieldsReader.readWithoutNotes(field, in, from, count, values, context);
    }
  }
}
