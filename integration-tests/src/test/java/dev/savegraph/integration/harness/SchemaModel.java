package dev.savegraph.integration.harness;

import static java.util.stream.Collectors.joining;

import dev.savegraph.integration.harness.TypeModel.ClassModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The schema {@code Sample} in the package {@code sample}. */
public record SchemaModel(List<TypeModel> types) {
  public static final String PACKAGE = "sample";
  public static final String HEADER = "schema Sample version 1;\npackage " + PACKAGE + ";\n";

  public String text() {
    return types.stream().map(type -> type.text() + "\n").collect(joining("", HEADER, ""));
  }

  /** The user's half of each partial class. */
  public Map<String, String> userSources() {
    Map<String, String> sources = new HashMap<>();
    for (ClassModel type : all(ClassModel.class)) {
      if (type.isPartial()) {
        String modifier = type.isAbstract() ? "abstract" : "";
        sources.put(
            PACKAGE + "." + type.name(),
            "package %s; public %s class %s extends %sBase {}"
                .formatted(PACKAGE, modifier, type.name(), type.name()));
      }
    }
    return sources;
  }

  public TypeModel type(String name) {
    return types.stream().filter(type -> type.name().equals(name)).findFirst().orElseThrow();
  }

  public <T extends TypeModel> List<T> all(Class<T> kind) {
    return types.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** A copy with the type of the same name replaced. */
  public SchemaModel with(TypeModel changed) {
    return new SchemaModel(
        types.stream().map(type -> type.name().equals(changed.name()) ? changed : type).toList());
  }

  /** A class after its bases. */
  public List<ClassModel> lineage(ClassModel type) {
    List<ClassModel> line =
        type.base() == null ? new ArrayList<>() : lineage((ClassModel) type(type.base()));
    line.add(type);
    return line;
  }

  /** The fields of a class, with the inherited ones. */
  public List<FieldModel> allFields(ClassModel type) {
    return lineage(type).stream().flatMap(each -> each.fields().stream()).toList();
  }

  public Optional<FieldModel> key(ClassModel type) {
    return allFields(type).stream().filter(FieldModel::isKey).findFirst();
  }

  /** The concrete classes whose objects fit a reference to this class or interface. */
  public List<ClassModel> concrete(String target) {
    return all(ClassModel.class).stream()
        .filter(type -> !type.isAbstract())
        .filter(
            type ->
                lineage(type).stream()
                    .anyMatch(c -> c.name().equals(target) || c.interfaces().contains(target)))
        .toList();
  }

  @Override
  public String toString() {
    return text();
  }
}
