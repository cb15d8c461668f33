package dev.savegraph.compiler.csharp;

import dev.savegraph.compiler.backend.Backend;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.diagnostic.DiagnosticCollector;
import dev.savegraph.schema.extension.AnnotationDef;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.model.SymbolKind;
import dev.savegraph.schema.source.Span;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Generates C# 9 sources: a file for each type, and two for the schema. */
public final class CSharpBackend implements Backend {
  /** The annotation that gives an extern its C# type. */
  static final String ANNOTATION = "csharp";

  /** .NET makes no array of items over 64 KiB, and an entry of a dictionary holds two values. */
  private static final int MAX_STRUCT_VALUES = 2_000;

  /** .NET loads no class with over 65,535 fields. The rest is left for the user's half. */
  private static final int MAX_CLASS_FIELDS = 60_000;

  private static final Pattern TYPE_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}_]*");

  @Override
  public String name() {
    return "csharp";
  }

  @Override
  public String folderDescription() {
    return "The folder for C# sources.";
  }

  @Override
  public List<FileType> fileTypes() {
    return List.of(new FileType(".cs", "//"));
  }

  @Override
  public List<AnnotationDef> annotations() {
    return List.of(
        new AnnotationDef(
            ANNOTATION,
            "@csharp(\"System.Guid\")",
            Set.of(SymbolKind.EXTERN),
            new AnnotationDef.Arity(1, 1, "one C# name"),
            CSharpBackend::checkTypeName));
  }

  @Override
  public List<Diagnostic> check(CheckedSchema checked) {
    Schema schema = checked.schema();
    List<Diagnostic> problems = new ArrayList<>();
    for (Declaration type : schema.declarations()) {
      String problem = null;
      if (type instanceof StructDef
          && inlineValues(schema, new Type.Struct(type.name())) > MAX_STRUCT_VALUES) {
        problem = "holds more than " + MAX_STRUCT_VALUES + " values, with its structs spelled out";
      } else if (type instanceof ClassDef owner
          && schema.lineage(owner).stream().mapToInt(level -> level.fields().size()).sum()
              > MAX_CLASS_FIELDS) {
        problem = "has more than " + MAX_CLASS_FIELDS + " fields, with those of its bases";
      }
      if (problem != null) {
        problems.add(
            Diagnostic.of(
                    "csharp-limit",
                    "`" + type.name() + "` " + problem,
                    checked.origin(type.name()).span())
                .withHint(
                    "that is too large for .NET; move some fields into a class of their own"));
      }
    }
    return problems;
  }

  @Override
  public Map<String, String> generate(CheckedSchema checked) {
    CSharpNames names = new CSharpNames(checked);
    Map<String, String> files = new TreeMap<>();
    for (Declaration type : checked.schema().declarations()) {
      files.put(
          names.file(names.namespace(type.name()), names.type(type.name())),
          new CSharpTypeFile(names, type).text());
    }
    CSharpSchemaFiles schemaFiles = new CSharpSchemaFiles(names);
    files.put(names.file(names.schemaNamespace(), names.schemaClass()), schemaFiles.schemaClass());
    files.put(
        names.file(names.schemaNamespace(), names.schemaClass() + ".Binding"),
        schemaFiles.bindingClass());
    return files;
  }

  private static int inlineValues(Schema schema, Type type) {
    return type.withoutMaybe() instanceof Type.Struct struct
        ? schema.structDef(struct.name()).fields().stream()
            .mapToInt(field -> inlineValues(schema, field.type()))
            .sum()
        : 1;
  }

  private static @Nullable Diagnostic checkTypeName(String text, Span place) {
    boolean isName =
        Arrays.stream(text.split("\\.", -1))
            .allMatch(
                part -> TYPE_NAME.matcher(part).matches() && !CSharpNames.KEYWORDS.contains(part));
    return isName
        ? null
        : DiagnosticCode.INVALID_ANNOTATION
            .at(place, DiagnosticCollector.quote(text) + " is not the full name of a C# type")
            .withHint("write it like `@csharp(\"System.Decimal\")`, without type arguments");
  }
}
