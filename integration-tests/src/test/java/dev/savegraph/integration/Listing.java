package dev.savegraph.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Explains every byte of a small FlatBuffer, as a caller leads it from table to table. */
final class Listing {
  private static final int BYTES_PER_LINE = 12;

  private record Part(int length, String meaning) {}

  private final ByteBuffer bytes;
  private final TreeMap<Integer, Part> parts = new TreeMap<>();

  Listing(byte[] file) {
    bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
  }

  Table root(String name) {
    return new Table(name, follow(0, "root table"));
  }

  void ascii(int at, int length, String name) {
    note(at, length, name + " \"" + new String(bytes.array(), at, length, UTF_8) + "\"");
  }

  void number(int at, int width, String name) {
    note(at, width, name + " = " + unsigned(at, width));
  }

  /** A line for each part. Parts must not overlap, or leave a gap in which another could hide. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    int end = 0;
    for (Map.Entry<Integer, Part> entry : parts.entrySet()) {
      int at = entry.getKey();
      assertThat(at - end).as("the gap before %s", entry.getValue()).isBetween(0, 7);
      print(end, new Part(at - end, "(unused)"), text);
      print(at, entry.getValue(), text);
      end = at + entry.getValue().length();
    }
    assertThat(end).isEqualTo(bytes.limit());
    return text.toString();
  }

  private void print(int start, Part part, StringBuilder text) {
    int end = start + part.length();
    for (int at = start; at < end; at += BYTES_PER_LINE) {
      String hex =
          HexFormat.ofDelimiter(" ")
              .formatHex(bytes.array(), at, Math.min(end, at + BYTES_PER_LINE));
      String line = "%3d  %-35s  %s".formatted(at, hex, at == start ? part.meaning() : "");
      text.append(line.stripTrailing()).append('\n');
    }
  }

  private void note(int at, int length, String meaning) {
    parts.putIfAbsent(at, new Part(length, meaning));
  }

  private long unsigned(int at, int width) {
    return width == 2 ? bytes.getChar(at) : Integer.toUnsignedLong(bytes.getInt(at));
  }

  private int follow(int at, String name) {
    int target = at + bytes.getInt(at);
    note(at, 4, name + " -> " + target);
    return target;
  }

  private void string(int at, String name) {
    int length = bytes.getInt(at);
    note(at, 4, name + ": " + length + " bytes and a NUL");
    int start = at + 4;
    for (String line : new String(bytes.array(), start, length, UTF_8).split("(?<=\n)", -1)) {
      int size = line.getBytes(UTF_8).length;
      boolean isLast = !line.endsWith("\n");
      note(start, size + (isLast ? 1 : 0), "  \"" + line.replace("\n", "\\n") + "\"");
      start += size;
    }
  }

  final class Table {
    private final String name;
    private final int start;
    private final int vtable;

    private Table(String name, int start) {
      this.name = name;
      this.start = start;
      vtable = start - bytes.getInt(start);
      note(start, 4, "table " + name + ", with its vtable at " + vtable);
      StringJoiner slots = new StringJoiner(" ");
      for (int at = vtable + 4; at < vtable + bytes.getChar(vtable); at += 2) {
        slots.add(bytes.getChar(at) == 0 ? "-" : "+" + unsigned(at, 2));
      }
      note(vtable, bytes.getChar(vtable), "vtable: " + slots);
    }

    Table table(int slot, String field) {
      return new Table(field, follow(field(slot), "  " + field));
    }

    Table number(int slot, int width, String field) {
      Listing.this.number(field(slot), width, "  " + field);
      return this;
    }

    Table numbers(int slot, int width, String field) {
      int at = follow(field(slot), "  " + field);
      int count = bytes.getInt(at);
      StringJoiner values = new StringJoiner(", ", "[", "]");
      for (int i = 0; i < count; i++) {
        values.add(Long.toString(unsigned(at + 4 + i * width, width)));
      }
      note(at, 4 + count * width, name + "." + field + " = " + values);
      return this;
    }

    Table string(int slot, String field) {
      Listing.this.string(follow(field(slot), "  " + field), field);
      return this;
    }

    Table strings(int slot, String field) {
      int at = follow(field(slot), "  " + field);
      note(at, 4, field + ": " + bytes.getInt(at) + " offsets");
      for (int i = 0; i < bytes.getInt(at); i++) {
        String item = field + "[" + i + "]";
        Listing.this.string(follow(at + 4 + 4 * i, "  " + item), item);
      }
      return this;
    }

    private int field(int slot) {
      assertThat(4 + 2 * slot).as("slot %s of %s", slot, name).isLessThan(bytes.getChar(vtable));
      int offset = bytes.getChar(vtable + 4 + 2 * slot);
      assertThat(offset).as("slot %s of %s", slot, name).isPositive();
      return start + offset;
    }
  }
}
