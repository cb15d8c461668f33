package interned;

import java.io.*;
import java.util.*;

/** Values that readResolve interns, and one that is written as a proxy. */
class World {
  static final class Word implements Serializable {
    private static final Map<String, Word> POOL = new HashMap<>();
    private String text;

    static Word of(String text) {
      return POOL.computeIfAbsent(
          text,
          it -> {
            Word word = new Word();
            word.text = it;
            return word;
          });
    }

    private Object readResolve() {
      return of(text);
    }
  }

  static final class Span implements Serializable {
    final int from;
    final transient int length;
    final World world;

    Span(int from, int length, World world) {
      this.from = from;
      this.length = length;
      this.world = world;
    }

    private Object writeReplace() {
      return new Proxy(from, from + length, world);
    }

    private record Proxy(int from, int to, World world) implements Serializable {
      private Object readResolve() {
        return new Span(from, to - from, world);
      }
    }
  }

  Word word;
  Span span;
  Span sameSpan;
  Map<Word, Integer> counts = new LinkedHashMap<>();

  static World make() {
    World world = new World();
    world.word = Word.of("elm");
    world.counts.put(Word.of("oak"), 2);
    world.span = world.sameSpan = new Span(3, 4, world);
    return world;
  }

  String play() {
    return (word == Word.of("elm"))
        + " "
        + counts.get(Word.of("oak"))
        + span.length
        + (span == sameSpan)
        + (span.world == this);
  }
}
