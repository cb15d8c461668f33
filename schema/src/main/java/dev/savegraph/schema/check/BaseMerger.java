package dev.savegraph.schema.check;

import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.model.Origin;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.syntax.SyntaxTree;
import dev.savegraph.schema.syntax.SyntaxTree.Decl;
import dev.savegraph.schema.syntax.SyntaxTree.FieldLine;
import dev.savegraph.schema.syntax.SyntaxTree.Member;
import dev.savegraph.schema.syntax.SyntaxTree.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes one set of declarations of an add-on and the schemas that it extends, so that the usual
 * checks apply to both. The members of each {@code extend} block move into their class.
 */
final class BaseMerger {
  private final DiagnosticCollector problems;
  private final List<SyntaxTree.File> files = new ArrayList<>();

  /** The first declaration of each name. */
  private final Map<String, Decl> types = new HashMap<>();

  private final Map<String, List<Decl>> extensions = new HashMap<>();
  private final Map<String, Origin> ownExtensions = new HashMap<>();
  private final List<Word> unknownClasses = new ArrayList<>();

  BaseMerger(
      List<SchemaChecker.Base> bases, List<SyntaxTree.File> own, DiagnosticCollector problems) {
    this.problems = problems;
    NameQualifier names = null;
    for (SchemaChecker.Base base : bases) {
      names = new NameQualifier(base.name() + ":", base.files(), names);
      add(base.files(), names, false);
    }
    add(own, new NameQualifier("", own, names), true);
    files.replaceAll(
        file -> withDeclarations(file, file.declarations().stream().map(this::extended).toList()));
  }

  /** The files of all the schemas, without their extensions. */
  List<SyntaxTree.File> files() {
    return files;
  }

  /** The add-on's own extensions, by the name of their class. */
  Map<String, Origin> extensions() {
    return ownExtensions;
  }

  /** Reports the extensions of classes that no schema declares. */
  void reportUnknown(DeclarationTable declarations) {
    unknownClasses.forEach(declarations::resolve);
  }

  private void add(List<SyntaxTree.File> schema, NameQualifier names, boolean isOwn) {
    for (SyntaxTree.File file : schema) {
      List<Decl> declared =
          file.declarations().stream()
              .filter(decl -> decl.kind() != SymbolKind.EXTENSION)
              .map(names::qualify)
              .toList();
      declared.stream()
          .filter(decl -> decl.kind() != SymbolKind.REMOVED)
          .forEach(decl -> types.putIfAbsent(decl.name(), decl));
      files.add(withDeclarations(file, declared));
    }
    boolean isAddOn =
        schema.stream()
            .flatMap(file -> file.schemaLines().stream())
            .anyMatch(line -> line.base() != null);
    Map<String, Span> seen = new HashMap<>();
    for (SyntaxTree.File file : schema) {
      for (Decl written : file.declarations()) {
        if (written.kind() != SymbolKind.EXTENSION) {
          continue;
        }
        refuseKeys(written);
        Decl extension = names.qualify(written);
        Span first = seen.putIfAbsent(extension.name(), extension.span());
        if (first != null) {
          problems.repeated("the " + extension, extension.span(), first);
        } else if (hasClass(extension, names, isAddOn)) {
          extensions.computeIfAbsent(extension.name(), any -> new ArrayList<>()).add(extension);
          if (isOwn) {
            ownExtensions.put(extension.name(), ModelBuilder.origin(extension.head(), file, false));
          }
        }
      }
    }
  }

  private boolean hasClass(Decl extension, NameQualifier names, boolean isAddOn) {
    Decl host = types.get(extension.name());
    if (host != null && names.isOwn(host.name())) {
      refuse(extension, host + " belongs to this schema", "write the fields in its declaration");
    } else if (!isAddOn) {
      refuse(
          extension,
          "only an add-on can extend a class",
          "name its base, as in `schema Magic version 1 extends Town;`");
    } else if (host == null) {
      unknownClasses.add(extension.head().name());
    } else if (host.kind() != SymbolKind.CLASS) {
      refuse(
          extension,
          host + " is no class, so it cannot be extended",
          "extend the classes that hold or list it");
    } else {
      return true;
    }
    return false;
  }

  private void refuse(Decl extension, String message, String hint) {
    problems.add(DiagnosticCode.INVALID_EXTENSION, extension.span(), message, hint);
  }

  private void refuseKeys(Decl extension) {
    for (FieldLine field : extension.members(FieldLine.class)) {
      if (field.isKey()) {
        problems.add(
            DiagnosticCode.INVALID_KEY,
            field.span(),
            "an added field cannot be a key",
            "leave out `key`: saves from before the add-on have no value for it");
      }
    }
  }

  private Decl extended(Decl decl) {
    List<Decl> added = extensions.get(decl.name());
    if (added == null || decl.kind() != SymbolKind.CLASS) {
      return decl;
    }
    List<Member> members = new ArrayList<>(decl.members());
    added.forEach(extension -> members.addAll(extension.members()));
    return new Decl(
        decl.head(),
        decl.isAbstract(),
        decl.isPartial(),
        decl.listed(),
        null,
        members,
        decl.isDamaged());
  }

  private static SyntaxTree.File withDeclarations(SyntaxTree.File file, List<Decl> declarations) {
    return new SyntaxTree.File(
        file.source(),
        file.packageLine(),
        file.schemaLines(),
        file.migrations(),
        declarations,
        file.comments(),
        file.unread(),
        file.isCutShort());
  }
}
