package dev.savegraph.lsp;

import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.Fix;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.syntax.SyntaxTree.Decl;
import dev.savegraph.schema.syntax.SyntaxTree.FieldLine;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;

/** Turns the fixes that diagnostics carry into edits of the text. */
final class QuickFixes {
  private final AnalyzedSchema schema;
  private final Documents documents;

  QuickFixes(AnalyzedSchema schema, Documents documents) {
    this.schema = schema;
    this.documents = documents;
  }

  /** The fixes for the diagnostics on the lines from one index of a source to another. */
  List<CodeAction> between(Source source, int start, int end) {
    int first = source.span(start, start).line();
    int last = source.span(end, end).line();
    List<CodeAction> actions = new ArrayList<>();
    for (Diagnostic problem : schema.diagnostics()) {
      Span span = problem.span();
      if (span == null || !span.source().equals(source) || span.line() > last) {
        continue;
      }
      for (Fix fix : span.line() < first ? List.<Fix>of() : problem.fixes()) {
        List<SourceEdit> edits = edits(fix);
        if (!edits.isEmpty() && documents.location(fix.place()) != null) {
          CodeAction action = new CodeAction(title(fix));
          action.setKind(CodeActionKind.QuickFix);
          action.setDiagnostics(
              List.of(DiagnosticPublisher.convert(problem, documents.range(span), documents)));
          action.setEdit(documents.edit(SourceEdit.joined(edits)));
          actions.add(action);
        }
      }
    }
    return actions;
  }

  private static String title(Fix fix) {
    String pattern =
        switch (fix.action()) {
          case REPLACE -> "Write `%1$s`";
          case SET_FORMER_NAMES -> "Write `%1$s` before `%2$s`";
          case SET_TYPE -> "Make the type of `%2$s` `%1$s`";
          case SET_VERSION -> "Make the version %1$s";
          case ADD_MEMBER -> "Add `%1$s` to `%2$s`";
          case ADD_STATEMENT -> "Add `%1$s`";
        };
    return pattern.formatted(fix.text(), fix.place().text());
  }

  private List<SourceEdit> edits(Fix fix) {
    Span place = fix.place();
    Stream<SourceEdit> edits =
        switch (fix.action()) {
          case REPLACE -> Stream.of(new SourceEdit(place, fix.text()));
          case SET_FORMER_NAMES ->
              schema.headAt(place).stream()
                  .flatMap(head -> SourceEdit.formerNames(head, fix.text()).stream());
          case SET_TYPE ->
              schema.memberAt(place).stream()
                  .filter(FieldLine.class::isInstance)
                  .map(field -> new SourceEdit(((FieldLine) field).type().span(), fix.text()));
          case SET_VERSION ->
              schema.schemaLines().map(line -> new SourceEdit(line.version().span(), fix.text()));
          case ADD_MEMBER ->
              schema.declarationAt(place).stream().flatMap(decl -> addMember(decl, fix.text()));
          case ADD_STATEMENT -> Stream.of(append(place.source(), fix.text()));
        };
    return edits.toList();
  }

  /** At the end, since steps run in the order of their lines. */
  private static SourceEdit append(Source source, String line) {
    String before = source.text().endsWith("\n") ? "" : "\n";
    return SourceEdit.insert(source, source.text().length(), before + line + "\n");
  }

  private static Stream<SourceEdit> addMember(Decl owner, String member) {
    Source source = owner.span().source();
    int brace = owner.head().extent().end() - 1;
    List<SourceEdit> edits = new ArrayList<>();
    if (!owner.members().isEmpty()) {
      Span last = owner.members().get(owner.members().size() - 1).head().extent();
      if (!last.text().endsWith(";") && !last.text().endsWith(",")) {
        edits.add(SourceEdit.insert(source, last.end(), ";"));
      }
    }
    int lineStart = source.line(source.span(brace, brace).line()).start();
    String before = source.text().substring(lineStart, brace);
    edits.add(
        before.isBlank()
            ? SourceEdit.insert(source, brace, "  " + member + "\n" + before)
            : SourceEdit.insert(source, brace, (before.endsWith(" ") ? "" : " ") + member + " "));
    return edits.stream();
  }
}
