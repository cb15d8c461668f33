package dev.savegraph.internal.codec;

import dev.savegraph.binding.EnumBinding;
import dev.savegraph.binding.FieldsBinding;
import dev.savegraph.binding.TypeBinding;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Type;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes the codec for each type of a schema. A subclass says where the bindings come from, and may
 * add codecs and checks of its own. Its monitor guards the making of codecs.
 */
public abstract class CodecFactory {
  protected final Layouts layouts;
  private final FormatCallbacks callbacks;

  private final Map<String, FieldsCodec> composites = new HashMap<>();
  private final Map<String, EnumCodec> enums = new HashMap<>();

  protected CodecFactory(Layouts layouts, FormatCallbacks callbacks) {
    this.layouts = layouts;
    this.callbacks = callbacks;
  }

  /** The binding of the declaration with this number. */
  protected abstract TypeBinding bind(int number);

  /** Whether only generated code fills the objects, so that a second thread may do it. */
  public boolean runsOnlyGeneratedCode() {
    return false;
  }

  /** What makes and fills the objects of a load, if more than their codecs is needed. */
  public @Nullable ObjectAssembler newBuilder(
      ColumnGraph graph, ClassModel[] models, ReadContext context) {
    return null;
  }

  /** Whether a load can make the objects of a class only after those that they refer to. */
  public boolean isMadeLate(ClassModel model) {
    return model.isConstructed;
  }

  /** The class that saves the objects of a Java class which the schema does not name. */
  protected @Nullable ClassDef standIn(Class<?> javaClass) {
    return null;
  }

  /** Runs when a save has read all its objects, and throws if it would not load faithfully. */
  public void finishSave(WriteContext context) {}

  /** Whether a value belongs to an extern type that a field of the schema uses. */
  public boolean isExtern(Object value) {
    return false;
  }

  /** What the adapter of an extern type stores for a value. */
  public @Nullable Object toStored(Type.Extern type, Object value) {
    throw noExterns(type);
  }

  /** The codec of an extern type, given the codec of what it is stored as. */
  protected Codec extern(Type.Extern type, Codec stored) {
    throw noExterns(type);
  }

  protected Class<?> externClass(Type.Extern type) {
    throw noExterns(type);
  }

  private static IllegalStateException noExterns(Type.Extern type) {
    return new IllegalStateException("this binding has no extern " + type.name());
  }

  /** {@code binding} is null for a box. */
  protected FieldsCodec newFieldsCodec(
      Composite type, @Nullable FieldsBinding binding, Layout.Table layout) {
    return new FieldsCodec(type, binding, this, layout);
  }

  /** The codec of a field that is no scalar, or of the value of a box. */
  protected Codec field(Type type, int position, @Nullable FieldsBinding owner) {
    return of(type);
  }

  /** What a set or map must know of the type of its keys. */
  protected KeyTraits keyTraits(Type key) {
    return new KeyTraits(layouts.of(key.stored()));
  }

  final synchronized FieldsCodec fields(Composite type) {
    FieldsCodec codec = composites.get(type.name());
    if (codec == null) {
      boolean isBox = type instanceof ClassDef def && Boxes.isBox(def);
      codec =
          isExtended(type)
              ? ExtendedFieldsCodec.of((ClassDef) type, this, callbacks)
              : newFieldsCodec(
                  type, isBox ? null : (FieldsBinding) bind(type.number()), layouts.of(type));
      composites.put(type.name(), codec);
    }
    return codec;
  }

  private boolean isExtended(Composite type) {
    for (int i = 0; !layouts.schema().addOns().isEmpty() && i < type.fields().size(); i++) {
      String addOn = NameSyntax.addOnOf(type.fields().get(i).name());
      if (addOn != null) {
        return callbacks.extension(addOn, (ClassDef) type) != null;
      }
    }
    return false;
  }

  protected final Codec of(Type type) {
    return new CodecBuilder(this, callbacks).of(type, type.isNullable());
  }

  final EnumCodec enumeration(EnumDef type) {
    EnumCodec codec = enums.get(type.name());
    if (codec == null) {
      codec = new EnumCodec(type, (EnumBinding) bind(type.number()));
      enums.put(type.name(), codec);
    }
    return codec;
  }
}
