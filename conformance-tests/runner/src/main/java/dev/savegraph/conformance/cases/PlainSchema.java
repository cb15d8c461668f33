package dev.savegraph.conformance.cases;

import static java.util.stream.Collectors.joining;

import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Literal;
import dev.savegraph.type.Named;
import dev.savegraph.type.Removed;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/**
 * Prints a schema with only what concerns its saves. It has no partial classes and no bindings to
 * existing types, and each extern is its stored type, so generated code needs no other code.
 */
final class PlainSchema {
  private final Schema schema;
  private final StringBuilder out = new StringBuilder();

  private PlainSchema(Schema schema) {
    this.schema = schema;
  }

  static String print(CheckedSchema checked, String packageName) {
    Schema schema = checked.schema();
    PlainSchema printer = new PlainSchema(schema);
    printer.out.append("schema %s version %s;\n".formatted(schema.name(), schema.version()));
    printer.out.append("package %s;\n\n".formatted(packageName));
    checked
        .migrations()
        .forEach(it -> printer.out.append(was(it) + "migration " + it.name() + ";\n"));
    schema.declarations().forEach(printer::declaration);
    printer.removed("", schema.removed());
    return printer.out.toString();
  }

  private void declaration(Declaration type) {
    out.append(was(type));
    if (type instanceof Composite composite) {
      out.append(type instanceof ClassDef owner ? head(owner) : "struct " + type.name());
      out.append(" {\n");
      composite.fields().forEach(this::field);
      removed("  ", composite.removed());
      out.append("}\n");
    } else if (type instanceof EnumDef enumDef) {
      out.append("enum ").append(type.name()).append(" {\n");
      enumDef.constants().forEach(each -> out.append("  " + was(each) + each.name() + ";\n"));
      removed("  ", enumDef.removed());
      out.append("}\n");
    } else {
      out.append("interface ").append(type.name()).append(";\n");
    }
  }

  private static String head(ClassDef type) {
    List<String> parents = new ArrayList<>(type.interfaces());
    if (type.base() != null) {
      parents.add(0, type.base());
    }
    return (type.isAbstract() ? "abstract class " : "class ")
        + type.name()
        + (parents.isEmpty() ? "" : " : " + String.join(", ", parents));
  }

  private void field(Field field) {
    out.append("  ").append(was(field)).append(field.isKey() ? "key " : "");
    out.append(field.name()).append(": ").append(field.type());
    if (field.defaultValue() != null) {
      out.append(" = ").append(value(field.defaultValue(), field.type()));
    }
    out.append(";\n");
  }

  private void removed(String indent, List<Removed> all) {
    for (Removed each : all) {
      out.append(indent).append(was(each)).append("removed ").append(each.name());
      out.append(each.replacement() == null ? "" : " -> " + each.replacement()).append(";\n");
    }
  }

  private static String was(Named named) {
    List<String> names = named.formerNames();
    return names.isEmpty() ? "" : "@was(\"" + String.join("\", \"", names) + "\") ";
  }

  private String value(Literal literal, Type declared) {
    Type type = declared.withoutMaybe();
    if (literal instanceof Literal.Atom atom) {
      return atom(atom.text(), type);
    }
    if (!(literal instanceof Literal.Items list)) {
      return "null";
    }
    List<Literal> items = list.items();
    if (type instanceof Type.Sequence sequence) {
      return items.stream().map(it -> value(it, sequence.item())).collect(joining(", ", "[", "]"));
    }
    List<String> entries = new ArrayList<>();
    if (type instanceof Type.Mapping map) {
      for (int i = 0; i < items.size(); i += 2) {
        entries.add(value(items.get(i), map.key()) + ": " + value(items.get(i + 1), map.value()));
      }
    } else {
      List<Field> fields = schema.structDef(((Type.Struct) type).name()).fields();
      for (int i = 0; i < items.size(); i++) {
        entries.add(fields.get(i).name() + ": " + value(items.get(i), fields.get(i).type()));
      }
    }
    return "{" + String.join(", ", entries) + "}";
  }

  private static String atom(String text, Type type) {
    if (type == Type.Builtin.STRING) {
      return text.chars().mapToObj(PlainSchema::escape).collect(joining("", "\"", "\""));
    } else if (type == Type.Scalar.CHAR) {
      return "'" + escape(Integer.parseInt(text)) + "'";
    } else if (type == Type.Builtin.BYTES) {
      byte[] bytes = HexFormat.of().parseHex(text);
      return "[" + HexFormat.ofDelimiter(", ").withPrefix("0x").formatHex(bytes) + "]";
    } else if (type == Type.Scalar.FLOAT32 || type == Type.Scalar.FLOAT64) {
      return text.replace("Infinity", "inf").toLowerCase(Locale.ROOT);
    }
    return text;
  }

  private static String escape(int unit) {
    boolean isPlain = unit >= ' ' && unit <= '~' && "\\\"'".indexOf(unit) < 0;
    return isPlain ? Character.toString(unit) : "\\u%04x".formatted(unit);
  }
}
