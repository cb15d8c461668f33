package dev.savegraph.internal.codec;

import dev.savegraph.binding.Attachments;
import dev.savegraph.binding.Block;
import dev.savegraph.binding.ClassBinding;
import dev.savegraph.binding.ExtensionBinding;
import dev.savegraph.binding.FieldsBinding;
import dev.savegraph.internal.access.BindingAccess;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a class to which add-ons have added some. It hands the class's own columns to the
 * codec that the class has without add-ons, and those of each add-on to a codec for its
 * attachments.
 */
final class ExtendedFieldsCodec extends FieldsCodec {
  /** The fields of the class itself, and then those of each add-on. */
  private final List<Part> parts = new ArrayList<>();

  /** For each field, its part and its position there. */
  private final Part[] partOf;

  private final int[] positionOf;

  /** The fields that one schema gives the class. */
  private static final class Part {
    final FieldsCodec codec;
    final List<Integer> fields;

    /** Null for the class's own fields. */
    final @Nullable ClassBinding extension;

    Part(FieldsCodec codec, List<Integer> fields, @Nullable ClassBinding extension) {
      this.codec = codec;
      this.fields = fields;
      this.extension = extension;
    }

    <T> T[] select(T[] all) {
      T[] some = Arrays.copyOf(all, fields.size());
      for (int i = 0; i < some.length; i++) {
        some[i] = all[fields.get(i)];
      }
      return some;
    }

    /**
     * The objects that have these fields for some hosts.
     *
     * @param attaches whether a host without an attachment gets one; if not, it reads as a new one
     */
    @SuppressWarnings("NullAway") // The first count hosts are not null.
    Object[] objectsFor(@Nullable Object[] hosts, int count, boolean attaches) {
      if (extension == null) {
        return hosts;
      }
      Attachments attachments = ((ExtensionBinding) extension).attachments();
      Object[] objects = new Object[count];
      for (int i = 0; i < count; i++) {
        objects[i] = attachments.find(hosts[i]);
        if (objects[i] == null) {
          objects[i] =
              attaches ? attachments.attach(hosts[i], extension.create()) : extension.create();
        }
      }
      return objects;
    }
  }

  private ExtendedFieldsCodec(ClassDef type, CodecFactory factory, FormatCallbacks callbacks) {
    super(type, factory, factory.layouts.of(type));
    Map<@Nullable String, List<Integer>> byAddOn = new LinkedHashMap<>();
    byAddOn.put(null, new ArrayList<>());
    for (int i = 0; i < type.fields().size(); i++) {
      String addOn = NameSyntax.addOnOf(type.fields().get(i).name());
      byAddOn.putIfAbsent(addOn, new ArrayList<>());
      Objects.requireNonNull(byAddOn.get(addOn)).add(i);
    }
    partOf = new Part[type.fields().size()];
    positionOf = new int[partOf.length];
    for (Map.Entry<@Nullable String, List<Integer>> entry : byAddOn.entrySet()) {
      String addOn = entry.getKey();
      addPart(
          type, entry.getValue(), addOn == null ? null : callbacks.extension(addOn, type), factory);
    }
  }

  /** It returns the base type, so that verifying its caller does not load this class. */
  static FieldsCodec of(ClassDef type, CodecFactory factory, FormatCallbacks callbacks) {
    return new ExtendedFieldsCodec(type, factory, callbacks);
  }

  private void addPart(
      ClassDef type,
      List<Integer> positions,
      @Nullable ClassBinding extension,
      CodecFactory factory) {
    List<Field> fields = new ArrayList<>();
    List<Layout.Child> children = new ArrayList<>();
    for (int position : positions) {
      fields.add(type.fields().get(position));
      children.add(layout.children().get(position));
    }
    FieldsBinding binding =
        extension != null ? extension : (FieldsBinding) factory.bind(type.number());
    FieldsCodec codec =
        factory.newFieldsCodec(
            type.withFields(fields), binding, new Layout.Table(layout.type(), children));
    codec.requireCodecs();
    Part part = new Part(codec, positions, extension);
    parts.add(part);
    for (int i = 0; i < positions.size(); i++) {
      partOf[positions.get(i)] = part;
      positionOf[positions.get(i)] = i;
    }
  }

  @Override
  public boolean isLoadedInPlace(int field) {
    return partOf[field].codec.isLoadedInPlace(positionOf[field]);
  }

  @Override
  public @Nullable Codec codec(int field) {
    return partOf[field].codec.codec(positionOf[field]);
  }

  @Override
  public boolean constructs() {
    return parts.get(0).codec.constructs();
  }

  @Override
  public void write(
      @Nullable Object[] values, int count, int expected, TableColumn out, WriteContext context) {
    for (Part part : parts) {
      TableColumn some = new TableColumn(part.codec.layout, part.select(out.children()));
      part.codec.write(
          part.objectsFor(values, count, /* attaches= */ false), count, expected, some, context);
    }
  }

  @Override
  public void read(
      Column[] columns, int from, int count, @Nullable Object[] values, ReadContext context) {
    withoutAddOns().read(withoutAddOns(columns), from, count, values, context);
    readAddOns(columns, from, count, values, context);
  }

  /** A host that is live keeps its attachments, which take the stored values as it does itself. */
  @Override
  public void readAddOns(
      Column[] columns, int from, int count, @Nullable Object[] values, ReadContext context) {
    for (Part part : parts.subList(1, parts.size())) {
      part.codec.read(
          part.select(columns),
          from,
          count,
          part.objectsFor(values, count, /* attaches= */ true),
          context);
    }
  }

  @Override
  public @Nullable Object[] filledInPlace(int field, @Nullable Object[] values) {
    return partOf[field].codec.filledInPlace(positionOf[field], values);
  }

  @Override
  public FieldsCodec withoutAddOns() {
    return parts.get(0).codec;
  }

  @Override
  public Column[] withoutAddOns(Column[] columns) {
    return parts.get(0).select(columns);
  }

  @Override
  public Object[] copy(Object[] values) {
    Object[] arrays = new Object[partOf.length];
    for (Part part : parts) {
      Object[] some = part.codec.copy(part.objectsFor(values, values.length, /* attaches= */ true));
      for (int i = 0; i < some.length; i++) {
        arrays[part.fields.get(i)] = some[i];
      }
    }
    return arrays;
  }

  @Override
  public void restore(Object[] objects, Block copy) {
    BindingAccess access = BindingAccess.get();
    for (Part part : parts) {
      Block some = access.newBlock(part.select(access.arrays(copy)), 0, objects.length);
      part.codec.restore(part.objectsFor(objects, objects.length, /* attaches= */ true), some);
    }
  }

  @Override
  public @Nullable Object key(Object[] arrays, int field, int row) {
    // The class's own fields come first, so the key has the same position in both.
    return parts.get(0).codec.key(arrays, field, row);
  }

  @Override
  public @Nullable Object[] keys(Object[] objects, int field) {
    return parts.get(0).codec.keys(objects, field);
  }
}
