package dev.savegraph.internal.schema;

import dev.savegraph.type.AddOnDef;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.InterfaceDef;
import dev.savegraph.type.Named;
import dev.savegraph.type.Removed;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The declarations of a schema as lines of ASCII, one for each type and member. Saves, locks and
 * generated code all hold their schema in this form.
 *
 * <pre>
 * enum Job 64
 * constant Job.IDLE 0
 * class Agent 67 base=Item is=Task was=Actor
 * field Agent.health 4 int32 was=hp default="100"
 * removed Agent.mana
 * </pre>
 */
public final class SchemaText {

  private SchemaText() {}

  /** All that the schema declares and removes. */
  public static String print(Schema schema) {
    StringBuilder out = new StringBuilder();
    for (Declaration declaration : schema.declarations()) {
      print(declaration, true, out);
    }
    printRemoved("", schema.removed(), out);
    return out.toString();
  }

  /** What a save says of a type: its present state, with stored types only. */
  public static String describe(Declaration declaration) {
    StringBuilder out = new StringBuilder();
    print(declaration, false, out);
    return out.toString();
  }

  /** The name, version and steps of a schema, and what a save would say of each of its types. */
  public static String describeAll(Schema schema) {
    StringBuilder out = new StringBuilder();
    out.append("schema ").append(schema.name()).append(' ').append(schema.version()).append('\n');
    for (String step : schema.steps()) {
      out.append("step ").append(step).append('\n');
    }
    List<Declaration> types = new ArrayList<>(schema.declarations());
    types.sort(Comparator.comparingInt(Declaration::number));
    for (Declaration type : types) {
      if (!(type instanceof InterfaceDef)) {
        print(type, false, out);
      }
    }
    return out.toString();
  }

  /**
   * Reads lines that end in {@code \n}. This checks their form; {@link SchemaInvariants} their
   * sense.
   *
   * @throws IllegalArgumentException with the number of the line and what is wrong with it
   */
  public static Schema parse(String name, int version, String text) {
    return parse(name, version, List.of(), List.of(), text);
  }

  /** The same for a schema that has steps or add-ons. */
  public static Schema parse(
      String name, int version, List<String> steps, List<AddOnDef> addOns, String text) {
    return new SchemaLines(text).toSchema(name, version, steps, addOns);
  }

  /** A type as one word, without the schemas that declare its parts. */
  public static String unqualified(Type type) {
    StringBuilder out = new StringBuilder();
    TypeText.print(type, out);
    return out.toString().replaceAll("\\w+:", "");
  }

  /** The 64-bit FNV-1a hash of some lines. Generated code holds such hashes as constants. */
  public static long hash(String lines) {
    long hash = 0xcbf29ce484222325L;
    for (int i = 0; i < lines.length(); i++) {
      hash = (hash ^ lines.charAt(i)) * 0x100000001b3L;
    }
    return hash;
  }

  /** Returns {@code name} if it {@link #isName is one}, and throws otherwise. */
  public static String checkName(String name) {
    if (!isName(name)) {
      throw new IllegalArgumentException("a name is malformed");
    }
    return name;
  }

  /** Whether this is an ASCII identifier, and not too long. */
  public static boolean isName(String name) {
    boolean valid =
        !name.isEmpty() && name.length() <= SchemaLimits.MAX_NAME_LENGTH && name.charAt(0) > '9';
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      valid &= c == '_' || ((c | ' ') >= 'a' && (c | ' ') <= 'z') || (c >= '0' && c <= '9');
    }
    return valid;
  }

  private static void print(Declaration declaration, boolean whole, StringBuilder out) {
    out.append(keyword(declaration)).append(' ').append(declaration.name());
    out.append(' ').append(declaration.number());
    if (declaration instanceof ClassDef type) {
      out.append(type.isAbstract() ? " abstract" : "");
      out.append(type.base() == null ? "" : " base=" + type.base());
      printNames(" is=", type.interfaces(), out);
    }
    printFormerNames(declaration, whole, out);
    out.append('\n');
    String owner = declaration.name() + ".";
    if (declaration instanceof Composite composite) {
      for (Field field : composite.fields()) {
        printField(owner, field, whole, out);
      }
      printRemoved(owner, whole ? composite.removed() : List.of(), out);
    } else if (declaration instanceof EnumDef enumDef) {
      for (EnumDef.Constant constant : enumDef.constants()) {
        out.append("constant ").append(owner).append(constant.name());
        printFormerNames(constant, whole, out.append(' ').append(constant.number()));
        out.append('\n');
      }
      printRemoved(owner, whole ? enumDef.removed() : List.of(), out);
    }
  }

  /** The first word of a type's line. */
  public static String keyword(Declaration declaration) {
    if (declaration instanceof Composite) {
      return declaration instanceof ClassDef ? "class" : "struct";
    }
    return declaration instanceof EnumDef ? "enum" : "interface";
  }

  private static void printField(String owner, Field field, boolean whole, StringBuilder out) {
    out.append("field ").append(owner).append(field.name()).append(' ');
    if (field.slot() >= SchemaLimits.FIRST_ANNEX_SLOT) {
      out.append('+').append(field.slot() - SchemaLimits.FIRST_ANNEX_SLOT);
    } else {
      out.append(field.slot());
    }
    TypeText.print(whole ? field.declaredType() : field.type(), out.append(' '));
    printFormerNames(field, whole, out.append(field.isKey() ? " key" : ""));
    if (field.defaultValue() != null) {
      LiteralText.print(field.defaultValue(), out.append(" default="));
    }
    out.append('\n');
  }

  private static void printRemoved(String owner, List<Removed> all, StringBuilder out) {
    for (Removed removed : all) {
      printFormerNames(removed, true, out.append("removed ").append(owner).append(removed.name()));
      out.append(removed.replacement() == null ? "" : " to=" + removed.replacement()).append('\n');
    }
  }

  private static void printFormerNames(Named named, boolean whole, StringBuilder out) {
    printNames(" was=", whole ? named.formerNames() : List.of(), out);
  }

  private static void printNames(String label, List<String> names, StringBuilder out) {
    if (!names.isEmpty()) {
      out.append(label).append(String.join(",", names));
    }
  }
}
