package dev.savegraph.lsp;

import dev.savegraph.schema.diagnostic.Diagnostic;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;

/** Tells the editor the problems of every schema that has an open file, in all of its files. */
final class DiagnosticPublisher {
  private final Documents documents;
  private final Analyses analyses;
  private Set<String> published = Set.of();

  DiagnosticPublisher(Documents documents, Analyses analyses) {
    this.documents = documents;
    this.analyses = analyses;
  }

  void publish(Consumer<PublishDiagnosticsParams> editor) {
    // A set, since an error in a base is also one of each add-on.
    Map<String, Set<org.eclipse.lsp4j.Diagnostic>> byUri = new LinkedHashMap<>();
    for (Documents.Document document : documents.open()) {
      byUri.putIfAbsent(document.uri(), new LinkedHashSet<>());
      for (Diagnostic problem : analyses.of(document.source().name()).diagnostics()) {
        Location place = problem.span() == null ? null : documents.location(problem.span());
        if (place == null) {
          place = new Location(document.uri(), documents.range(document.source().line(1)));
        }
        byUri
            .computeIfAbsent(place.getUri(), uri -> new LinkedHashSet<>())
            .add(convert(problem, place.getRange(), documents));
      }
    }
    Set<String> stale = published;
    published = Set.copyOf(byUri.keySet());
    stale.forEach(uri -> byUri.putIfAbsent(uri, Set.of()));
    byUri.forEach((uri, all) -> editor.accept(new PublishDiagnosticsParams(uri, List.copyOf(all))));
  }

  static org.eclipse.lsp4j.Diagnostic convert(
      Diagnostic problem, Range range, Documents documents) {
    var converted =
        new org.eclipse.lsp4j.Diagnostic(
            range,
            problem.message() + (problem.hint() == null ? "" : "\nhint: " + problem.hint()),
            problem.isError() ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
            "savegraph",
            problem.code());
    List<DiagnosticRelatedInformation> related = new ArrayList<>();
    for (Diagnostic.Related other : problem.related()) {
      Location place = documents.location(other.span());
      if (place != null) {
        related.add(new DiagnosticRelatedInformation(place, other.message()));
      }
    }
    converted.setRelatedInformation(related);
    return converted;
  }
}
