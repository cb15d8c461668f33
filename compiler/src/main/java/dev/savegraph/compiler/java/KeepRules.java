package dev.savegraph.compiler.java;

import dev.savegraph.schema.model.AddOnBase;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.model.Origin;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Field;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The rules by which ProGuard and R8 keep what the runtime finds by reflection. */
final class KeepRules {
  static final String EXTENSION = ".pro";

  private static final String GENERAL =
      """
      # The declared types of fields say which collections to create.
      -keepattributes Signature,InnerClasses,EnclosingMethod,Record
      -keepclassmembers class * implements java.util.Collection { <init>(); }
      -keepclassmembers class * implements java.util.Map { <init>(); }
      -keepclassmembers enum * { public static **[] values(); }

      # A rule's members are also sought in the superclasses.
      """;

  private final Set<String> rules = new TreeSet<>();

  private KeepRules() {}

  /** The file by its name. A schema that names no class outside the JDK has none. */
  static Map<String, String> generate(CheckedSchema schema) {
    KeepRules keep = new KeepRules();
    schema.schema().declarations().stream()
        .filter(type -> !AddOnBase.declares(type.name()))
        .forEach(type -> keep.addType(schema, type));
    schema.externs().forEach(extern -> keep.addClass(JavaAnnotations.javaName(schema, extern), ""));
    return keep.rules.isEmpty()
        ? Map.of()
        : Map.of(schema.schema().name() + EXTENSION, GENERAL + String.join("", keep.rules));
  }

  private void addType(CheckedSchema schema, Declaration type) {
    Origin origin = schema.origin(type.name());
    String javaName = JavaAnnotations.javaName(origin);
    if (javaName == null) {
      return;
    }
    // Unsaved fields keep their names too, since the runtime looks them up to check `@ignore`.
    addClass(javaName, " { <fields>; <init>(...); }");
    for (String holder : origin.annotations().getOrDefault("constants", List.of())) {
      addClass(holder, " { static final <fields>; }");
    }
    if (type instanceof Composite composite) {
      for (Field field : composite.fields()) {
        String member = JavaAnnotations.javaName(schema.origin(type.name(), field.name()));
        // A hidden field goes by the simple name of the superclass that declares it.
        if (member != null && member.contains(".")) {
          rules.add("-keepnames class **" + member.substring(0, member.indexOf('.')) + "\n");
        }
      }
    }
  }

  private void addClass(String name, String members) {
    if (!name.startsWith("java.")) {
      rules.add("-keep class " + pattern(name) + members + "\n");
    }
  }

  /**
   * The shrinker writes a nested class after a {@code $}, and a schema after a dot. So a wildcard
   * replaces each dot that may follow a class.
   */
  private static String pattern(String name) {
    StringBuilder out = new StringBuilder();
    String separator = "";
    boolean mayBeNested = false;
    for (String part : name.split("\\.", -1)) {
      out.append(separator).append(part);
      mayBeNested |= !Character.isLowerCase(part.codePointAt(0));
      separator = mayBeNested ? "**" : ".";
    }
    return out.toString();
  }
}
