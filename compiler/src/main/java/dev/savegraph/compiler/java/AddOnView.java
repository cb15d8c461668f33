package dev.savegraph.compiler.java;

import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.internal.schema.NameSyntax;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.model.AddOnBase;
import dev.savegraph.schema.model.CheckedSchema;
import dev.savegraph.schema.model.Origin;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Field;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * An add-on as the rest of this back end sees it: one schema with the types of its bases, in which
 * each extension is a generated class of its own, such as {@code MagicPerson}. The objects of such
 * a class are the attachments of the runtime's {@code ExtensionBinding}.
 */
final class AddOnView {
  /** The add-on with its stubs, as the runtime gets it. */
  final CheckedSchema original;

  final AddOnBase base;
  final CheckedSchema flattened;

  /** The name of the extended class, by that of the class of its attachments. */
  private final Map<String, String> hosts = new HashMap<>();

  AddOnView(CheckedSchema original, AddOnBase base) {
    this.original = original;
    this.base = base;
    Schema own = original.schema();
    List<Declaration> types = new ArrayList<>(base.types().declarations());
    Map<String, Origin> origins = new HashMap<>();
    for (Declaration type : own.declarations()) {
      if (!AddOnBase.declares(type.name())) {
        types.add(type);
      } else if (type instanceof ClassDef stub && !stub.fields().isEmpty()) {
        String name = attachmentName(own, stub.name());
        hosts.put(name, stub.name());
        types.add(
            new ClassDef(
                name, stub.number(), List.of(), false, null, List.of(), stub.fields(), List.of()));
        origins.put(name, base.extensions().get(stub.name()));
        for (Field field : stub.fields()) {
          origins.put(
              CheckedSchema.memberKey(name, field.name()),
              original.origin(stub.name(), field.name()));
        }
      }
    }
    flattened =
        original
            .withSchema(SchemaAccess.create(own.name(), own.version(), types, List.of()))
            .withOrigins(origins);
  }

  private static String attachmentName(Schema addOn, String host) {
    return addOn.name() + NameSyntax.unqualified(host);
  }

  /** Finds the types of an add-on that have the name which an extension needs for its class. */
  static List<Diagnostic> checkNames(CheckedSchema schema) {
    AddOnBase base = schema.base();
    Set<String> taken = new HashSet<>();
    schema.schema().declarations().forEach(type -> taken.add(type.name()));
    schema.externs().forEach(extern -> taken.add(extern.name()));
    List<Diagnostic> problems = new ArrayList<>();
    for (String host :
        base == null ? Set.<String>of() : new TreeSet<>(base.extensions().keySet())) {
      String name = attachmentName(schema.schema(), host);
      if (taken.contains(name)) {
        problems.add(
            Diagnostic.of(
                    "java-name",
                    "`extend %s` generates the Java class `%s`".formatted(host, name),
                    schema.origin(name).span())
                .withHint("rename this type"));
      }
    }
    return problems;
  }

  /** The class that a generated class has added fields for; null for any other class. */
  @Nullable String hostOf(String type) {
    return hosts.get(type);
  }
}
