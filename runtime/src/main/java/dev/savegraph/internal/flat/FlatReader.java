package dev.savegraph.internal.flat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.savegraph.error.DamagedSaveException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;

/**
 * Reads a FlatBuffer and checks every position, which the stock Java classes do not. A position is
 * an index into the array; 0 stands for an absent field.
 */
public final class FlatReader {
  private final byte[] bytes;
  private final int start;
  private final int end;
  private long unclaimed;
  private long overrun;

  // The table that was asked last for a field, with its checked vtable.
  private int lastTable = -1;
  private int lastVtable;
  private int lastSize;

  /** Reads the buffer that is {@code length} bytes from {@code start}. */
  public FlatReader(byte[] bytes, int start, int length) {
    this.bytes = bytes;
    this.start = start;
    this.end = start + length;
    this.unclaimed = length;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int length() {
    return end - start;
  }

  /** The end of the access that was refused, which a longer start of the file might hold. */
  public long overrun() {
    return overrun;
  }

  public int root() {
    return follow(start);
  }

  public int vtable(int table) {
    return inside((long) table - int32(table), 4);
  }

  /** Where the value of a table's field is, or 0. */
  public int field(int table, int slot) {
    int offset = offsetOf(table, slot);
    return offset == 0 ? 0 : inside((long) table + offset, 1);
  }

  private int offsetOf(int table, int slot) {
    if (table != lastTable) {
      open(table);
    }
    // Opening has shown that the whole vtable is inside.
    return 4 + 2 * slot < lastSize ? VectorBytes.getChar(bytes, lastVtable + 4 + 2 * slot) : 0;
  }

  private void open(int table) {
    int vtable = vtable(table);
    int size = VectorBytes.getChar(bytes, vtable);
    if (size < 4 || size % 2 != 0) {
      throw damaged("a vtable has the size " + size);
    }
    lastVtable = inside(vtable, size);
    lastSize = size;
    lastTable = table;
  }

  public int uint16Field(int table, int slot) {
    int field = field(table, slot);
    return field == 0 ? 0 : uint16(field);
  }

  public int int32Field(int table, int slot) {
    int offset = offsetOf(table, slot);
    return offset == 0 ? 0 : VectorBytes.getInt(bytes, inside((long) table + offset, 4));
  }

  /** Where the table, vector or string in a field is, or 0. */
  public int child(int table, int slot) {
    int offset = offsetOf(table, slot);
    return offset == 0 ? 0 : target(inside((long) table + offset, 4));
  }

  public int requiredChild(int table, int slot, String name) {
    int child = child(table, slot);
    if (child == 0) {
      throw damaged(name + " is missing");
    }
    return child;
  }

  /** Where the offset at a position leads. */
  public int follow(int position) {
    return target(inside(position, 4));
  }

  private int target(int position) {
    int offset = VectorBytes.getInt(bytes, position);
    if (offset <= 0) {
      throw outOfBounds();
    }
    return inside((long) position + offset, 4);
  }

  /** The number of elements of a vector, all of which are in the buffer, 4 bytes on. */
  public int vectorLength(int vector, int width) {
    int length = int32(vector);
    inside(vector + 4L, (length & 0xFFFFFFFFL) * width);
    return length;
  }

  /** The number of elements that a vector states, which may be wrong. */
  public int statedLength(int vector) {
    return int32(vector);
  }

  /** How many elements the buffer has room for after the length of a vector. */
  public int room(int vector, int width) {
    return (end - vector - 4) / width;
  }

  /** Counts bytes as read. Parts that overlap, to make much out of little, run out of them. */
  public void claim(long count) {
    unclaimed -= count;
    if (unclaimed < 0) {
      throw damaged("its columns or strings overlap");
    }
  }

  public ByteBuffer elements(int vector, int byteCount) {
    return ByteBuffer.wrap(bytes, vector + 4, byteCount).order(ByteOrder.LITTLE_ENDIAN);
  }

  public String string(int position) {
    int length = vectorLength(position, 1);
    String text = new String(bytes, position + 4, length, UTF_8);
    // The fast decoder replaces what is malformed; only then is the strict one needed.
    if (text.indexOf('\uFFFD') >= 0) {
      try {
        UTF_8.newDecoder().decode(elements(position, length));
      } catch (CharacterCodingException e) {
        throw damaged("a string is not UTF-8");
      }
    }
    return text;
  }

  private int uint16(int position) {
    return VectorBytes.getChar(bytes, inside(position, 2));
  }

  public int int32(int position) {
    return VectorBytes.getInt(bytes, inside(position, 4));
  }

  private int inside(long position, long size) {
    if (position < start || position + size > end) {
      throw overrun(position, size);
    }
    return (int) position;
  }

  private DamagedSaveException overrun(long position, long size) {
    overrun = position < start ? 0 : position + size;
    return outOfBounds();
  }

  private static DamagedSaveException outOfBounds() {
    return damaged("an offset or a length leads outside the file");
  }

  public static DamagedSaveException damaged(String cause) {
    return new DamagedSaveException("the save is damaged: " + cause);
  }
}
