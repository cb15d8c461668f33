package dev.savegraph.compiler.java;

import com.palantir.javapoet.TypeSpec;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.model.AddOnBase;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Declaration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** What {@code @sealed} asks of a type and of its direct subtypes. */
final class SealedTypes {
  private final JavaNames names;

  /** The direct subtypes that this schema declares, by the name of each sealed type. */
  private final Map<String, List<ClassDef>> subtypes = new HashMap<>();

  SealedTypes(JavaNames names) {
    this.names = names;
    for (Declaration type : names.own()) {
      if (type instanceof ClassDef subtype) {
        for (String parent : sealedParents(subtype)) {
          subtypes.computeIfAbsent(parent, any -> new ArrayList<>()).add(subtype);
        }
      }
    }
  }

  /** Adds the modifier and the {@code permits} clause that a generated type needs, if any. */
  TypeSpec.Builder apply(Declaration type, TypeSpec.Builder out) {
    if (isSealed(type.name())) {
      List<ClassDef> permitted = subtypes.getOrDefault(type.name(), List.of());
      out.addModifiers(permitted.isEmpty() ? Modifier.FINAL : Modifier.SEALED);
      permitted.forEach(subtype -> out.addPermittedSubclass(names.dataType(subtype)));
    } else if (type instanceof ClassDef subtype && !sealedParents(subtype).isEmpty()) {
      if (names.origin(type).isPartial()) {
        // Otherwise a switch that has a case for the user's half would not be exhaustive.
        out.addModifiers(Modifier.SEALED).addPermittedSubclass(names.type(type.name()));
      } else {
        out.addModifiers(Modifier.NON_SEALED);
      }
    }
    return out;
  }

  List<Diagnostic> check() {
    List<Diagnostic> problems = new ArrayList<>();
    for (Declaration type : names.own()) {
      if (isSealed(type.name())) {
        checkSealed(type, problems);
      }
      if (type instanceof ClassDef subtype) {
        sealedParents(subtype).forEach(parent -> checkSubtype(subtype, parent, problems));
      }
    }
    return problems;
  }

  private void checkSealed(Declaration type, List<Diagnostic> problems) {
    boolean hasObjects = type instanceof ClassDef it && !it.isAbstract();
    if (names.isExisting(type.name()) || names.origin(type).isPartial()) {
      problems.add(
          error(type, "is a class that you write, so `@sealed` cannot change it")
              .withHint("remove `@sealed`, and write `sealed` in the Java"));
    } else if (!hasObjects && !subtypes.containsKey(type.name())) {
      problems.add(
          error(type, "is sealed, and has no subtype").withHint("add one, or remove `@sealed`"));
    }
  }

  private void checkSubtype(ClassDef subtype, String parent, List<Diagnostic> problems) {
    String home = names.type(parent).packageName();
    if (AddOnBase.declares(parent)) {
      problems.add(
          error(subtype, "cannot inherit from `" + parent + "`, which its schema has sealed")
              .withHint("inherit from a subtype that is not sealed"));
    } else if (names.isExisting(subtype.name())) {
      problems.add(
          error(subtype, "is an existing class, and `" + parent + "` is sealed")
              .withHint("remove `@sealed`, or make this class `partial` in place of `@java`"));
    } else if (!names.dataType(subtype).packageName().equals(home)) {
      problems.add(
          error(subtype, "is not in the package of `" + parent + "`, which is sealed")
              .withHint("move it to that package, as Java requires, or remove `@sealed`"));
    }
  }

  private Diagnostic error(Declaration type, String fault) {
    return Diagnostic.of(
        "java-sealed", "`" + type.name() + "` " + fault, names.origin(type).span());
  }

  private List<String> sealedParents(ClassDef type) {
    List<String> parents = new ArrayList<>(type.interfaces());
    if (type.base() != null) {
      parents.add(type.base());
    }
    return parents.stream().filter(this::isSealed).toList();
  }

  private boolean isSealed(String type) {
    return names.checked().origin(type).annotations().containsKey("sealed");
  }
}
