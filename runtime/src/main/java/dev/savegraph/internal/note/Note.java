package dev.savegraph.internal.note;

import dev.savegraph.internal.memory.Budget;
import dev.savegraph.internal.text.Quoting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One term of a side field, such as {@code shared(1,TreeSet(reverseOrder))}: a word, with arguments
 * that are notes, numbers or quoted texts. docs/java-side-fields.md lists the words.
 *
 * <p>A note may come from a crafted file, so every accessor throws {@link IllegalArgumentException}
 * where the note is not as expected.
 */
public final class Note {
  /** Says nothing: the value loads as its declared type implies. */
  public static final Note PLAIN = new Note("plain");

  /** The side field with the objects that the notes of an object name by their position. */
  public static final String HELD_FIELD = "$$held";

  /** The side field with what a class's own serialization, or its adapter, wrote. */
  public static final String DATA_FIELD = "$$data";

  /** Continues a sentence about an object or a class that has such data, and cannot read it. */
  public static final String UNREAD_DATA =
      "has values that its serialization methods or its adapter wrote, and nothing reads them now;"
          + " give the class its `@serialized` or `@adapter` again, or take them out of `$$data` in"
          + " a migration";

  /** The side field with the note on that data. */
  public static final String DATA_NOTE_FIELD = "$$dataNote";

  public static final String SHARED = "shared";
  public static final String COPY = "copy";
  public static final String SAME = "same";
  public static final String EACH = "each";
  public static final String AT = "at";
  public static final String UNDER = "under";
  public static final String OBJECT = "object";
  public static final String CONSTANT = "constant";
  public static final String OWN = "own";
  public static final String ARRAY = "array";
  public static final String EXTERN = "extern";
  public static final String STATIC = "static";
  public static final String ENTRIES = "entrySet";
  public static final String OMITTED = "omitted";

  /** Leaves room for a few notes around each of the values that an {@code any} can nest. */
  public static final int MAX_DEPTH = 500;

  static final int PARSED_BYTES_PER_CHAR = 32;

  public final String word;
  private final List<Object> arguments;

  /** Each argument is a note, a string or an integer. */
  public Note(String word, Object... arguments) {
    this.word = word;
    this.arguments = Arrays.asList(arguments);
  }

  public static Note parse(String text) {
    return new NoteParser(text).whole();
  }

  /** Plain if the text is no note, as another language may use a side field for something else. */
  public static Note parseOrPlain(String text, Budget budget) {
    budget.charge(PARSED_BYTES_PER_CHAR * (text.length() + 8L), "the notes of the save");
    try {
      return parse(text);
    } catch (IllegalArgumentException notANote) {
      return PLAIN;
    }
  }

  /** The check of an {@link #AT} note, after one more item of this size. */
  public static int extendCheck(int check, int size) {
    return (31 * check + size) & Integer.MAX_VALUE;
  }

  public boolean is(String other) {
    return word.equals(other);
  }

  public boolean isPlain() {
    return is(PLAIN.word);
  }

  /** Whether it has notes on the items of a collection, around that on the collection itself. */
  public boolean isOnItems() {
    return is(EACH) || is(UNDER) || is(AT);
  }

  /** Whether the plain value, or a value in it, is empty although the real one need not be. */
  public boolean hidesItems() {
    boolean hides = is(SAME) || is(OMITTED) || is(ENTRIES);
    for (Object argument : arguments) {
      hides = hides || (argument instanceof Note part && part.hidesItems());
    }
    return hides;
  }

  public boolean startsWithNumber() {
    return size() > 0 && arguments.get(0) instanceof Integer;
  }

  public int size() {
    return arguments.size();
  }

  /** The note at a position. Trailing ones that are plain may be left out. */
  public Note note(int position) {
    return position < size() ? argument(position, Note.class) : PLAIN;
  }

  public int number(int position) {
    return argument(position, Integer.class);
  }

  public String text(int position) {
    return argument(position, String.class);
  }

  /** A copy of the arguments. */
  public Object[] arguments() {
    return arguments.toArray(new Object[0]);
  }

  /** The notes among the arguments. */
  public List<Note> parts() {
    List<Note> parts = new ArrayList<>();
    for (Object argument : arguments) {
      if (argument instanceof Note part) {
        parts.add(part);
      }
    }
    return parts;
  }

  /** This note with one more argument, unless that is plain. */
  public Note around(Note last) {
    if (last.isPlain()) {
      return this;
    }
    Object[] longer = Arrays.copyOf(arguments.toArray(), size() + 1);
    longer[size()] = last;
    return new Note(word, longer);
  }

  /** This note with another last argument, at this position. */
  public Note around(int position, Note last) {
    return new Note(word, Arrays.copyOf(arguments(), position)).around(last);
  }

  /** Whether a load could parse this note again. */
  public boolean isWithinLimit() {
    return isWithin(MAX_DEPTH);
  }

  private boolean isWithin(int depth) {
    for (Object argument : arguments) {
      if (argument instanceof Note part && (depth == 1 || !part.isWithin(depth - 1))) {
        return false;
      }
    }
    return true;
  }

  /** What to throw for a note that has no meaning where it stands. */
  public IllegalArgumentException misplaced() {
    return new IllegalArgumentException(Quoting.value(word) + " has no meaning there");
  }

  private <T> T argument(int position, Class<T> kind) {
    if (position >= size() || !kind.isInstance(arguments.get(position))) {
      throw new IllegalArgumentException(Quoting.value(word) + " has wrong arguments");
    }
    return kind.cast(arguments.get(position));
  }

  @Override
  public String toString() {
    return arguments.isEmpty() ? word : print(new StringBuilder()).toString();
  }

  private StringBuilder print(StringBuilder out) {
    out.append(word);
    for (int i = 0; i < size(); i++) {
      Object argument = arguments.get(i);
      out.append(i == 0 ? '(' : ',');
      if (argument instanceof Note note) {
        note.print(out);
      } else if (argument instanceof String text) {
        out.append('\'').append(text.replace("'", "''")).append('\'');
      } else {
        out.append(argument);
      }
    }
    return arguments.isEmpty() ? out : out.append(')');
  }
}
