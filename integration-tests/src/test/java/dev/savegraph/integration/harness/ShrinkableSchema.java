package dev.savegraph.integration.harness;

import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.integration.harness.TypeModel.ClassModel;
import dev.savegraph.integration.harness.TypeModel.EnumModel;
import dev.savegraph.integration.harness.TypeModel.InterfaceModel;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.source.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;

/** Shrinks a schema by one edit at a time, trying the shortest results first. */
record ShrinkableSchema(SchemaModel value) implements Shrinkable<SchemaModel> {
  @Override
  public ShrinkingDistance distance() {
    return ShrinkingDistance.of(value.text().length());
  }

  @Override
  public Stream<Shrinkable<SchemaModel>> shrink() {
    List<SchemaModel> edits = new ArrayList<>();
    for (TypeModel type : value.types()) {
      edits.add(new SchemaModel(without(value.types(), type)));
      simpler(type).forEach(changed -> edits.add(value.with(changed)));
    }
    int length = value.text().length();
    return edits.stream()
        .filter(edit -> edit.text().length() < length)
        .sorted(Comparator.comparingInt(edit -> edit.text().length()))
        .filter(ShrinkableSchema::isUsable)
        .map(ShrinkableSchema::new);
  }

  private static List<TypeModel> simpler(TypeModel type) {
    List<TypeModel> edits = new ArrayList<>();
    List<FieldModel> fields = type.fields();
    if (fields.size() > 1) {
      edits.add(type.withFields(List.of()));
      edits.add(type.withFields(fields.subList(0, fields.size() / 2)));
      edits.add(type.withFields(fields.subList(fields.size() / 2, fields.size())));
    }
    for (FieldModel field : fields) {
      edits.add(type.withFields(without(fields, field)));
      List<Shape> shapes = new ArrayList<>(field.shape().parts());
      shapes.add(field.shape());
      for (Shape shape : shapes) {
        FieldModel plain = new FieldModel(field.name(), shape);
        edits.add(type.withFields(fields.stream().map(f -> f.equals(field) ? plain : f).toList()));
      }
    }
    if (type instanceof ClassModel c) {
      edits.add(new ClassModel(c.name(), false, false, c.base(), c.interfaces(), fields));
      edits.add(new ClassModel(c.name(), false, false, null, c.interfaces(), fields));
      edits.add(new ClassModel(c.name(), false, false, c.base(), List.of(), fields));
    } else if (type instanceof EnumModel e) {
      edits.add(new EnumModel(e.name(), e.constants().subList(0, e.constants().size() / 2)));
    }
    return edits;
  }

  private static boolean isUsable(SchemaModel schema) {
    try {
      SchemaCompiler.analyze(List.of(new Source("schema.save", schema.text()))).checked();
    } catch (SchemaException e) {
      return false;
    }
    return !schema.all(ClassModel.class).isEmpty()
        && schema.types().stream()
            .filter(type -> type instanceof ClassModel || type instanceof InterfaceModel)
            .noneMatch(type -> schema.concrete(type.name()).isEmpty());
  }

  private static <T> List<T> without(List<T> all, T dropped) {
    return all.stream().filter(each -> !each.equals(dropped)).toList();
  }
}
