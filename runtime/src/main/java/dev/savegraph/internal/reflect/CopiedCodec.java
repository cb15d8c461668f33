package dev.savegraph.internal.reflect;

import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.codec.ReadContext;
import dev.savegraph.internal.codec.WriteContext;
import dev.savegraph.internal.column.Column;
import org.jspecify.annotations.Nullable;

/** A field or type marked {@code @copied}: what it holds may be held elsewhere too. */
final class CopiedCodec extends Codec {
  final Codec value;

  CopiedCodec(Codec value) {
    this.value = value;
  }

  @Override
  public void write(@Nullable Object[] values, int count, Column out, WriteContext context) {
    AliasCheck aliases = AliasCheck.of(context);
    boolean before = aliases.areCopied;
    aliases.areCopied = true;
    value.write(values, count, out, context);
    aliases.areCopied = before;
  }

  @Override
  public void read(Column in, int from, int count, @Nullable Object[] values, ReadContext context) {
    value.read(in, from, count, values, context);
  }

  @Override
  public Object storedKey(Object key) {
    return value.storedKey(key);
  }
}
