package dev.savegraph.internal.reflect;

import dev.savegraph.internal.codec.WriteContext;
import dev.savegraph.internal.column.CellFault;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.extern.ExternCodec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a save in which two fields of existing classes hold the same mutable value, such as a
 * list or an array. A file has a copy for each field, so a load would separate them.
 */
final class AliasCheck implements WriteContext.Notes {
  /**
   * Rows of one column; null for those that may be shared.
   *
   * @param extern the codec whose adapter may bring back the sharing
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Rows(
      @Nullable Object[] values,
      int[] hashes,
      Column column,
      int firstRow,
      @Nullable ExternCodec extern) {}

  /** Whether the values that are being written lie in a field or type marked {@code @copied}. */
  boolean areCopied;

  private final List<Rows> all = new ArrayList<>();

  private long count;

  /** The check of the save that a codec is writing for. */
  static AliasCheck of(WriteContext context) {
    if (context.notes == null) {
      context.notes = new AliasCheck();
    }
    return (AliasCheck) context.notes;
  }

  /** Takes over an array of at most a block of values. */
  void add(@Nullable Object[] values, Column column, int firstRow, @Nullable ExternCodec extern) {
    if (areCopied) {
      return;
    }
    int[] hashes = new int[values.length];
    for (int i = 0; i < values.length; i++) {
      Object value = values[i];
      hashes[i] = value == null ? 0 : System.identityHashCode(value) * 0x9E3779B9;
    }
    all.add(new Rows(values, hashes, column, firstRow, extern));
    count += values.length;
  }

  /** Sifts the hashes through a small bit set, so that few values need a real table. */
  void check() {
    int bits = Math.min(30, Long.SIZE - Long.numberOfLeadingZeros(32 * count | 64));
    int shift = Integer.SIZE - bits;
    long[] seen = new long[1 << (bits - 6)];
    // Few bits are set here, so this one can be small. It goes by the low end of a hash.
    long[] repeated = new long[Math.max(1, seen.length / 16)];
    int mask = repeated.length - 1;
    for (Rows rows : all) {
      for (int hash : rows.hashes) {
        int bit = hash >>> shift;
        repeated[hash >>> 6 & mask] |= (seen[bit >>> 6] >>> bit & 1) << hash;
        seen[bit >>> 6] |= 1L << bit;
      }
    }
    IdentityHashMap<Object, Rows> suspects = new IdentityHashMap<>();
    Set<ExternCodec> keepingIdentity = new HashSet<>();
    for (Rows rows : all) {
      for (int i = 0; i < rows.hashes.length; i++) {
        int hash = rows.hashes[i];
        Object value = (repeated[hash >>> 6 & mask] & 1L << hash) == 0 ? null : rows.values[i];
        Rows first = value == null ? null : suspects.put(value, rows);
        if (value != null && first != null && !keepingIdentity.contains(rows.extern)) {
          if (rows.extern == null || !rows.extern.keepsIdentity(value)) {
            throw shared(value, rows, i, first);
          }
          keepingIdentity.add(rows.extern);
        }
      }
    }
  }

  private static CellFault shared(Object value, Rows rows, int index, Rows first) {
    int other = 0;
    while (first.values[other] != value) {
      other++;
    }
    return new CellFault(
        rows.column,
        rows.firstRow + index,
        "is the same " + value.getClass().getTypeName() + " as",
        first.column,
        first.firstRow + other,
        ", and a load would make two of it. If that is fine, mark the field `@copied`; if not,"
            + " keep it in an object of a class that both refer to");
  }
}
