package dev.savegraph.schema.source;

import java.util.Comparator;
import java.util.Objects;

/** The part of a source's text from index {@code start} up to {@code end}. */
public record Span(Source source, int start, int end) {
  /** By file, and then by place in it. */
  public static final Comparator<Span> IN_TEXT_ORDER =
      Comparator.comparing((Span span) -> span.source().name()).thenComparingInt(Span::start);

  public Span {
    Objects.checkFromToIndex(start, end, source.text().length());
  }

  /** The line on which it starts, from 1. */
  public int line() {
    return source.lineAt(start);
  }

  /** The column at which it starts, from 1, in code points. */
  public int column() {
    return source.text().codePointCount(source.line(line()).start, start) + 1;
  }

  /** Whether a cursor at this index of a source touches the span, which it also does at its end. */
  public boolean touches(Source file, int index) {
    return source == file && start <= index && index <= end;
  }

  public String text() {
    return source.text().substring(start, end);
  }

  /** {@code file:line:column}. */
  @Override
  public String toString() {
    return source.name() + ":" + line() + ":" + column();
  }
}
