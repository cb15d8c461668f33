package dev.savegraph.compiler.csharp;

import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Named;
import dev.savegraph.type.Schema;
import dev.savegraph.type.StructDef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The C# name of everything in a schema. A name that is taken gets underscores until it is free.
 */
final class CSharpNames {
  static final Set<String> KEYWORDS =
      words(
          """
      abstract as base bool break byte case catch char checked class const continue decimal default
      delegate do double else enum event explicit extern false finally fixed float for foreach goto
      if implicit in int interface internal is lock long namespace new null object operator out
      override params private protected public readonly ref return sbyte sealed short sizeof
      stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe
      ushort using virtual void volatile while __arglist __makeref __reftype __refvalue""");

  /** What every object has, and the methods of the hooks. */
  private static final Set<String> MEMBERS =
      words(
          "Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString AfterLoad BeforeSave");

  /** A struct has these members, and C# lets no member have the name of its type. */
  private static final Set<String> STRUCT_MEMBERS = words("Default Equals GetHashCode");

  private static final Set<String> NAMESPACES = words("Microsoft Savegraph System");

  /** Windows cannot make a file or folder of such a name. */
  private static final Pattern DEVICE = Pattern.compile("(?i)con|prn|aux|nul|com\\d|lpt\\d");

  private final CheckedSchema checked;
  private final String schemaClass;
  private final Map<String, String> types = new HashMap<>();

  /** The names of the fields or constants that each type declares itself. */
  private final Map<String, Map<String, String>> members = new HashMap<>();

  CSharpNames(CheckedSchema checked) {
    this.checked = checked;
    // Types that differ only in case would share a file on Windows, so these are in lower case.
    Set<String> taken = new HashSet<>();
    NAMESPACES.forEach(name -> taken.add(lower(name)));
    Set<String> namespaces = new HashSet<>();
    Stream.concat(
            Stream.of(schemaNamespace()),
            schema().declarations().stream().map(type -> namespace(type.name())))
        .forEach(
            name -> {
              for (String outer = name;
                  !outer.isEmpty();
                  outer = outer.substring(0, Math.max(0, outer.lastIndexOf('.')))) {
                namespaces.add(outer);
              }
            });
    schemaClass =
        freeTypeName(schemaNamespace(), schema().name() + "Schema", false, namespaces, taken);
    for (Declaration type : inOrderOfNumbers()) {
      types.put(
          type.name(),
          freeTypeName(
              namespace(type.name()), type.name(), type instanceof StructDef, namespaces, taken));
    }
  }

  CheckedSchema checked() {
    return checked;
  }

  Schema schema() {
    return checked.schema();
  }

  String schemaClass() {
    return schemaClass;
  }

  /**
   * The class that reads and writes the columns. It lies in the runtime's namespace, where no
   * user's type hides the runtime's.
   */
  String bindingClass() {
    return join(schemaNamespace(), schemaClass).replace('.', '_') + "_Binding";
  }

  String schemaNamespace() {
    return namespaceOf(checked.schemaLine().packageName());
  }

  String namespace(String type) {
    return namespaceOf(checked.origin(type).packageName());
  }

  String type(String name) {
    return Objects.requireNonNull(types.get(name), name);
  }

  String fullType(String name) {
    return "global::" + join(namespace(name), type(name));
  }

  String member(Declaration owner, String name) {
    return Objects.requireNonNull(membersOf(owner).get(name), name);
  }

  /** The parameter of a struct's constructor for one of its fields. */
  String parameter(StructDef owner, String field) {
    String member = member(owner, field);
    String name = lower(member.substring(0, 1)) + member.substring(1);
    return KEYWORDS.contains(name) ? "@" + name : name;
  }

  String file(String namespace, String name) {
    return Arrays.stream(join(namespace, "").split("\\.", -1))
            .map(CSharpNames::fileName)
            .collect(Collectors.joining("/"))
        + fileName(name)
        + ".g.cs";
  }

  private List<Declaration> inOrderOfNumbers() {
    return schema().declarations().stream()
        .sorted(Comparator.comparingInt(Declaration::number))
        .toList();
  }

  /** Older members come first, so that adding one does not rename another of its type. */
  private Map<String, String> membersOf(Declaration owner) {
    Map<String, String> own = members.get(owner.name());
    if (own != null) {
      return own;
    }
    Set<String> taken = new HashSet<>(MEMBERS);
    taken.add(type(owner.name()));
    if (owner instanceof StructDef) {
      taken.addAll(STRUCT_MEMBERS);
    } else if (owner instanceof ClassDef type) {
      schema().lineage(type).stream()
          .filter(level -> !level.name().equals(type.name()))
          .forEach(base -> taken.addAll(membersOf(base).values()));
    }
    Stream<String> declared =
        owner instanceof EnumDef enumDef
            ? enumDef.constants().stream()
                .sorted(Comparator.comparingInt(EnumDef.Constant::number))
                .map(Named::name)
            : ((Composite) owner)
                .fields().stream().sorted(Comparator.comparingInt(Field::slot)).map(Named::name);
    own = new HashMap<>();
    for (String name : declared.toList()) {
      String free = pascal(name);
      while (!taken.add(free)) {
        free += "_";
      }
      own.put(name, free);
    }
    members.put(owner.name(), own);
    return own;
  }

  private static String freeTypeName(
      String namespace, String name, boolean isStruct, Set<String> namespaces, Set<String> taken) {
    String free = capital(name);
    while (KEYWORDS.contains(free)
        || free.equals("_")
        || (isStruct && STRUCT_MEMBERS.contains(free))
        || DEVICE.matcher(free).matches()
        || namespaces.contains(join(namespace, free))
        || !taken.add(lower(free))) {
      free += "_";
    }
    return free;
  }

  private static String namespaceOf(String packageName) {
    List<String> parts = new ArrayList<>();
    for (String part : packageName.isEmpty() ? new String[0] : packageName.split("\\.", -1)) {
      parts.add(pascal(part) + (parts.isEmpty() && NAMESPACES.contains(pascal(part)) ? "_" : ""));
    }
    return String.join(".", parts);
  }

  /** {@code dayPlan}, {@code day_plan} and {@code DAY_PLAN} all become {@code DayPlan}. */
  private static String pascal(String name) {
    String plain = name.equals(name.toUpperCase(Locale.ROOT)) ? lower(name) : name;
    String joined =
        Arrays.stream(plain.split("_", -1)).map(CSharpNames::capital).collect(Collectors.joining());
    return joined.isEmpty() || Character.isDigit(joined.charAt(0)) ? "N" + joined : joined;
  }

  private static String capital(String word) {
    return word.isEmpty() ? word : Character.toUpperCase(word.charAt(0)) + word.substring(1);
  }

  private static String fileName(String name) {
    return DEVICE.matcher(name).matches() ? name + "_" : name;
  }

  private static String join(String namespace, String name) {
    return namespace.isEmpty() ? name : namespace + "." + name;
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  private static Set<String> words(String text) {
    return Set.of(text.split("\\s+", -1));
  }
}
