package dev.savegraph.schema.source;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A text and the name under which diagnostics show it. It has no BOM, and its lines end in LF. */
public final class Source {

  private final String name;
  private final String text;
  private final int[] lineStarts;

  public Source(String name, String text) {
    String clean =
        text.substring(text.startsWith("\uFEFF") ? 1 : 0).replace("\r\n", "\n").replace('\r', '\n');
    this.name = name;
    this.text = clean;
    this.lineStarts =
        IntStream.rangeClosed(0, clean.length())
            .filter(i -> i == 0 || clean.charAt(i - 1) == '\n')
            .toArray();
  }

  public String name() {
    return name;
  }

  public String text() {
    return text;
  }

  /** The part of {@link #text} from index {@code start} up to {@code end}. */
  public Span span(int start, int end) {
    return new Span(this, start, end);
  }

  /** A whole line without its end. Lines count from 1. */
  public Span line(int number) {
    int end = number < lineStarts.length ? lineStarts[number] - 1 : text.length();
    return span(lineStarts[number - 1], end);
  }

  int lineAt(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  @Override
  public String toString() {
    return name;
  }
}
