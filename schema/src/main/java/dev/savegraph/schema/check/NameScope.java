package dev.savegraph.schema.check;

import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.syntax.SyntaxTree.Head;
import dev.savegraph.schema.syntax.SyntaxTree.Word;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The present, former and removed names of one scope. Old saves know things by name, so no name may
 * ever be used for a second thing.
 */
final class NameScope {

  /** A name, and the thing that has it or had it. */
  private record Claim(Word name, Head owner, boolean isFormer) {
    boolean isPresent() {
      return !isFormer && owner.kind() != SymbolKind.REMOVED;
    }

    String describe() {
      if (isFormer) {
        return "a former name of " + owner.name();
      }
      return isPresent() ? "the name of " + owner.kind().withArticle() : "a removed name";
    }
  }

  private final Map<String, Claim> claims = new HashMap<>();
  private final @Nullable NameScope base;
  private final String place;
  private final DiagnosticCollector problems;

  /**
   * @param place what messages call this scope
   * @param base the scope of the base class
   */
  NameScope(String place, @Nullable NameScope base, DiagnosticCollector problems) {
    this.place = place;
    this.base = base;
    this.problems = problems;
  }

  /** Claims all names of a thing, reporting those that are taken. */
  void add(Head head) {
    claim(new Claim(head.name(), head, false));
    for (Word former : head.formerNames()) {
      claim(new Claim(former, head, true));
    }
  }

  private void claim(Claim claim) {
    String name = claim.name().text();
    for (NameScope scope = this; scope != null; scope = scope.base) {
      Claim earlier = scope.claims.get(name);
      // A field that has moved down from a base leaves a `removed` line there.
      if (earlier != null && (scope == this || earlier.owner().kind() != SymbolKind.REMOVED)) {
        String message = claim.name() + " is already " + earlier.describe() + " in " + scope.place;
        problems.add(
            DiagnosticCode.NAME_CLASH
                .at(claim.name().span(), message)
                .withHint(hint(claim, earlier, scope != this))
                .withRelated(earlier.name().span(), "the name is first used here"));
        return;
      }
    }
    claims.put(name, claim);
  }

  private static String hint(Claim claim, Claim earlier, boolean isInherited) {
    if (!claim.isPresent() || !earlier.isPresent()) {
      return "old saves know things by name, so a name is never used for a second thing";
    }
    return isInherited ? "it is inherited: delete this one, or rename it" : "rename one of them";
  }

  /** A hint for somebody who uses a name that is no longer in use; null for other names. */
  @Nullable Diagnostic withHistory(Diagnostic problem, String name) {
    Claim claim = claims.get(name);
    if (claim == null || claim.isPresent()) {
      return null;
    }
    return claim.owner().kind() == SymbolKind.REMOVED
        ? problem.withHint(DiagnosticCollector.quote(name) + " has been removed")
        : problem
            .withHint("it has been renamed: write " + claim.owner().name())
            .withReplacement(claim.owner().name().text());
  }
}
