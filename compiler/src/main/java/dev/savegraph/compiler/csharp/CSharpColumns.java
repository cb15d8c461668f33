package dev.savegraph.compiler.csharp;

import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The code that moves a value between a column and C#. Scalars, strings and references take one
 * call to the runtime. A collection, an optional or an extern gets a pair of methods, in which all
 * types are exact, so that .NET needs no virtual call and no look-up of a type argument for an
 * item.
 */
final class CSharpColumns {
  private static final String FOR_EACH_ITEM =
      "for (int first = column.Begin(row), end = column.End(row), item = first; item < end; item++)";

  private final CSharpNames names;
  private final CSharpTypes types;

  /** The types that have methods, in the order of the numbers in those methods' names. */
  private final List<Type> compounds = new ArrayList<>();

  private final Map<Type, Integer> numbers = new HashMap<>();

  CSharpColumns(CSharpNames names) {
    this.names = names;
    types = new CSharpTypes(names, null);
  }

  /** The expression for the value in a row. */
  String read(Type declared, String column, String row) {
    Type type = inColumn(declared);
    if (type instanceof Type.Scalar || type instanceof Type.Enumeration) {
      return "%s.Scalar<%s>(%s)".formatted(column, types.spell(type), row);
    } else if (type == Type.Builtin.STRING || type == Type.Builtin.ANY) {
      return "%s.%s(%s)".formatted(column, methodOf(type), row);
    } else if (isScalars(type)) {
      String item = type instanceof Type.Sequence array ? types.spell(array.item()) : "byte";
      return "%s.Scalars<%s>(%s)".formatted(column, item, row);
    } else if (type instanceof Type.Reference reference) {
      String form = isLink(type) ? "%s.Link<%s>(%s)" : "(%2$s)%1$s.Reference(%3$s)";
      return String.format(form, column, types.declared(reference.target()), row);
    } else if (type instanceof Type.Struct struct) {
      return "Read%s(%s.Parts, %s)".formatted(names.type(struct.name()), column, row);
    } else if (type instanceof Type.Extern extern) {
      return "%s.Extern<%s>(%s, \"%s\", %s)"
          .formatted(
              column,
              types.adapterArguments(extern),
              row,
              extern.name(),
              read(extern.storedAs(), column, row));
    }
    return types.isReadOnly(type)
        ? refill(type, column, row, "new()")
        : "Read%s(%s, %s)".formatted(number(type), column, row);
  }

  /** The call that replaces the content of a list, queue, set or map by that of a row. */
  String refill(Type declared, String column, String row, String collection) {
    return "Read%s(%s, %s, %s)".formatted(number(inColumn(declared)), column, row, collection);
  }

  /** The call that adds a row. */
  String write(Type declared, String column, String value) {
    Type type = inColumn(declared);
    if (type instanceof Type.Struct struct) {
      return "Write%s(%s.Parts, %s)".formatted(names.type(struct.name()), column, value);
    }
    String method = methodOf(type);
    return method.isEmpty()
        ? "Write%s(%s, %s)".formatted(number(type), column, value)
        : "%s.%s(%s)".formatted(column, method, value);
  }

  /** Adds the methods that the calls so far need, and those that these need in turn. */
  void addMethods(CSharpText out) {
    for (int number = 0; number < compounds.size(); number++) {
      Type type = compounds.get(number);
      String spelled = types.spell(type);
      if (!(type instanceof Type.Extern)) {
        out.gap()
            .open(
                "private static %1$s Read%2$s(ColumnReader column, int row%3$s)"
                    .formatted(
                        spelled, number, types.isReadOnly(type) ? ", " + spelled + " value" : ""));
        addReading(type, out);
        out.close("");
      }
      out.gap()
          .open(
              "private static void Write%s(ColumnWriter column, %s value)"
                  .formatted(number, spelled));
      addWriting(type, out);
      out.close("");
    }
  }

  private void addReading(Type type, CSharpText out) {
    if (type instanceof Type.Maybe maybe) {
      out.line("if (column.IsNull(row)) return null;")
          .line("return " + read(maybe.value(), "column.Present", "column.PresentRow(row)") + ";");
      return;
    }
    if (type instanceof Type.Mapping map) {
      addHashedReading(
          read(map.key(), "column.Parts[0]", "item")
              + ", "
              + read(map.value(), "column.Parts[1]", "item"),
          out);
    } else if (type instanceof Type.Sequence sequence) {
      String item = read(sequence.item(), "column.Parts[0]", "item");
      switch (sequence.kind()) {
        case SET -> addHashedReading(item, out);
        case LIST -> addLoop("column.Restart(row, value)", "value.Add(" + item + ")", out);
        case QUEUE -> addLoop("value.Clear()", "value.Enqueue(" + item + ")", out);
        case ARRAY ->
            addLoop(
                "var value = column.NewArray<"
                    + types.spell(CSharpTypes.itemOf(sequence))
                    + ">(row)",
                "value[item - first] = " + item,
                out);
      }
    }
    out.line("return value;");
  }

  private static void addHashedReading(String entry, CSharpText out) {
    addLoop("column.Restart(row, value)", "ColumnReader.Append(value, " + entry + ")", out);
    out.line("column.Finish(row, value);");
  }

  private static void addLoop(String start, String step, CSharpText out) {
    out.line(start + ";").open(FOR_EACH_ITEM).line(step + ";").close("");
  }

  private void addWriting(Type type, CSharpText out) {
    if (type instanceof Type.Maybe maybe) {
      out.line(
              "if (value is { } present) "
                  + write(maybe.value(), "column.Present", "present")
                  + ";")
          .line("column.EndOptional(value is null);");
      return;
    } else if (type instanceof Type.Extern extern) {
      out.line(
          "if (column.Adapts<%s>(\"%s\", value, out var stored)) %s;"
              .formatted(
                  types.adapterArguments(extern),
                  extern.name(),
                  write(extern.storedAs(), "column", "stored")));
      return;
    }
    out.open("if (column.Admits(value))").open("foreach (var item in value)");
    if (type instanceof Type.Mapping map) {
      out.line(write(map.key(), "column.Parts[0]", "item.Key") + ";")
          .line(write(map.value(), "column.Parts[1]", "item.Value") + ";");
    } else if (type instanceof Type.Sequence sequence) {
      out.line(write(sequence.item(), "column.Parts[0]", "item") + ";");
    }
    out.close("").close("").line("column.EndRow();");
  }

  /** Strings and references have their null in their own column, so they need no code for it. */
  private Type inColumn(Type declared) {
    Type type = types.resolve(declared);
    Type value = types.resolve(type.withoutMaybe());
    boolean hasOwnNull =
        value == Type.Builtin.STRING
            || value == Type.Builtin.ANY
            || value instanceof Type.Reference;
    return hasOwnNull ? value : type;
  }

  /** The method of the runtime that does a type by itself, or else an empty string. */
  private static String methodOf(Type type) {
    if (type instanceof Type.Scalar || type instanceof Type.Enumeration) {
      return "Scalar";
    } else if (type instanceof Type.Reference) {
      return isLink(type) ? "Link" : "Reference";
    } else if (isScalars(type)) {
      return "Scalars";
    }
    return type == Type.Builtin.STRING ? "Text" : type == Type.Builtin.ANY ? "Any" : "";
  }

  private static boolean isLink(Type type) {
    return type instanceof Type.Reference reference && reference.kind() == Type.Reference.Kind.LINK;
  }

  private static boolean isScalars(Type type) {
    return type == Type.Builtin.BYTES
        || (type instanceof Type.Sequence sequence
            && sequence.kind() == Type.Sequence.Kind.ARRAY
            && sequence.item() instanceof Type.Scalar);
  }

  private int number(Type type) {
    return numbers.computeIfAbsent(
        type,
        key -> {
          compounds.add(key);
          return compounds.size() - 1;
        });
  }
}
