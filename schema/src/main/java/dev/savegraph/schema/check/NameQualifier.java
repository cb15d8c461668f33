package dev.savegraph.schema.check;

import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.syntax.BuiltinTypes;
import dev.savegraph.schema.syntax.SyntaxTree;
import dev.savegraph.schema.syntax.SyntaxTree.AnnotationUse;
import dev.savegraph.schema.syntax.SyntaxTree.Decl;
import dev.savegraph.schema.syntax.SyntaxTree.FieldLine;
import dev.savegraph.schema.syntax.SyntaxTree.Head;
import dev.savegraph.schema.syntax.SyntaxTree.Member;
import dev.savegraph.schema.syntax.SyntaxTree.Removal;
import dev.savegraph.schema.syntax.SyntaxTree.TypeUse;
import dev.savegraph.schema.syntax.SyntaxTree.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives the names in the declarations of one schema the form that {@link AddOnBase} describes. A
 * schema's own name for a type hides that of a schema which it extends.
 */
final class NameQualifier {
  private final String prefix;
  private final Map<String, String> present;

  /** Former and removed names, so that a use of one gets the right hint. */
  private final Map<String, String> past;

  /**
   * @param prefix what goes before each name that the files declare
   * @param base that of the schema which the files extend
   */
  NameQualifier(String prefix, List<SyntaxTree.File> files, @Nullable NameQualifier base) {
    this.prefix = prefix;
    present = new HashMap<>(base == null ? Map.of() : base.present);
    past = new HashMap<>(base == null ? Map.of() : base.past);
    for (SyntaxTree.File file : files) {
      for (Decl decl : file.declarations()) {
        if (decl.kind() != SymbolKind.EXTENSION) {
          (decl.kind() == SymbolKind.REMOVED ? past : present)
              .put(decl.name(), prefix + decl.name());
          decl.head().formerNames().forEach(name -> past.put(name.text(), prefix + name.text()));
        }
      }
    }
  }

  /** Whether a qualified name is one that this schema declares. */
  boolean isOwn(String name) {
    return name.equals(prefix + NameSyntax.unqualified(name));
  }

  /** An extension gets the name of its class. */
  Decl qualify(Decl decl) {
    boolean isExtern = decl.kind() == SymbolKind.EXTERN;
    List<String> parameters = isExtern ? Word.texts(decl.listed()) : List.of();
    Head head = decl.head();
    return new Decl(
        decl.kind() == SymbolKind.EXTENSION
            ? new Head(
                head.kind(), used(head.name()), head.doc(), head.annotations(), head.extent())
            : declared(head),
        decl.isAbstract(),
        decl.isPartial(),
        isExtern ? decl.listed() : decl.listed().stream().map(this::used).toList(),
        decl.storedAs() == null ? null : used(decl.storedAs(), parameters),
        decl.members().stream().map(member -> qualify(member, decl.kind())).toList(),
        decl.isDamaged());
  }

  /** Only classes have members of several schemas, so only those members are qualified. */
  private Member qualify(Member member, SymbolKind owner) {
    boolean isShared = owner == SymbolKind.CLASS || owner == SymbolKind.EXTENSION;
    Head head = isShared ? declared(member.head()) : member.head();
    if (member instanceof FieldLine line) {
      boolean isKey = line.isKey() && owner != SymbolKind.EXTENSION;
      return new FieldLine(head, isKey, used(line.type(), List.of()), line.value());
    }
    return member instanceof Removal line ? new Removal(head, line.replacement()) : member;
  }

  private Head declared(Head head) {
    List<AnnotationUse> annotations = new ArrayList<>();
    for (AnnotationUse use : head.annotations()) {
      annotations.add(
          use.name().text().equals(Head.WAS)
              ? new AnnotationUse(
                  use.name(), use.arguments().stream().map(this::declared).toList(), use.extent())
              : use);
    }
    return new Head(head.kind(), declared(head.name()), head.doc(), annotations, head.extent());
  }

  private Word declared(Word name) {
    return new Word(prefix + name.text(), name.span());
  }

  private TypeUse used(TypeUse use, List<String> parameters) {
    return new TypeUse(
        parameters.contains(use.name().text()) ? use.name() : used(use.name()),
        use.arguments().stream().map(argument -> used(argument, parameters)).toList(),
        use.marks(),
        use.span());
  }

  private Word used(Word name) {
    String text = name.text();
    return BuiltinTypes.isReserved(text)
        ? name
        : new Word(present.getOrDefault(text, past.getOrDefault(text, text)), name.span());
  }
}
