package dev.savegraph.internal.reflect;

import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.load.Loader;
import dev.savegraph.internal.save.Capture;
import dev.savegraph.internal.column.Column;
import org.jspecify.annotations.Nullable;

/** A field or type marked {@code @copied}: what it holds may be held elsewhere too. */
final class CopiedCodec extends Codec {
  final Codec value;

  CopiedCodec(Codec value) {
    this.value = value;
  }

  @Override
  void write(@Nullable Object[] values, int count, Column out, Capture capture) {
    AliasCheck holders = capture.holders();
    boolean before = holders.areCopied;
    holders.areCopied = true;
    value.write(values, count, out, capture);
    holders.areCopied = before;
  }

  @Override
  void read(Column in, int from, int count, @Nullable Object[] values, Loader loader) {
    value.read(in, from, count, values, loader);
  }

  @Override
  Object storedKey(Object key) {
    return value.storedKey(key);
  }
}
