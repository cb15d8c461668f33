package dev.savegraph.compiler.typescript;

import static dev.savegraph.compiler.typescript.TypeScriptTypes.name;
import static java.util.stream.Collectors.joining;

import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes the module: a type for each declaration, their table by name, and the descriptors. */
final class TypeScriptModule {
  private final CheckedSchema checked;
  private final Schema schema;
  private final StringBuilder out = new StringBuilder();

  /** The classes that list each interface. */
  private final Map<String, List<String>> implementers = new HashMap<>();

  TypeScriptModule(CheckedSchema checked) {
    this.checked = checked;
    this.schema = checked.schema();
    for (Declaration declaration : schema.declarations()) {
      if (declaration instanceof ClassDef type) {
        for (String listed : type.interfaces()) {
          implementers.computeIfAbsent(listed, unused -> new ArrayList<>()).add(name(type.name()));
        }
      }
    }
  }

  String text() {
    out.append("import type * as $ from \"savegraph\";\n");
    schema.declarations().forEach(this::declare);
    out.append("\n/** The classes, interfaces and structs by their names in the schema. */\n");
    out.append("export interface Types {\n");
    for (Declaration declaration : schema.declarations()) {
      if (!(declaration instanceof EnumDef)) {
        out.append("  %s: %s;\n".formatted(declaration.name(), name(declaration.name())));
      }
    }
    out.append("}\n\n/** For `create`, and for the option `descriptors` of `load`. */\n");
    // Descriptors are printable ASCII, in which only these three have a meaning for a template.
    String escaped = SchemaText.describeAll(schema).replaceAll("[\\\\`$]", "\\\\$0");
    out.append("export const descriptors: $.Descriptors<Types> = `").append(escaped).append("`;\n");
    return out.toString();
  }

  private void declare(Declaration declaration) {
    out.append('\n');
    comment("", checked.origin(declaration.name()).doc());
    String name = name(declaration.name());
    if (declaration instanceof Composite composite) {
      out.append("export interface ").append(name);
      if (composite instanceof ClassDef type) {
        out.append(" extends ").append(type.base() == null ? "$.SaveObject" : name(type.base()));
      }
      out.append(" {\n");
      for (Field field : composite.fields()) {
        if (!field.isSide()) {
          comment("  ", checked.origin(composite.name(), field.name()).doc());
          out.append("  %s: %s;\n".formatted(field.name(), TypeScriptTypes.of(field.type())));
        }
      }
      out.append("}\n");
    } else {
      List<String> choices =
          declaration instanceof EnumDef type
              ? type.constants().stream().map(constant -> '"' + constant.name() + '"').toList()
              : implementers.getOrDefault(declaration.name(), List.of("never"));
      out.append("export type %s = %s;\n".formatted(name, String.join(" | ", choices)));
    }
  }

  private void comment(String indent, String doc) {
    if (doc.isEmpty()) {
      return;
    }
    List<String> lines = doc.replace("*/", "*\\/").lines().toList();
    if (lines.size() == 1) {
      out.append(indent).append("/** ").append(lines.get(0)).append(" */\n");
    } else {
      out.append(
          lines.stream()
              .map(line -> (indent + " * " + line).stripTrailing())
              .collect(joining("\n", indent + "/**\n", "\n" + indent + " */\n")));
    }
  }
}
