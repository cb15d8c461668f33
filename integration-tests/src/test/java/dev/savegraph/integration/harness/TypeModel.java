package dev.savegraph.integration.harness;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** A declaration of a schema. */
public sealed interface TypeModel {
  String name();

  String text();

  /** The fields that this type itself declares. */
  default List<FieldModel> fields() {
    return List.of();
  }

  default TypeModel withFields(List<FieldModel> fields) {
    throw new UnsupportedOperationException(name() + " cannot have fields");
  }

  private static String body(List<FieldModel> fields) {
    return fields.stream().map(f -> "  " + f.text() + "\n").collect(joining("", " {\n", "}"));
  }

  record EnumModel(String name, List<String> constants) implements TypeModel {
    @Override
    public String text() {
      return "enum " + name + " { " + String.join(", ", constants) + " }";
    }
  }

  record InterfaceModel(String name) implements TypeModel {
    @Override
    public String text() {
      return "interface " + name + ";";
    }
  }

  record StructModel(String name, List<FieldModel> fields) implements TypeModel {
    @Override
    public StructModel withFields(List<FieldModel> changed) {
      return new StructModel(name, changed);
    }

    @Override
    public String text() {
      return "struct " + name + body(fields);
    }
  }

  /** A class, whose {@code base} is null if it has none. */
  record ClassModel(
      String name,
      boolean isAbstract,
      boolean isPartial,
      String base,
      List<String> interfaces,
      List<FieldModel> fields)
      implements TypeModel {
    @Override
    public ClassModel withFields(List<FieldModel> changed) {
      return new ClassModel(name, isAbstract, isPartial, base, interfaces, changed);
    }

    @Override
    public String text() {
      List<String> parents = new ArrayList<>(interfaces);
      if (base != null) {
        parents.add(0, base);
      }
      return (isAbstract ? "abstract " : "")
          + (isPartial ? "partial " : "")
          + ("class " + name)
          + (parents.isEmpty() ? "" : " : " + String.join(", ", parents))
          + body(fields);
    }
  }
}
