package dev.savegraph.schema.check;

import static java.util.Objects.requireNonNull;

import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.schema.format.SchemaFormatter;
import dev.savegraph.schema.model.AddOnBase;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.model.ExternDef;
import dev.savegraph.schema.model.MigrationDef;
import dev.savegraph.schema.model.Origin;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.source.Source;
import dev.savegraph.schema.syntax.SyntaxTree;
import dev.savegraph.schema.syntax.SyntaxTree.Decl;
import dev.savegraph.schema.syntax.SyntaxTree.Head;
import dev.savegraph.schema.syntax.SyntaxTree.Member;
import dev.savegraph.schema.syntax.SyntaxTree.Word;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.InterfaceDef;
import dev.savegraph.type.Removed;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Assembles the result from files that have passed every check. */
final class ModelBuilder {
  private final InheritanceCheck inheritance;
  private final FieldCheck fields;

  private final List<Declaration> declarations = new ArrayList<>();
  private final List<Removed> removedTypes = new ArrayList<>();
  private final List<ExternDef> externs = new ArrayList<>();
  private final List<MigrationDef> migrations = new ArrayList<>();
  private final Map<String, Origin> origins = new HashMap<>();

  ModelBuilder(InheritanceCheck inheritance, FieldCheck fields) {
    this.inheritance = inheritance;
    this.fields = fields;
  }

  /** {@code files} are the schema's own, and {@code bases} names those that it extends. */
  CheckedSchema build(
      List<SyntaxTree.File> files, List<String> bases, BaseMerger merged, int version) {
    Origin schemaLine = null;
    for (SyntaxTree.File file : files) {
      for (SyntaxTree.SchemaLine line : file.schemaLines()) {
        schemaLine = origin(line.head(), file, false);
      }
      for (Head head : file.migrations()) {
        List<String> former = Word.texts(head.formerNames());
        migrations.add(new MigrationDef(head.name().text(), former, origin(head, file, false)));
      }
    }
    for (SyntaxTree.File file : merged.files()) {
      file.declarations().forEach(decl -> add(decl, file));
    }
    String name = requireNonNull(schemaLine).span().text();
    Schema schema = SchemaAccess.create(name, version, declarations, removedTypes);
    AddOnBase base = null;
    if (!bases.isEmpty()) {
      base = new AddOnBase(bases, AddOnBase.basePart(schema), merged.extensions());
      schema = base.ownPart(schema);
    }
    List<Source> sources = files.stream().map(SyntaxTree.File::source).toList();
    Supplier<List<String>> texts =
        () -> sources.stream().map(SchemaFormatter::withoutComments).sorted().toList();
    return new CheckedSchema(schema, schemaLine, externs, migrations, origins, texts, base);
  }

  private void add(Decl decl, SyntaxTree.File file) {
    Origin origin = origin(decl.head(), file, decl.isPartial());
    origins.put(decl.name(), origin);
    for (Member member : decl.members()) {
      origins.put(
          CheckedSchema.memberKey(decl.name(), member.name()), origin(member.head(), file, false));
    }
    if (decl.kind() == SymbolKind.REMOVED) {
      removedTypes.add(removed(decl.head(), null));
    } else if (decl.kind() == SymbolKind.EXTERN) {

      externs.add(new ExternDef(decl.name(), Word.texts(decl.listed())));
    } else {
      declarations.add(declaration(decl, SchemaLimits.FIRST_NUMBER + declarations.size()));
    }
  }

  private Declaration declaration(Decl decl, int number) {
    String name = decl.name();
    List<String> former = Word.texts(decl.head().formerNames());
    List<Removed> removed = new ArrayList<>();
    List<EnumDef.Constant> constants = new ArrayList<>();
    for (Member member : decl.members()) {
      if (member instanceof SyntaxTree.Removal removal) {
        removed.add(removed(removal.head(), removal.replacement()));
      } else if (member instanceof SyntaxTree.Constant) {
        List<String> formerNames = Word.texts(member.head().formerNames());
        constants.add(new EnumDef.Constant(member.name(), constants.size(), formerNames));
      }
    }
    return switch (decl.kind()) {
      case ENUM -> new EnumDef(name, number, former, constants, removed);
      case INTERFACE -> new InterfaceDef(name, number, former);
      case STRUCT -> new StructDef(name, number, former, fields.of(name), removed);
      default -> {
        InheritanceCheck.Lineage lineage = requireNonNull(inheritance.of(name));
        yield new ClassDef(
            name,
            number,
            former,
            decl.isAbstract(),
            lineage.base(),
            lineage.interfaces(),
            fields.of(name),
            removed);
      }
    };
  }

  private static Removed removed(Head head, @Nullable Word replacement) {
    return new Removed(
        head.name().text(),
        Word.texts(head.formerNames()),
        replacement == null ? null : replacement.text());
  }

  static Origin origin(Head head, SyntaxTree.File file, boolean isPartial) {
    Map<String, List<String>> annotations = new HashMap<>();
    for (SyntaxTree.AnnotationUse use : head.annotations()) {
      annotations.computeIfAbsent(use.name().text(), name -> Word.texts(head.arguments(name)));
    }
    return new Origin(head.name().span(), head.doc(), file.packageName(), isPartial, annotations);
  }
}
