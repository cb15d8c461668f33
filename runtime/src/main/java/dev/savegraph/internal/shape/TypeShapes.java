package dev.savegraph.internal.shape;

import dev.savegraph.error.IncompatibleSaveException;
import dev.savegraph.internal.convert.NameResolver;
import dev.savegraph.internal.schema.TypeParts;
import dev.savegraph.internal.text.Quoting;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Declaration;
import dev.savegraph.type.Field;
import dev.savegraph.type.Named;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The types of one graph, by any of their names. In a migration the file's types and the schema's
 * differ; anywhere else they are the same.
 */
public final class TypeShapes {
  private static final int MAX_LISTED = 20;
  private static final String FORMER = "former ";

  public final Schema stored;
  final NameResolver names;
  public final boolean isMigrating;

  /** The steps of a migration, in their order; empty anywhere else. */
  public final List<StepSchemas> plan;

  /** The schemas before and after each step, where they are known, and last the present one. */
  public final List<@Nullable Schema> stages = new ArrayList<>();

  /** The position in the plan of the running step. */
  public int step;

  /** The position among the stages of the schema whose defaults and types now hold. */
  public int stage;

  /** Whether the roots may have stopped reaching an object since the last step began. */
  public boolean mayHaveOrphans;

  public boolean anyDeleted;

  /** The graph's {@code StepNotes}, in a migration of classes that have side fields. */
  public @Nullable Object notes;

  public AddOnScope scope = AddOnScope.NONE;

  private final Map<String, TypeShape> byName = new LinkedHashMap<>();
  private final Map<String, List<Declaration>> storedByName = new LinkedHashMap<>();

  /** Also the classes and interfaces that a file names without describing them. */
  private final Set<String> mentioned = new LinkedHashSet<>();

  public TypeShapes(Schema stored, Schema current, List<StepSchemas> plan) {
    this.stored = stored;
    this.plan = plan;
    isMigrating = !plan.isEmpty();
    for (StepSchemas each : plan) {
      stages.add(each.before());
      stages.add(each.after());
    }
    stages.add(current);
    names = new NameResolver(current);
    for (Declaration type : stored.declarations()) {
      storedByName.computeIfAbsent(shapeName(type), name -> new ArrayList<>()).add(type);
      mentioned.add(type.name());
      if (type instanceof ClassDef classDef) {
        mentioned.addAll(classDef.interfaces());
      }
      if (type instanceof Composite composite) {
        for (Field field : composite.fields()) {
          for (Type leaf : TypeParts.leaves(field.type())) {
            if (leaf instanceof Type.Reference reference) {
              mentioned.add(reference.target());
            }
          }
        }
      }
    }
  }

  public Schema schema() {
    return names.schema();
  }

  /** The type that a caller of the API means by a name. */
  public String meant(String type) {
    return scope.type(type, names);
  }

  public StepSchemas running() {
    return plan.get(step);
  }

  /** The shapes that have been asked for so far. */
  public List<TypeShape> made() {
    return new ArrayList<>(byName.values());
  }

  /** What the shape of this name and kind is in a schema, under any of its names. */
  @Nullable Declaration declaration(
      @Nullable Schema schema, String shapeName, TypeShape.Kind kind) {
    String name = shapeName.startsWith(FORMER) ? shapeName.substring(FORMER.length()) : shapeName;
    Declaration found = schema == null ? null : schema.find(name);
    Named meaning = names.type(name);
    for (String former : meaning == null ? List.<String>of() : meaning.formerNames()) {
      found = found != null || schema == null ? found : schema.find(former);
    }
    return found != null && TypeShape.Kind.of(found) == kind ? found : null;
  }

  /** Refuses a step that would convert a type whose instances were dropped ahead of it. */
  public void requireNotDropped(String name) {
    TypeShape shape = byName.get(knownName(name));
    if (shape != null && shape.isDropped && shape.history.in(running().ownBefore()) == null) {
      throw new IncompatibleSaveException(
          name
              + " was removed before this step, so its data is dropped by now. Restore the lock from before the `removed` line, and compile that line and the step together");
    }
  }

  public Set<String> mentioned() {
    return mentioned;
  }

  public String presentName(String name) {
    Named found = names.type(name);
    return found == null ? name : found.name();
  }

  /** A stored type whose name now means another kind of type needs a name of its own. */
  public String shapeName(Declaration storedType) {
    String name = presentName(storedType.name());
    Declaration now = schema().find(name);
    return now == null || now.getClass() == storedType.getClass() ? name : FORMER + name;
  }

  /** The present name of a type that must be known, whether or not it has a shape. */
  String knownName(String name) {
    if (storedByName.containsKey(name)) {
      return name;
    }
    Named found = names.type(name);
    if (found == null && !mentioned.contains(name)) {
      Set<String> known = new LinkedHashSet<>(mentioned);
      schema().declarations().forEach(type -> known.add(type.name()));
      throw noSuch(schema().name() + " has no type", name, known);
    }
    return found == null ? name : found.name();
  }

  /** The present name of a class or interface. */
  public String supertype(String name) {
    requireKind(name, TypeShape.Kind.CLASS);
    return knownName(name);
  }

  /** Whether a shape is the struct of this name. */
  public boolean isStruct(TypeShape shape, String name) {
    String present = knownName(name);
    return shape.name.equals(present) || shape.name.equals(FORMER + present);
  }

  /** In a migration any known type passes: it may have been of this kind at the time. */
  public void requireKind(String name, TypeShape.Kind kind) {
    Declaration type = schema().find(knownName(name));
    TypeShape.Kind actual = type == null ? null : TypeShape.Kind.of(type);
    if (!isMigrating && actual != null && actual != kind) {
      throw notOfKind(name, kind);
    }
  }

  public TypeShape shape(String name, TypeShape.Kind kind) {
    TypeShape shape = byName.get(name);
    if (shape == null || shape.kind != kind) {
      String present = knownName(name);
      String own = wasOfKind(present, kind) ? FORMER + present : present;
      shape = byName.get(own);
      shape = shape != null ? shape : make(own, kind);
    }
    if (shape.kind != kind) {
      throw notOfKind(name, kind);
    }
    return shape;
  }

  /** Whether a type that is of another kind now was of this one in the file, or at some step. */
  private boolean wasOfKind(String present, TypeShape.Kind kind) {
    List<Declaration> former = storedByName.get(FORMER + present);
    if (former != null) {
      return TypeShape.Kind.of(former.get(0)) == kind;
    }
    Declaration now = schema().find(present);
    return now != null && TypeShape.Kind.of(now) != kind && isInAnyStage(present, kind);
  }

  private boolean isInAnyStage(String name, TypeShape.Kind kind) {
    return stages.stream().anyMatch(schema -> declaration(schema, name, kind) != null);
  }

  /** Every shape, those that nothing has asked for yet included. */
  public List<TypeShape> everyShape() {
    for (Schema schema : List.of(stored, schema())) {
      for (Declaration type : schema.declarations()) {
        TypeShape.Kind kind = TypeShape.Kind.of(type);
        if (kind != null) {
          shape(type.name(), kind);
        }
      }
    }
    return new ArrayList<>(byName.values());
  }

  private TypeShape make(String name, TypeShape.Kind kind) {
    Named meaning = names.type(name);
    List<Declaration> inFile = storedByName.getOrDefault(name, List.of());
    if (meaning == null && inFile.isEmpty() && !isInAnyStage(name, kind)) {
      throw new IncompatibleSaveException(
          "the save has no object of " + name + ", and so does not describe that type");
    }
    Named sample = inFile.isEmpty() ? meaning : inFile.get(0);
    if (sample instanceof Declaration type && TypeShape.Kind.of(type) != kind) {
      throw notOfKind(name, kind);
    }
    TypeShape shape = new TypeShape(this, name, kind, meaning, inFile);
    byName.put(name, shape);
    return shape;
  }

  private static IncompatibleSaveException notOfKind(String name, TypeShape.Kind kind) {
    return new IncompatibleSaveException(name + " is no " + kind);
  }

  static IncompatibleSaveException noSuch(String start, String name, Set<String> known) {
    List<String> sorted = new ArrayList<>(known);
    Collections.sort(sorted);
    String listed =
        sorted.size() > MAX_LISTED
            ? String.join(", ", sorted.subList(0, MAX_LISTED)) + ", ..."
            : String.join(", ", sorted);
    return new IncompatibleSaveException(
        start + " " + Quoting.value(name) + (known.isEmpty() ? "" : "; it has " + listed));
  }
}
