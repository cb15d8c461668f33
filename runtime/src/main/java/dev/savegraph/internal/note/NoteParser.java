package dev.savegraph.internal.note;

import java.util.ArrayList;
import java.util.List;

/** Reads the text that {@link Note#toString} writes. */
final class NoteParser {
  private final String text;
  private int at;

  NoteParser(String text) {
    this.text = text;
  }

  Note whole() {
    Note note = note(1);
    require(at == text.length());
    return note;
  }

  private Note note(int depth) {
    int start = at;
    while (Character.isLetter(peek())) {
      at++;
    }
    require(at > start && depth <= Note.MAX_DEPTH);
    String word = text.substring(start, at);
    List<Object> arguments = new ArrayList<>();
    if (take('(')) {
      do {
        arguments.add(
            take('\'') ? quoted() : Character.isLetter(peek()) ? note(depth + 1) : number());
      } while (take(','));
      require(take(')'));
    }
    return new Note(word, arguments.toArray());
  }

  /** A quote inside a text is doubled. */
  private String quoted() {
    int start = at;
    do {
      at = text.indexOf('\'', at) + 1;
      require(at > 0);
    } while (take('\''));
    return text.substring(start, at - 1).replace("''", "'");
  }

  private Integer number() {
    int start = at;
    take('-');
    while (peek() >= '0' && peek() <= '9' && at - start <= 11) {
      at++;
    }
    return Integer.valueOf(text.substring(start, at));
  }

  private char peek() {
    return at < text.length() ? text.charAt(at) : ' ';
  }

  private boolean take(char expected) {
    boolean found = peek() == expected;
    at += found ? 1 : 0;
    return found;
  }

  private void require(boolean holds) {
    if (!holds) {
      throw new IllegalArgumentException("it is no note");
    }
  }
}
