package dev.savegraph.bench;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.CollectionSerializer;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import com.esotericsoftware.kryo.serializers.MapSerializer;
import com.esotericsoftware.kryo.serializers.TaggedFieldSerializer;
import com.esotericsoftware.kryo.unsafe.UnsafeInput;
import com.esotericsoftware.kryo.unsafe.UnsafeOutput;
import com.esotericsoftware.kryo.util.MapReferenceResolver;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.Collection;
import java.util.Map;

/**
 * Kryo at its fastest: registered classes, buffers and tables that it keeps, little tracking, and
 * fields that know their classes and whether they can be null.
 */
final class KryoSerializer implements Serializer {
  private final Kryo kryo;
  private final Output output;
  private final Input input;

  /** A compact one writes numbers of variable length; the other copies memory through Unsafe. */
  KryoSerializer(Class<?> plainClasses, Setup setup) {
    boolean isCompact = setup == Setup.COMPACT;
    output = isCompact ? new Output(1 << 12, -1) : new UnsafeOutput(1 << 12, -1);
    input = isCompact ? new Input() : new UnsafeInput();
    output.setVariableLengthEncoding(isCompact);
    input.setVariableLengthEncoding(isCompact);
    kryo =
        new Kryo(
            new MapReferenceResolver(1 << 29) {
              @Override
              @SuppressWarnings("rawtypes")
              public boolean useReferences(Class type) {
                return Mirror.Identity.class.isAssignableFrom(type);
              }
            });
    kryo.setOptimizedGenerics(false);
    Mirror.Model model = Mirror.inspect(plainClasses);
    for (Class<?> type : model.registered()) {
      if (setup == Setup.SHIPPED && model.classes().contains(type)) {
        kryo.register(type, new TaggedFieldSerializer<>(kryo, type));
      } else {
        kryo.register(type);
      }
    }
    for (Class<?> type : model.classes()) {
      for (var field : ((FieldSerializer<?>) kryo.getSerializer(type)).getFields()) {
        if (!field.getField().getType().isPrimitive()) {
          field.setCanBeNull(model.nullable().contains(field.getField()));
          fixClass(field);
        }
      }
    }
  }

  private void fixClass(FieldSerializer.CachedField field) {
    Class<?> type = field.getField().getType();
    if (Collection.class.isAssignableFrom(type)) {
      var items = new CollectionSerializer<Collection<Object>>();
      items.setElementsCanBeNull(false);
      Class<?> item = argument(field, 0);
      if (Modifier.isFinal(item.getModifiers())) {
        items.setElementClass(item, kryo.getSerializer(item));
      }
      field.setValueClass(type, items);
    } else if (Map.class.isAssignableFrom(type)) {
      var entries = new MapSerializer<Map<Object, Object>>();
      entries.setKeysCanBeNull(false);
      entries.setValuesCanBeNull(false);
      entries.setKeyClass(argument(field, 0), kryo.getSerializer(argument(field, 0)));
      entries.setValueClass(argument(field, 1), kryo.getSerializer(argument(field, 1)));
      field.setValueClass(type, entries);
    } else if (Modifier.isFinal(type.getModifiers())) {
      field.setValueClass(type, kryo.getSerializer(type));
    }
  }

  private static Class<?> argument(FieldSerializer.CachedField field, int index) {
    return (Class<?>)
        ((ParameterizedType) field.getField().getGenericType()).getActualTypeArguments()[index];
  }

  @Override
  public byte[] save(Object root) {
    output.reset();
    kryo.writeClassAndObject(output, root);
    return output.toBytes();
  }

  @Override
  public Object load(byte[] bytes) {
    input.setBuffer(bytes);
    return kryo.readClassAndObject(input);
  }
}
