package dev.savegraph.internal.reflect;

import dev.savegraph.binding.FieldsBinding;
import dev.savegraph.binding.SchemaBinding;
import dev.savegraph.binding.TypeBinding;
import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.codec.CodecFactory;
import dev.savegraph.internal.codec.FieldsCodec;
import dev.savegraph.internal.codec.FormatCallbacks;
import dev.savegraph.internal.codec.KeyTraits;
import dev.savegraph.internal.codec.WriteContext;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.extern.ExternAdapter;
import dev.savegraph.internal.extern.ExternCodec;
import dev.savegraph.internal.extern.StandardAdapter;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Type;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The codecs of a schema that names existing classes or extern types. It is the only class of this
 * package that a save or a load knows.
 */
public final class ReflectiveCodecFactory extends CodecFactory {
  private final ReflectedSchema bound;
  private final Map<String, Map<Class<?>, ExternAdapter>> adapters;

  private ReflectiveCodecFactory(
      SchemaBinding generated,
      Layouts layouts,
      FormatCallbacks callbacks,
      Map<String, Map<Class<?>, ExternAdapter>> adapters) {
    super(layouts, callbacks);
    this.adapters = adapters;
    bound = new ReflectedSchema(generated.schema(), generated, callbacks.linkClass(), null);
  }

  /**
   * Binds all the types, and throws if any does not fit. It returns the base type so that verifying
   * its caller does not load this class, which a schema of generated classes never needs.
   *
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
    FormatCheck.run(factory.bound, factory, callbacks);
    return factory;
  }

  /** The application's adapter for an extern type, or else the standard one, if there is either. */
  @Nullable ExternAdapter adapter(Type.Extern type) {
    String addOn = NameSyntax.addOnOf(type.name());
    String owner = addOn != null ? addOn : layouts.schema().name();
    ExternAdapter given = adapters.getOrDefault(owner, Map.of()).get(externClass(type));
    return given != null ? given : StandardAdapter.find(externClass(type), type.storedAs());
  }

  @Override
  protected TypeBinding bind(int number) {
    return bound.bind(number);
  }

  @Override
  public boolean hasRecords() {
    return bound.hasRecords();
  }

  @Override
  public void checkSave(WriteContext context, Collection<?> roots) {
    if (context.notes instanceof AliasCheck aliases) {
      aliases.check();
    }
    ConstantCheck.run(bound.constants(), context, roots);
  }

  @Override
  public boolean isExtern(Object value) {
    for (Type.Extern extern : bound.externs()) {
      if (externClass(extern).isInstance(value)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public @Nullable Object toStored(Type.Extern type, Object value) {
    return Objects.requireNonNull(adapter(type)).toStored(value);
  }

  @Override
  protected Codec extern(Type.Extern type, Codec stored) {
    ExternAdapter adapter = Objects.requireNonNull(adapter(type));
    return new ExternCodec(type, bound.schema(), externClass(type), adapter, stored);
  }

  @Override
  protected Class<?> externClass(Type.Extern type) {
    return bound.externClass(type.name());
  }

  @Override
  protected FieldsCodec newFieldsCodec(
      Composite type, @Nullable FieldsBinding binding, Layout.Table layout) {
    return binding instanceof ReflectedBinding
        ? new ReflectedFieldsCodec(type, binding, this, layout, bound)
        : super.newFieldsCodec(type, binding, layout);
  }

  @Override
  protected Codec field(Type type, int position, @Nullable FieldsBinding owner) {
    if (!(owner instanceof ReflectedBinding reflected)) {
      return of(type);
    }
    JavaField field = reflected.members().field(position);
    Codec codec = of(type, new ExistingFieldCustomizer(field.slot(), bound));
    return field.isCopied() ? new CopiedCodec(codec) : codec;
  }

  @Override
  protected KeyTraits keyTraits(Type key, boolean keepsCollectionClass) {
    boolean isForeign = false;
    for (Type part : TypeParts.all(bound.schema(), key)) {
      isForeign |=
          part instanceof Type.Extern
              || (part instanceof Type.Struct struct && bound.isExisting(struct.name()));
    }
    Codec extern =
        key.withoutMaybe() instanceof Type.Extern type ? extern(type, of(type.storedAs())) : null;
    KeyTraits traits = super.keyTraits(key, keepsCollectionClass);
    traits.adjust(isForeign, extern, keepsCollectionClass);
    return traits;
  }
}
