package dev.savegraph.schema.check;

import dev.savegraph.internal.history.Step;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.syntax.SyntaxTree;
import dev.savegraph.schema.syntax.SyntaxTree.Head;
import dev.savegraph.schema.syntax.SyntaxTree.Word;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks the names of migrations, which have a scope of their own. */
final class MigrationCheck {
  private MigrationCheck() {}

  /** {@code version} is null if the schema states no valid one. */
  static void check(
      List<SyntaxTree.File> files, @Nullable String version, DiagnosticCollector problems) {
    Map<String, Span> taken = new HashMap<>();
    for (SyntaxTree.File file : files) {
      for (Head migration : file.migrations()) {
        take(migration.name(), taken, problems);
        for (Word former : migration.formerNames()) {
          take(former, taken, problems);
          checkFormerName(former, version, problems);
        }
      }
    }
  }

  private static void take(Word name, Map<String, Span> taken, DiagnosticCollector problems) {
    Span first = taken.putIfAbsent(name.text(), name.span());
    if (first != null) {
      problems.repeated("the step " + name, name.span(), first);
    }
  }

  private static void checkFormerName(
      Word name, @Nullable String version, DiagnosticCollector problems) {
    if (!Step.isName(name.text())) {
      problems.add(
          DiagnosticCode.INVALID_NAME,
          name.span(),
          name + " is not the name of a step",
          "write a former name, or a numbered step as the lock has it, like `2@3fa9c1d2`");
      return;
    }
    long raisedTo = Step.versionIn(name.text());
    if (raisedTo == 1 || (version != null && raisedTo > Long.parseLong(version))) {
      problems.add(
          DiagnosticCode.OUT_OF_RANGE,
          name.span(),
          "the schema has no step to version " + raisedTo + " that could be named",
          "the number is the version that the step led to, from 2 up to the schema's version");
    }
  }
}
