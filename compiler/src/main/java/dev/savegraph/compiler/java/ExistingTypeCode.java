package dev.savegraph.compiler.java;

import dev.savegraph.binding.DirectBinding;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.model.AddOnBase;
import dev.savegraph.schema.model.ExternDef;
import dev.savegraph.schema.model.Origin;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Field;
import dev.savegraph.type.Literal;
import dev.savegraph.type.Named;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The types that {@code @java} names. The compiler runs before javac and cannot see them, so it
 * passes the annotations on, and the runtime binds the types by name.
 */
final class ExistingTypeCode {
  private static final List<String> PASSED_ON =
      List.of(
          "java",
          "ignore",
          "copied",
          "refilled",
          "unmodifiable",
          "unordered",
          "anonymous",
          "constants",
          "variables",
          "fixed",
          "serialized",
          "adapter",
          "constructor",
          "renews",
          "replaces",
          "initializes");
  private static final List<String> FOR_BINDING = List.of("direct", "package");

  private final JavaNames names;

  /** The names that generated code spells, and that must therefore be visible to it. */
  private final Set<String> usedByGenerated;

  ExistingTypeCode(JavaNames names) {
    this.names = names;
    usedByGenerated =
        names.generated().stream()
            .filter(Composite.class::isInstance)
            .flatMap(type -> ((Composite) type).fields().stream())
            .flatMap(field -> JavaTypes.namesIn(field.declaredType()))
            .collect(Collectors.toSet());
  }

  /** The externs whose classes generated code names. The runtime finds the others. */
  List<ExternDef> linkedExterns() {
    return names.checked().externs().stream().filter(this::isLinked).toList();
  }

  /** The text for {@code SchemaBinding.annotations}. */
  String annotations() {
    StringBuilder out = new StringBuilder();
    for (Declaration type : names.own()) {
      describe(type.name(), names.origin(type), PASSED_ON, out);
      if (!names.direct(type).isEmpty()) {
        out.append(type.name() + " direct " + String.join(" ", names.direct(type)) + "\n");
      }
      for (Named member : TypeParts.members(type)) {
        Origin origin = names.checked().origin(type.name(), member.name());
        describe(type.name() + "." + member.name(), origin, PASSED_ON, out);
      }
    }
    for (ExternDef extern : names.checked().externs()) {
      if (AddOnBase.declares(extern.name()) && !isUsed(extern)) {
        continue;
      }
      out.append(isLinked(extern) ? extern.name() + " extern\n" : "");
      Origin origin = names.checked().origin(extern.name());
      describe(
          extern.name(), origin, isLinked(extern) ? List.of("copied", "adapter") : PASSED_ON, out);
    }
    return out.toString();
  }

  /** What this type says that needs an existing type, or that an existing type rules out. */
  List<Diagnostic> check(Declaration type) {
    List<Diagnostic> problems = new ArrayList<>();
    boolean isGenerated = !names.isExisting(type.name());
    if (isGenerated) {
      refuseAnnotations(type, names.origin(type), problems);
    } else if (type instanceof Composite composite) {
      checkDirect(composite, problems);
    }
    for (Named member : TypeParts.members(type)) {
      Origin origin = names.checked().origin(type.name(), member.name());
      if (isGenerated) {
        refuseAnnotations(type, origin, problems);
      }
      if (member instanceof Field field) {
        Type declared = field.declaredType();
        Type present = declared.withoutMaybe();
        List<String> said =
            Stream.of("refilled", "unmodifiable")
                .filter(origin.annotations()::containsKey)
                .toList();
        if (said.size() > 1) {
          String message = "a load cannot refill a collection that is `@unmodifiable`";
          problems.add(Diagnostic.of("invalid-annotation", message, origin.span()));
        } else if (said.contains("unmodifiable") && !JavaTypes.isCollection(present)) {
          String message = "`@" + said.get(0) + "` needs a list, queue, set or map";
          problems.add(Diagnostic.of("invalid-annotation", message, origin.span()));
        } else if (isGenerated && spellsExistingStruct(declared, field.defaultValue())) {
          String message = "generated code cannot call the constructor of a struct with `@java`";
          problems.add(
              Diagnostic.of("invalid-value", message, origin.span())
                  .withHint("leave out the default; the field then starts as null"));
        }
      }
    }
    return problems;
  }

  private void checkDirect(Composite type, List<Diagnostic> problems) {
    Set<String> members = new HashSet<>();
    if (!(type instanceof ClassDef classDef && classDef.isAbstract())) {
      members.addAll(List.of(DirectBinding.EMPTY_CONSTRUCTOR, DirectBinding.FULL_CONSTRUCTOR));
    }
    type.fields().stream()
        .map(field -> names.existingField(type, field))
        .filter(JavaGenerator::canSpell)
        .forEach(members::add);
    for (String name : names.direct(type)) {
      if (!members.contains(name)) {
        String message =
            "`@direct` stands for `%s`, which is no member that generated code can name";
        problems.add(
            Diagnostic.of("invalid-annotation", message.formatted(name), names.origin(type).span())
                .withHint("list only saved fields, by their Java names, and `new` or `new(...)`"));
      }
    }
  }

  private static void refuseAnnotations(Declaration type, Origin at, List<Diagnostic> problems) {
    for (String annotation : Stream.concat(PASSED_ON.stream(), FOR_BINDING.stream()).toList()) {
      if (at.annotations().containsKey(annotation)) {
        String message = "`@%s` is for existing types, but `%s` is generated";
        problems.add(
            Diagnostic.of(
                    "invalid-annotation", message.formatted(annotation, type.name()), at.span())
                .withHint("take it out, or bind `%s` with `@java`".formatted(type.name())));
      }
    }
  }

  private boolean spellsExistingStruct(Type type, @Nullable Literal literal) {
    if (!(literal instanceof Literal.Items all)) {
      return false;
    } else if (type instanceof Type.Maybe maybe) {
      return spellsExistingStruct(maybe.value(), literal);
    }
    List<Type> parts = JavaTypes.parts(type);
    if (type instanceof Type.Struct struct) {
      if (names.isExisting(struct.name())) {
        return true;
      }
      parts =
          names.schema().structDef(struct.name()).fields().stream()
              .map(Field::declaredType)
              .toList();
    }
    for (int i = 0; !parts.isEmpty() && i < all.items().size(); i++) {
      if (spellsExistingStruct(parts.get(i % parts.size()), all.items().get(i))) {
        return true;
      }
    }
    return false;
  }

  /** Whether a field has an extern anywhere in its type, other than within a struct. */
  private boolean isUsed(ExternDef extern) {
    return names.own().stream()
        .flatMap(type -> TypeParts.members(type).stream())
        .anyMatch(member -> member instanceof Field field && uses(field.declaredType(), extern));
  }

  private static boolean uses(Type type, ExternDef extern) {
    return (type instanceof Type.Extern it && it.name().equals(extern.name()))
        || Stream.concat(TypeParts.of(type).stream(), JavaTypes.parts(type).stream())
            .anyMatch(part -> uses(part, extern));
  }

  private boolean isLinked(ExternDef extern) {
    return usedByGenerated.contains(extern.name());
  }

  private static void describe(
      String subject, Origin origin, List<String> annotations, StringBuilder out) {
    for (String annotation : annotations) {
      List<String> arguments = origin.annotations().get(annotation);
      if (arguments != null) {
        out.append(subject).append(' ').append(annotation);
        arguments.forEach(argument -> out.append(' ').append(argument));
        out.append('\n');
      }
    }
  }
}
