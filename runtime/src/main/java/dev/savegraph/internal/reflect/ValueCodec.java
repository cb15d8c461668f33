package dev.savegraph.internal.reflect;

import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.codec.ReadContext;
import dev.savegraph.internal.codec.WriteContext;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.reflect.jdk.CollectionForm;
import dev.savegraph.internal.reflect.jdk.CollectionKind;
import org.jspecify.annotations.Nullable;

/** A field of an existing type that may hold more than its plain value tells. */
final class ValueCodec extends Codec {
  final JavaField field;
  private final ReflectiveCodecFactory codecs;

  /** The codec of the type that is stored. */
  private final Codec plain;

  ValueCodec(ReflectiveCodecFactory codecs, JavaField field, Codec plain) {
    this.codecs = codecs;
    this.field = field;
    this.plain = plain;
  }

  /** Writes the field of structs, which can keep no notes. */
  @Override
  public void write(@Nullable Object[] values, int count, Column out, WriteContext context) {
    write(values, count, out, null, null, context);
  }

  /** Replaces the values with their plain forms. {@code notes} has its rows for them already. */
  void write(
      @Nullable Object[] values,
      int count,
      Column out,
      @Nullable VectorColumn notes,
      @Nullable Object @Nullable [] owners,
      WriteContext context) {
    SaveNotes save = SaveNotes.of(codecs, context);
    SavedBlock block = owners == null ? null : save.block;
    for (int i = 0, first = out.rows(); i < count; i++) {
      if (values[i] != null) {
        ValueNode.Site site = new ValueNode.Site(out, first + i, field);
        if (block != null && owners != null) {
          site.notes = notes;
          site.owner = owners[i];
          site.ownerClass = block.type;
          site.block = block;
          site.index = i;
          site.isConstant = block.isNamed(i);
        }
        values[i] = save.writer.lower(field.place, values[i], site, null, 0, null);
      }
    }
    plain.write(values, count, out, context);
  }

  /** Reads the field of structs, and what a factory asks for. */
  @Override
  public void read(Column in, int from, int count, @Nullable Object[] values, ReadContext context) {
    ValueReader reader = ReflectiveLoad.of(context).reader;
    for (int i = 0; i < count; i++) {
      values[i] = reader.read(new LoadSite(field, in, from + i));
    }
  }

  /**
   * Reads a block of objects' fields at once, if none needs more than its plain value, and tells
   * whether it did.
   */
  boolean readPlain(
      LoadedClass.Level owners,
      int from,
      int count,
      @Nullable Object[] values,
      ReadContext context) {
    Place place = field.place;
    CollectionRule rule = place.rule;
    boolean isPlain =
        place.isPrimitiveArray()
            || (rule != null
                && rule.makesPlain()
                && place.hasOnlyLeaves()
                && !field.isUnmodifiable);
    if (!isPlain || !owners.isUsual(field, from, count)) {
      return false;
    }
    // These two kinds are taken over from a constructor, even where its collection is replaced.
    Object made = rule == null ? null : owners.site(field.position, from).current();
    CollectionKind kind = made == null ? null : CollectionKind.of(made);
    if (made != null
        && (kind == CollectionKind.LINKED_LIST
            || (kind == CollectionKind.LINKED_HASH_MAP
                && !CollectionForm.of(
                        made, CollectionKind.LINKED_HASH_MAP, ReflectiveLoad.of(context).probe)
                    .isUsual()))) {
      return false;
    }
    plain.read(owners.columns[field.position], from, count, values, context);
    return true;
  }

  @Override
  public Object storedKey(Object value) {
    return field.place.kind == Place.Kind.EXTERN ? field.place.codec().storedKey(value) : value;
  }
}
