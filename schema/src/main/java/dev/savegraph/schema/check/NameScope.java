package dev.savegraph.schema.check;

import dev.savegraph.internal.schema.Bounds;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.syntax.SyntaxTree.Head;
import dev.savegraph.schema.syntax.SyntaxTree.Kind;
import dev.savegraph.schema.syntax.SyntaxTree.Word;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The present, former and removed names of one scope. Each belongs to one thing for good. */
public final class NameScope {

  /** A name, and the thing that has it or had it. */
  private record Claim(Word name, Head owner, boolean isFormer) {
    boolean isPresent() {
      return !isFormer && owner.kind() != Kind.REMOVED;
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
  public NameScope(String place, @Nullable NameScope base, DiagnosticCollector problems) {
    this.place = place;
    this.base = base;
    this.problems = problems;
  }

  /** Claims all names of a thing, reporting those that are taken. */
  public void add(Head head) {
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
      if (earlier != null && (scope == this || earlier.owner().kind() != Kind.REMOVED)) {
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
  @Nullable String history(String name) {
    Claim claim = claims.get(name);
    if (claim == null || claim.isPresent()) {
      return null;
    }
    return claim.owner().kind() == Kind.REMOVED
        ? DiagnosticCollector.quote(name) + " has been removed"
        : "it has been renamed: write " + claim.owner().name();
  }

  /** Whether a name can be declared. Reports why not. */
  public static boolean checkSpelling(Word name, DiagnosticCollector problems) {
    String text = name.text();
    if (text.length() > Bounds.MAX_NAME_LENGTH) {
      String message = "this name is longer than " + Bounds.MAX_NAME_LENGTH + " characters";
      problems.add(DiagnosticCode.INVALID_NAME, name.span(), message, null);
      return false;
    }
    boolean isValid = SchemaText.isName(text);
    if (!isValid) {
      problems.add(
          DiagnosticCode.INVALID_NAME,
          name.span(),
          name + " is not a valid name",
          "use only the ASCII letters, digits and `_`, and no digit first");
    }
    return isValid;
  }
}
