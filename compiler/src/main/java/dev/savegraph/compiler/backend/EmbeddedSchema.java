package dev.savegraph.compiler.backend;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text of a schema inside its compiled Java, against which add-ons are compiled. A jar has it
 * however it was built, since it lies in the constants of a class, which no program ever loads.
 */
public final class EmbeddedSchema {
  /** The name of that class, which is nested in the schema class. */
  public static final String CLASS_NAME = "SavedTypesSource";

  /** A constant holds 65,535 bytes, and a character takes up to three. */
  private static final int MAX_CHARS = 20_000;

  private static final Pattern HEADER =
      Pattern.compile("// file ([0-9]{1,9}), part ([0-9]{1,9})\n");

  private static final int CONSTANT_UTF8 = 1;

  /** The length of each other kind of entry of a constant pool, by its tag (JVMS 4.4). */
  private static final int[] ENTRY_BYTES = {
    0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2
  };

  private EmbeddedSchema() {}

  /** The values of the constants that hold these files. */
  public static List<String> toConstants(List<String> files) {
    List<String> constants = new ArrayList<>();
    for (int file = 0; file < files.size(); file++) {
      String text = files.get(file);
      for (int from = 0; from < text.length(); from += MAX_CHARS) {
        constants.add(
            "// file %s, part %s\n".formatted(file + 1, from / MAX_CHARS + 1)
                + text.substring(from, Math.min(text.length(), from + MAX_CHARS)));
      }
    }
    return constants;
  }

  /** Whether a class file of this name, without its folder, holds the schema. */
  public static boolean isFileOf(String fileName, String schema) {
    return fileName.equals(schema + "Schema$" + CLASS_NAME + ".class");
  }

  /**
   * The files in a class file. Only its constant pool is read, so it may be for any release of
   * Java.
   */
  public static List<String> read(InputStream classFile) throws IOException {
    DataInputStream in = new DataInputStream(classFile);
    in.skipNBytes(Long.BYTES); // The magic number and the version.
    Map<Integer, Map<Integer, String>> files = new TreeMap<>();
    for (int left = in.readUnsignedShort() - 1; left > 0; left--) {
      int tag = in.readUnsignedByte();
      if (tag == CONSTANT_UTF8) {
        String text = in.readUTF();
        Matcher header = HEADER.matcher(text);
        if (header.lookingAt()) {
          files
              .computeIfAbsent(Integer.valueOf(header.group(1)), any -> new TreeMap<>())
              .put(Integer.valueOf(header.group(2)), text.substring(header.end()));
        }
      } else if (tag < ENTRY_BYTES.length && ENTRY_BYTES[tag] > 0) {
        in.skipNBytes(ENTRY_BYTES[tag]);
        left -= ENTRY_BYTES[tag] == Long.BYTES ? 1 : 0; // A long or a double counts twice.
      } else {
        throw new IOException("a class file is damaged");
      }
    }
    return files.values().stream().map(parts -> String.join("", parts.values())).toList();
  }
}
