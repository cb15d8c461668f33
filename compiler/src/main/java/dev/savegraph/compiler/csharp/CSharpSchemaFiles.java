package dev.savegraph.compiler.csharp;

import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.InterfaceDef;
import dev.savegraph.type.Named;
import dev.savegraph.type.Removed;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The public class of the schema, and the internal one that ties its types to the runtime. */
final class CSharpSchemaFiles {
  /** The runtime refuses code with another number. Raise both when they stop fitting each other. */
  private static final int CONTRACT = 1;

  private final CSharpNames names;
  private final CSharpColumns columns;
  private final CSharpTypes types;
  private final Schema schema;
  private final CSharpText out = new CSharpText("Savegraph.Binding", "System.Collections.Generic");

  CSharpSchemaFiles(CSharpNames names) {
    this.names = names;
    columns = new CSharpColumns(names);
    types = new CSharpTypes(names, null);
    schema = names.schema();
  }

  String schemaClass() {
    return new CSharpText(names.schemaNamespace())
        .doc("The schema " + schema + ".")
        .open("public static partial class " + names.schemaClass())
        .doc("Saves and loads the objects of this schema.")
        .line(
            "public static global::Savegraph.SaveFormat Format { get; } = "
                + "global::Savegraph.Binding.%s.CreateFormat();".formatted(names.bindingClass()))
        .finish();
  }

  String bindingClass() {
    out.open("internal static class " + names.bindingClass());
    out.open("internal static SaveFormat CreateFormat()");
    array("string", "steps", schema.steps().stream().map(this::namesOfStep).map(CSharpText::quote));
    List<Declaration> stored =
        schema.declarations().stream().filter(type -> !(type instanceof InterfaceDef)).toList();
    array(
        "string",
        "descriptors",
        stored.stream().flatMap(type -> SchemaText.describe(type).lines()).map(CSharpText::quote));
    array("string", "history", history(stored).stream().map(CSharpText::quote));
    array("TypeBinding", "types", stored.stream().map(this::binding));
    out.line(
            "return SchemaBinding.CreateFormat(%s, \"%s\", %s, steps, descriptors, history, types);"
                .formatted(CONTRACT, schema.name(), schema.version()))
        .close("");
    for (Declaration type : stored) {
      if (type instanceof Composite composite) {
        addReader(composite);
        addWriter(composite);
      }
    }
    columns.addMethods(out);
    return out.finish();
  }

  private void array(String type, String name, Stream<String> items) {
    out.open(type + "[] " + name + " =");
    items.forEach(item -> out.line(item + ","));
    out.close(";");
  }

  private String namesOfStep(String step) {
    Named named = Named.find(names.checked().migrations(), step);
    return named == null ? step : (step + " " + String.join(" ", named.formerNames())).strip();
  }

  private List<String> history(List<Declaration> stored) {
    List<String> lines = new ArrayList<>();
    addHistory("", stored, schema.removed(), lines);
    for (Declaration type : stored) {
      if (type instanceof EnumDef enumDef) {
        addHistory(type.name() + ".", enumDef.constants(), enumDef.removed(), lines);
      } else if (type instanceof Composite composite) {
        addHistory(type.name() + ".", composite.fields(), composite.removed(), lines);
      }
      if (type instanceof ClassDef
          && names.checked().origin(type.name()).argument("java") != null) {
        lines.add(type.name() + " java");
      }
    }
    return lines;
  }

  private static void addHistory(
      String prefix, List<? extends Named> present, List<Removed> removed, List<String> lines) {
    present.stream()
        .filter(each -> !each.formerNames().isEmpty())
        .forEach(each -> lines.add(prefix + withFormerNames(each)));
    for (Removed each : removed) {
      lines.add(
          prefix
              + withFormerNames(each)
              + " removed"
              + (each.replacement() == null ? "" : " to=" + each.replacement()));
    }
  }

  private static String withFormerNames(Named named) {
    return named.name()
        + (named.formerNames().isEmpty() ? "" : " was=" + String.join(",", named.formerNames()));
  }

  private String binding(Declaration type) {
    if (!(type instanceof ClassDef classDef)) {
      Type value =
          type instanceof EnumDef
              ? new Type.Enumeration(type.name())
              : new Type.Struct(type.name());
      return "TypeBinding.OfValue(\"%s\", (column, row) => %s, (column, value) => %s)"
          .formatted(
              type.name(),
              columns.read(value, "column", "row"),
              columns.write(value, "column", "value"));
    }
    String full = names.fullType(type.name());
    String binding =
        "TypeBinding.OfClass<%1$s>(\"%2$s\", %3$s, Read%4$s, Write%4$s)"
            .formatted(
                full,
                type.name(),
                classDef.isAbstract() ? "null" : "() => new()",
                names.type(type.name()));
    if (classDef.keyIndex() < 0) {
      return binding;
    }
    Field key = classDef.fields().get(classDef.keyIndex());
    return binding
        + ".WithKey<%s>((value, adapters) => %s)"
            .formatted(
                full, storedKey(key.declaredType(), "value." + names.member(type, key.name())));
  }

  /** The expression for a key as a string or a {@code long}. */
  private String storedKey(Type declared, String value) {
    Type type = types.resolve(declared);
    if (type instanceof Type.Extern extern) {
      return storedKey(
          extern.storedAs(),
          "adapters.ToStored<%s>(\"%s\", %s)"
              .formatted(types.adapterArguments(extern), extern.name(), value));
    }
    return type == Type.Builtin.STRING ? value : "unchecked((long)" + value + ")";
  }

  private void addReader(Composite type) {
    String full = names.fullType(type.name());
    String method = "Read" + names.type(type.name());
    if (type instanceof StructDef) {
      out.gap()
          .open("private static " + full + " " + method + "(ColumnReader[] columns, int row)")
          .line(full + " value = default;");
    } else {
      out.gap()
          .open(
              "private static void "
                  + method
                  + "(ColumnReader[] columns, int row, "
                  + full
                  + " value)");
    }
    int position = callBase(type, "Read%s(columns, row, value);");
    for (Field field : type.fields()) {
      String member = "value." + names.member(type, field.name());
      String column = "columns[" + position++ + "]";
      boolean isKept = type instanceof ClassDef && types.isReadOnly(field.declaredType());
      out.line(
          isKept
              ? columns.refill(field.declaredType(), column, "row", member) + ";"
              : member + " = " + columns.read(field.declaredType(), column, "row") + ";");
    }
    if (type instanceof StructDef) {
      out.line("return value;");
    }
    out.close("");
  }

  private void addWriter(Composite type) {
    out.gap()
        .open(
            "private static void Write%s(ColumnWriter[] columns, %s value)"
                .formatted(names.type(type.name()), names.fullType(type.name())));
    int position = callBase(type, "Write%s(columns, value);");
    for (Field field : type.fields()) {
      String member = "value." + names.member(type, field.name());
      out.line(columns.write(field.declaredType(), "columns[" + position++ + "]", member) + ";");
    }
    out.close("");
  }

  /** Lets the method of the base do the inherited fields, and returns how many those are. */
  private int callBase(Composite type, String call) {
    ClassDef base = type instanceof ClassDef classDef ? schema.baseOf(classDef) : null;
    if (base == null) {
      return 0;
    }
    out.line(String.format(call, names.type(base.name())));
    return schema.lineage(base).stream().mapToInt(level -> level.fields().size()).sum();
  }
}
