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
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.extern.ExternAdapter;
import dev.savegraph.internal.extern.ExternCodec;
import dev.savegraph.internal.reflect.serial.SerialMethods;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The codecs of a schema that names existing classes or extern types. It is the only class of this
 * package that a save or a load knows.
 */
public final class ReflectiveCodecFactory extends CodecFactory {
  final ReflectedSchema types;
  final Externs externs;
  private final FormatCallbacks callbacks;
  private final Map<Class<?>, Optional<ExistingClass>> existing = new ConcurrentHashMap<>();

  private ReflectiveCodecFactory(
      SchemaBinding generated,
      Layouts layouts,
      FormatCallbacks callbacks,
      Map<String, Map<Class<?>, ExternAdapter>> adapters) {
    super(layouts, callbacks);
    this.callbacks = callbacks;
    types = new ReflectedSchema(layouts.schema(), generated, callbacks.linkClass(), null);
    externs = new Externs(types, adapters, callbacks);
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

  /** The existing class that saves the objects of a Java class; null if there is none. */
  @Nullable ExistingClass existing(Class<?> javaClass) {
    Optional<ExistingClass> known = existing.get(javaClass);
    if (known == null) {
      ClassDef type = types.classBoundTo(javaClass);
      ClassDef standIn = type == null ? standIn(javaClass) : null;
      ExistingClass made =
          type == null
              ? null
              : new ExistingClass(types, type, (ReflectedClass) bind(type.number()), callbacks);
      existing.putIfAbsent(
          javaClass,
          Optional.ofNullable(
              standIn == null ? made : existing(bind(standIn.number()).javaType())));
      known = existing.get(javaClass);
    }
    return known.orElse(null);
  }

  /** The lowest existing class of a lineage that has one. */
  ExistingClass existing(ClassModel model) {
    Composite last = Objects.requireNonNull(ReflectedFieldsCodec.lastExisting(model)).type;
    return Objects.requireNonNull(existing(bind(last.number()).javaType()));
  }

  /** A subclass that replaces itself when it is saved needs no class of its own in the schema. */
  @Override
  protected @Nullable ClassDef standIn(Class<?> javaClass) {
    for (Class<?> base = javaClass.getSuperclass(); base != null; base = base.getSuperclass()) {
      ClassDef type = types.classBoundTo(base);
      if (type != null) {
        boolean replaces =
            !type.isAbstract()
                && types.nearestWith(type, "serialized") != null
                && new SerialMethods(javaClass).replaces();
        return replaces ? type : null;
      }
    }
    return null;
  }

  @Override
  protected TypeBinding bind(int number) {
    return types.bind(number);
  }

  @Override
  public @Nullable ObjectAssembler newBuilder(
      ColumnGraph graph, ClassModel[] models, ReadContext context) {
    return types.hasExistingTypes() || externs.isAnyBuilt()
        ? new ReflectiveLoad(this, graph, models, context)
        : null;
  }

  @Override
  public void finishSave(WriteContext context) {
    if (context.notes instanceof SaveNotes notes) {
      notes.finish();
    }
  }

  @Override
  public boolean isMadeLate(ClassModel model) {
    ExistingClass type = model.isBox ? null : existing(model.binding().javaType());
    OwnForm form = type == null ? null : type.ownForm(type.javaClass);
    Class<?> outer =
        form != null && form.resolves() ? model.binding().javaType().getEnclosingClass() : null;
    // Any other object that is resolved can be in a circle, which then sees it unresolved.
    boolean isReplacement = outer != null && new SerialMethods(outer).replaces();
    return model.isConstructed || isReplacement || (form != null && form.replaces());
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
    return existing(value.getClass()) != null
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
        ? new ReflectedFieldsCodec(type, binding, this, layout)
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
    if (field == null || field.place.kind == Place.Kind.LEAF) {
      return of(type);
    }
    link(field.place);
    return new ValueCodec(this, field, of(type.stored()));
  }

  private void link(Place place) {
    if (place.kind != Place.Kind.ANY && !place.isContainer()) {
      place.link(
          of(place.type),
          of(
              place.isOptional && !TypeParts.isWeak(place.type)
                  ? new Type.Maybe(place.type)
                  : place.type));
    }
    for (Place part : place.parts) {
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
}
