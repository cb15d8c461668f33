package dev.savegraph.internal.slotname;

import dev.savegraph.internal.text.Quoting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The names of a slot's files. They are lower-case ASCII, so that they stay distinct where a file
 * system folds case or normalizes Unicode, and can be opened in any locale. "Day 1/ü" is stored as
 * {@code +day%201%2f=00fc.sav}, and the slot's other files have a dot and an extension after that.
 */
public final class SlotNames {
  public static final int MAX_BACKUPS = 99;

  /** A name of this many code points fits, whatever they are. */
  static final int ALWAYS_FITTING = 59;

  /** With a serial number, the extension of a save that a run started from. */
  public static final String START = "start";

  /** With a serial number, the extension of a file that the program did not understand. */
  public static final String KEPT = "kept";

  /** The slot's part of a commit. */
  public static final String STAGED = "new";

  /** The slot's content while its old file is being moved away. */
  public static final String NEXT = "next";

  /** The list of the backups that are older than the slot's last commit. */
  public static final String STALE = "stale";

  /** A file that tests whether there is room. */
  public static final String PROBE = "probe";

  private static final String SUFFIX = ".sav";

  /** With the suffix and an extension, this stays within the usual limit of 255. */
  private static final int MAX_STEM = 240;

  /** Starts a name whose escapes would be too long, and which has its code points in base 36. */
  private static final String DENSE = "==";

  private static final int DENSE_DIGITS = 4;

  private SlotNames() {}

  public static void check(String slot) {
    if (slot.isEmpty()) {
      throw new IllegalArgumentException("the name of a slot cannot be empty");
    }
    if (!fits(slot)) {
      throw new IllegalArgumentException(
          "the slot name "
              + Quoting.value(slot)
              + " is too long, with "
              + slot.codePointCount(0, slot.length())
              + " Unicode code points; any 59 fit");
    }
  }

  public static boolean fits(String slot) {
    return !slot.isEmpty() && slot.length() <= MAX_STEM && encode(slot).length() <= MAX_STEM;
  }

  public static String fileOf(String slot) {
    check(slot);
    return encode(slot) + SUFFIX;
  }

  /** Whether the slot's file has the name that a person would give it. */
  public static boolean isPlain(String slot) {
    return encode(slot).equals(slot);
  }

  /** The slot that a store has made this file for, or null. */
  public static @Nullable String slotOf(String file) {
    String own = originalOf(file);
    return own.endsWith(SUFFIX) ? decode(own.substring(0, own.length() - SUFFIX.length())) : null;
  }

  /** The name without ".sav" of a save that a person has put there, or null for any other file. */
  public static @Nullable String stemOfCopy(String file) {
    int at = file.length() - SUFFIX.length();
    // Hidden files, such as the "._x.sav" that macOS leaves on other systems' drives, are no saves.
    boolean isSave = file.regionMatches(true, at, SUFFIX, 0, SUFFIX.length());
    return isSave && !file.startsWith(".") && slotOf(file) == null ? file.substring(0, at) : null;
  }

  /**
   * The slot's own file, given any other file of that slot. Any other name is returned as it is.
   */
  public static String originalOf(String file) {
    int dot = file.lastIndexOf('.');
    boolean isSibling =
        file.startsWith(SUFFIX, dot - SUFFIX.length())
            && (isBackup(file) || List.of(STAGED, NEXT, STALE, PROBE).contains(extensionOf(file)));
    return isSibling ? file.substring(0, dot) : file;
  }

  static boolean isBackup(String file) {
    return placeOf(file) > 0 || serialOf(file) > 0;
  }

  /** The number of a rotating backup, or 0 for any other file. */
  public static int placeOf(String file) {
    int number = numberAfter("", file);
    return number <= MAX_BACKUPS ? number : 0;
  }

  /** The serial number of a starting save or of a kept file, or 0 for any other. */
  public static int serialOf(String file) {
    return Math.max(numberAfter(START, file), numberAfter(KEPT, file));
  }

  /** The number that follows a word in a file's extension, or 0. */
  public static int numberAfter(String word, String file) {
    String extension = extensionOf(file);
    int number = extension.startsWith(word) ? parse(extension.substring(word.length()), 10) : 0;
    return number > 0 && extension.equals(word + number) ? number : 0;
  }

  private static String extensionOf(String file) {
    return file.substring(file.lastIndexOf('.') + 1);
  }

  private static String encode(String slot) {
    String escaped = escape(slot);
    if (escaped.length() <= MAX_STEM) {
      return escaped;
    }
    StringBuilder out = new StringBuilder(DENSE);
    for (int at = 0; at < slot.length(); at = slot.offsetByCodePoints(at, 1)) {
      String digits = Integer.toString(slot.codePointAt(at), Character.MAX_RADIX);
      out.append("0000", digits.length(), DENSE_DIGITS).append(digits);
    }
    return out.toString();
  }

  private static String escape(String slot) {
    StringBuilder out = new StringBuilder();
    for (int i = 0; i < slot.length(); i++) {
      char c = slot.charAt(i);
      boolean plain = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
      if (plain && !(i == 0 && isDevice(slot))) {
        out.append(c);
      } else if (c >= 'A' && c <= 'Z') {
        out.append('+').append((char) (c - 'A' + 'a'));
      } else {
        String digits = Integer.toHexString(0x10000 | c);
        out.append(c < 0x80 ? '%' : '=').append(digits, c < 0x80 ? 3 : 1, 5);
      }
    }
    return out.toString();
  }

  /** The reverse of {@link #encode}, or null for what that never gives. */
  private static @Nullable String decode(String stem) {
    String slot = stem.startsWith(DENSE) ? expand(stem) : unescape(stem);
    return slot != null && fits(slot) && encode(slot).equals(stem) ? slot : null;
  }

  private static @Nullable String expand(String stem) {
    StringBuilder out = new StringBuilder();
    for (int at = DENSE.length(); at + DENSE_DIGITS <= stem.length(); at += DENSE_DIGITS) {
      int point = parse(stem.substring(at, at + DENSE_DIGITS), Character.MAX_RADIX);
      if (!Character.isValidCodePoint(point)) {
        return null;
      }
      out.appendCodePoint(point);
    }
    return out.toString();
  }

  private static @Nullable String unescape(String stem) {
    StringBuilder out = new StringBuilder();
    for (int at = 0, end; at < stem.length(); at = end) {
      char c = stem.charAt(at);
      end = at + (c == '+' ? 2 : c == '%' ? 3 : c == '=' ? 5 : 1);
      if (end > stem.length()) {
        return null;
      } else if (c == '+') {
        out.append((char) (stem.charAt(at + 1) - 'a' + 'A'));
      } else {
        out.append(end == at + 1 ? c : (char) parse(stem.substring(at + 1, end), 16));
      }
    }
    return out.toString();
  }

  /** Windows takes these for devices, with any suffix. */
  private static boolean isDevice(String name) {
    boolean port = name.startsWith("com") || name.startsWith("lpt");
    return (port && name.length() == 4 && Character.isDigit(name.charAt(3)))
        || List.of("con", "prn", "aux", "nul").contains(name);
  }

  private static int parse(String digits, int radix) {
    if (digits.isEmpty() || Character.digit(digits.charAt(0), radix) < 0) {
      return -1; // Most extensions are words, and an exception for each would be slow.
    }
    try {
      return Integer.parseInt(digits, radix);
    } catch (NumberFormatException e) {
      return -1;
    }
  }
}
