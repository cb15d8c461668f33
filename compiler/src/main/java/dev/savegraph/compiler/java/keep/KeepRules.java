package dev.savegraph.compiler.java.keep;

import dev.savegraph.compiler.java.annotation.JavaAnnotations;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Field;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The rules by which ProGuard and R8 keep what the runtime finds by reflection. */
public final class KeepRules {
  public static final String EXTENSION = ".pro";

  private static final String GENERAL =
      """
      # The declared types of fields say which collections to create.
      -keepattributes Signature,InnerClasses,EnclosingMethod,Record
      -keepclassmembers class * implements java.util.Collection { <init>(); }
      -keepclassmembers class * implements java.util.Map { <init>(); }
      -keepclassmembers enum * { public static **[] values(); }
      -keepclassmembers class * implements java.io.Serializable {
        private void writeObject(java.io.ObjectOutputStream);
        private void readObject(java.io.ObjectInputStream);
        java.lang.Object writeReplace();
        java.lang.Object readResolve();
      }

      # A rule's members are also sought in the superclasses.
      """;

  private static final String FOR_LAZY =
      """
      -keep class kotlin.Lazy,kotlin.*LazyImpl,kotlin.jvm.functions.Function0 { *; }
      -keepclassmembers class * { static *** *_delegate$lambda$*(...); }
      """;

  private KeepRules() {}

  /** The file by its name. A schema that names no class outside the JDK has none. */
  public static Map<String, String> generate(CheckedSchema schema) {
    Set<String> rules = new TreeSet<>();
    // A wildcard stands for the dollar sign of a nested class, and for the dot of an odd package.
    ReflectedClasses.of(schema)
        .forEach(
            (name, use) ->
                rules.add(
                    "-keep class "
                        + ReflectedClasses.withNesting(name, "**")
                        + members(use)
                        + "\n"));
    for (Declaration type : schema.schema().declarations()) {
      for (Field field : type instanceof Composite owner ? owner.fields() : List.<Field>of()) {
        String member = JavaAnnotations.javaName(schema.origin(type.name(), field.name()));
        // A hidden field goes by the simple name of the superclass that declares it.
        if (member != null && member.contains(".")) {
          rules.add("-keepnames class **" + member.substring(0, member.indexOf('.')) + "\n");
        }
      }
    }
    if (!ReflectedClasses.withDelegates(schema).isEmpty()) {
      rules.add(FOR_LAZY);
    }
    return rules.isEmpty()
        ? Map.of()
        : Map.of(schema.schema().name() + EXTENSION, GENERAL + String.join("", rules));
  }

  private static String members(ReflectedClasses.Use use) {
    return switch (use) {
      case NAME -> "";
      case STATICS -> " { static <fields>; }";
      // Unsaved fields keep their names too, since the runtime looks them up to check `@ignore`.
      // The abstract methods tell whether a lambda can stand for an interface.
      case MEMBERS -> " { <fields>; <init>(...); abstract <methods>; }";
    };
  }
}
