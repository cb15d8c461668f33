package dev.savegraph.internal.file;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.savegraph.error.NotASaveException;
import dev.savegraph.internal.flat.FlatReader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;

/** The first 24 and the last 8 bytes of a file, which tell a whole save from anything else. */
public final class Seal {
  public static final int HEADER_BYTES = 24;
  public static final int TRAILER_BYTES = 8;

  private static final int IDENTIFIER_AT = 4;
  private static final int MARKER_AT = 8;
  private static final int LENGTH_AT = 16;
  private static final int CRC_AT = 20;
  private static final byte[] IDENTIFIER = "SAVG".getBytes(US_ASCII);
  private static final byte[] MARKER = "SAVGseal".getBytes(US_ASCII);
  private static final byte[] TRAILER = "SAVG.end".getBytes(US_ASCII);

  private Seal() {}

  /** Writes the header and the trailer into the room left for them. */
  public static void apply(byte[] file, int rootPosition) {
    ByteBuffer buffer = littleEndian(file);
    buffer.putInt(rootPosition).put(IDENTIFIER).put(MARKER).putInt(file.length);
    System.arraycopy(TRAILER, 0, file, file.length - TRAILER_BYTES, TRAILER_BYTES);
    buffer.putInt(checksum(file));
  }

  /** Refuses what is no save or a damaged one, and tells whether the file is sealed. */
  public static boolean check(byte[] file) {
    boolean isSealed = checkLength(file);
    if (isSealed) {
      checkContent(file);
    }
    return isSealed;
  }

  /** The part of {@link #check} that takes no time. */
  static boolean checkLength(byte[] file) {
    if (!checkStart(new FlatReader(file, 0, file.length))) {
      return false;
    }
    long length = statedLength(file);
    if (length != file.length) {
      throw FlatReader.damaged("it has " + file.length + " bytes, but was written with " + length);
    }
    return true;
  }

  /** The rest of {@link #check}, for a sealed file. */
  static void checkContent(byte[] file) {
    if (littleEndian(file).getInt(CRC_AT) != checksum(file)) {
      throw FlatReader.damaged("its checksum does not match its content");
    }
    checkTrailer(file, file.length - TRAILER_BYTES);
  }

  /** The part of {@link #check} that needs only the start of a file. */
  public static boolean checkStart(FlatReader reader) {
    byte[] file = reader.bytes();
    if (file.length == 0) {
      throw new NotASaveException("not a save: the file is empty");
    }
    boolean hasMarker = holds(file, MARKER_AT, MARKER);
    if (!holds(file, IDENTIFIER_AT, IDENTIFIER)) {
      if (hasMarker || holds(file, file.length - TRAILER_BYTES, TRAILER) || startsZeroed(file)) {
        throw FlatReader.damaged("its start is overwritten");
      }
      throw new NotASaveException("not a save: the file lacks the identifier SAVG");
    }
    if (file.length < HEADER_BYTES) {
      throw FlatReader.damaged("it is cut short, to " + file.length + " bytes");
    }
    if (!hasMarker) {
      int root = reader.root();
      if (Math.min(root, reader.vtable(root)) >= HEADER_BYTES) {
        throw FlatReader.damaged("its seal is overwritten");
      }
    }
    return hasMarker;
  }

  /** Whether a file starts with a seal, right or wrong. */
  public static boolean isPresent(byte[] start) {
    return start.length >= HEADER_BYTES && holds(start, MARKER_AT, MARKER);
  }

  public static long statedChecksum(byte[] start) {
    return littleEndian(start).getInt(CRC_AT) & 0xFFFFFFFFL;
  }

  /** The length that a sealed file was written with. */
  public static long statedLength(byte[] start) {
    return littleEndian(start).getInt(LENGTH_AT) & 0xFFFFFFFFL;
  }

  static void checkTrailer(byte[] bytes, int at) {
    if (!holds(bytes, at, TRAILER)) {
      throw FlatReader.damaged("its end is overwritten");
    }
  }

  public static ByteBuffer littleEndian(byte[] file) {
    return ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static int checksum(byte[] file) {
    CRC32 crc = new CRC32();
    crc.update(file, 0, CRC_AT);
    crc.update(file, HEADER_BYTES, file.length - HEADER_BYTES);
    return (int) crc.getValue();
  }

  /** What a file system leaves after a power cut: the right length, and zeros. */
  private static boolean startsZeroed(byte[] file) {
    return holds(file, 0, new byte[HEADER_BYTES]);
  }

  private static boolean holds(byte[] file, int at, byte[] expected) {
    boolean same = at >= 0 && at + expected.length <= file.length;
    for (int i = 0; same && i < expected.length; i++) {
      same = file[at + i] == expected[i];
    }
    return same;
  }
}
