package dev.savegraph.internal.schema;

import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.type.AddOnDef;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.InterfaceDef;
import dev.savegraph.type.Literal;
import dev.savegraph.type.Removed;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what {@link SchemaText} prints. A member's line may stand before or after its type's. */
final class SchemaLines {
  private final List<Line> types = new ArrayList<>();
  private final Map<String, List<Line>> membersByOwner = new HashMap<>();
  private final Map<String, Type> valueTypes = TypeText.builtins();
  private int lineNumber;

  private final String text;

  SchemaLines(String text) {
    this.text = text;
  }

  Schema toSchema(String name, int version, List<String> steps, List<AddOnDef> addOns) {
    try {
      sortLines();
      List<Declaration> declarations = new ArrayList<>();
      List<Removed> removed = new ArrayList<>();
      for (Line line : types) {
        if (line.keyword.equals("removed")) {
          removed.add(removed(line));
        } else {
          declarations.add(declaration(line));
        }
      }
      for (List<Line> orphans : membersByOwner.values()) {
        lineNumber = orphans.get(0).number;
        throw new IllegalArgumentException("the type of this member is not declared");
      }
      return SchemaAccess.create(name, version, declarations, removed, steps, addOns);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("line " + lineNumber + ": " + e.getMessage(), e);
    }
  }

  private void sortLines() {
    for (int start = 0; start < text.length(); ) {
      lineNumber++;
      int end = text.indexOf('\n', start);
      if (end < 0) {
        throw new IllegalArgumentException("the line does not end");
      }
      Line line = new Line(lineNumber, text.substring(start, end));
      start = end + 1;
      if (line.owner != null) {
        List<Line> members = membersByOwner.get(line.owner);
        if (members == null) {
          members = new ArrayList<>();
          membersByOwner.put(line.owner, members);
        }
        members.add(line);
        continue;
      }
      types.add(line);
      if (line.keyword.equals("struct")) {
        valueTypes.put(line.name, new Type.Struct(line.name));
      } else if (line.keyword.equals("enum")) {
        valueTypes.put(line.name, new Type.Enumeration(line.name));
      }
    }
  }

  private Declaration declaration(Line line) {
    List<Field> fields = new ArrayList<>();
    List<EnumDef.Constant> constants = new ArrayList<>();
    List<Removed> removed = new ArrayList<>();
    List<Line> members = membersByOwner.remove(line.name);
    boolean hasFields = line.keyword.equals("class") || line.keyword.equals("struct");
    for (Line member : members == null ? List.<Line>of() : members) {
      lineNumber = member.number;
      if (member.keyword.equals("field") && hasFields) {
        fields.add(field(member));
      } else if (member.keyword.equals("constant") && line.keyword.equals("enum")) {
        constants.add(new EnumDef.Constant(member.name, member.integer(), member.names("was=")));
      } else if (member.keyword.equals("removed")) {
        removed.add(removed(member));
      } else {
        throw new IllegalArgumentException("this kind of type has no such member");
      }
      member.finish();
    }
    lineNumber = line.number;
    int number = line.integer();
    Declaration declaration =
        switch (line.keyword) {
          case "class" -> classDef(line, number, fields, removed);
          case "struct" -> new StructDef(line.name, number, line.names("was="), fields, removed);
          case "enum" -> new EnumDef(line.name, number, line.names("was="), constants, removed);
          case "interface" -> new InterfaceDef(line.name, number, line.names("was="));
          default -> throw new IllegalArgumentException("the first word is unknown");
        };
    line.finish();
    return declaration;
  }

  private static ClassDef classDef(
      Line line, int number, List<Field> fields, List<Removed> removed) {
    boolean isAbstract = line.flag("abstract");
    String base = line.name("base=");
    List<String> interfaces = line.names("is=");
    return new ClassDef(
        line.name, number, line.names("was="), isAbstract, base, interfaces, fields, removed);
  }

  private Field field(Line line) {
    int slot = line.slot();
    Type type = TypeText.parse(line.word(), valueTypes);
    boolean isKey = line.flag("key");
    List<String> formerNames = line.names("was=");
    String literal = line.option("default=");
    Literal defaultValue = literal == null ? null : LiteralText.parse(literal);
    return new Field(line.name, slot, formerNames, type, isKey, defaultValue);
  }

  private Removed removed(Line line) {
    lineNumber = line.number;
    Removed removed = new Removed(line.name, line.names("was="), line.name("to="));
    line.finish();
    return removed;
  }

  /** The words of one line, taken from left to right. */
  private static final class Line {
    final int number;
    final String keyword;
    final @Nullable String owner;
    final String name;
    private final String[] words;
    private int next = 2;

    Line(int number, String text) {
      this.number = number;
      words = text.split(" ", -1);
      if (words.length < 2) {
        throw new IllegalArgumentException("a word is missing");
      }
      keyword = words[0];
      int dot = words[1].indexOf('.');
      owner = dot < 0 ? null : words[1].substring(0, dot);
      name = words[1].substring(dot + 1);
      if (keyword.equals("constant")) {
        SchemaText.checkName(name);
      } else if (keyword.equals("field")) {
        NameSyntax.checkField(name);
      } else {
        NameSyntax.checkQualified(name);
      }
    }

    String word() {
      if (next == words.length) {
        throw new IllegalArgumentException("a word is missing");
      }
      return words[next++];
    }

    int integer() {
      return integer(word());
    }

    int slot() {
      String word = word();
      if (word.startsWith("+")) {
        return SchemaLimits.FIRST_ANNEX_SLOT + integer(word.substring(1));
      }
      // A number that is too high must not pass for a slot of the annex, but fail SchemaInvariants.
      return Math.min(integer(word), SchemaLimits.MAX_SLOT + 1);
    }

    private static int integer(String word) {
      boolean valid = !word.isEmpty() && word.length() <= 5;
      for (int i = 0; i < word.length(); i++) {
        valid &= word.charAt(i) >= '0' && word.charAt(i) <= '9';
      }
      if (!valid) {
        throw new IllegalArgumentException("a number is malformed");
      }
      return Integer.parseInt(word);
    }

    boolean flag(String flag) {
      boolean found = next < words.length && words[next].equals(flag);
      next += found ? 1 : 0;
      return found;
    }

    @Nullable String option(String label) {
      boolean found = next < words.length && words[next].startsWith(label);
      return found ? word().substring(label.length()) : null;
    }

    @Nullable String name(String label) {
      String found = option(label);
      return found == null ? null : NameSyntax.checkQualified(found);
    }

    List<String> names(String label) {
      String found = option(label);
      List<String> names = found == null ? List.of() : List.of(found.split(",", -1));
      for (String each : names) {
        NameSyntax.checkQualified(each);
      }
      return names;
    }

    void finish() {
      if (next < words.length) {
        throw new IllegalArgumentException("a word is unknown or out of order");
      }
    }
  }
}
