package dev.savegraph.lsp;

import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.syntax.SyntaxTree.AnnotationUse;
import dev.savegraph.schema.syntax.SyntaxTree.Head;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A text to write in the place of a span. */
record SourceEdit(Span span, String text) {
  static SourceEdit insert(Source source, int index, String text) {
    return new SourceEdit(source.span(index, index), text);
  }

  /** Replaces the {@code @was} annotations of a declaration with this one, which may be empty. */
  static List<SourceEdit> formerNames(Head head, String annotation) {
    Source source = head.extent().source();
    List<SourceEdit> edits = new ArrayList<>();
    for (AnnotationUse use : head.annotations()) {
      if (use.name().text().equals(Head.WAS)) {
        if (edits.isEmpty() && !annotation.isEmpty()) {
          edits.add(new SourceEdit(use.extent(), annotation));
        } else {
          int end = use.extent().end();
          while (Character.isWhitespace(source.text().charAt(end))) {
            end++;
          }
          edits.add(new SourceEdit(source.span(use.extent().start(), end), ""));
        }
      }
    }
    return edits.isEmpty() && !annotation.isEmpty() ? List.of(annotate(head, annotation)) : edits;
  }

  static SourceEdit annotate(Head head, String annotation) {
    return insert(head.extent().source(), head.extent().start(), annotation + " ");
  }

  /** Sorts edits, and joins those that touch, as editors disagree on the order of such edits. */
  static List<SourceEdit> joined(List<SourceEdit> edits) {
    List<SourceEdit> sorted = new ArrayList<>(edits);
    sorted.sort(
        Comparator.comparing(SourceEdit::span, Span.IN_TEXT_ORDER.thenComparing(Span::end)));
    List<SourceEdit> joined = new ArrayList<>();
    for (SourceEdit edit : sorted) {
      SourceEdit last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
      if (last != null && last.span.touches(edit.span.source(), edit.span.start())) {
        Span both = edit.span.source().span(last.span.start(), edit.span.end());
        joined.set(joined.size() - 1, new SourceEdit(both, last.text + edit.text));
      } else {
        joined.add(edit);
      }
    }
    return joined;
  }

  /** The sources as they are after these sorted edits. */
  static List<Source> apply(List<SourceEdit> edits, List<Source> sources) {
    return sources.stream().map(source -> apply(edits, source)).toList();
  }

  private static Source apply(List<SourceEdit> edits, Source source) {
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (SourceEdit edit : edits) {
      if (edit.span.source().name().equals(source.name())) {
        text.append(source.text(), copied, edit.span.start()).append(edit.text);
        copied = edit.span.end();
      }
    }
    return new Source(source.name(), text + source.text().substring(copied));
  }
}
