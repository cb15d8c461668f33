package dev.savegraph.integration.fuzz;

import dev.savegraph.SaveFormat;
import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.internal.schema.SchemaText;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.source.Source;
import dev.savegraph.type.AddOnDef;
import dev.savegraph.type.Schema;
import fuzzed.FuzzedSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Valid saves of every version of the schema in {@code src/test/save/fuzzed}. */
final class Samples {
  static final SaveFormat FORMAT = FuzzedSchema.FORMAT;

  /** Between this and the present lies an edit of each kind that a load converts. */
  static final String EARLIER =
      """
      schema Fuzzed version %d;
      package fuzzed;
      interface Task;
      abstract class Entity { key id: int32; mana: int32; hp: int16; }
      class Ghost : Entity, Task { haunts: list<Hero>; }
      class Knight : Hero { color: Color; }
      class Hero : Entity, Task {
        friends: set<weak<Hero>>;
        home: crossref<Place>?;
        known: list<crossref<Entity>>;
        owes: set<link<Entity>>;
      }
      class Place { key name: string; }
      enum Color { TEAL, LIME, RED }
      struct Point { z: int8; x: int8; }
      struct Mark { color: Color; text: string; }
      class Scalars { i64: int32; f64: float32; u32: uint8; maybe: int8; tint: Color; }
      class Containers {
        holes: array<string>;
        waiting: list<Task>;
        visited: set<Point>;
        marks: set<Mark>;
        prices: map<Color, queue<uint8>>;
        perhaps: list<Point>;
        anything: Entity?;
      }
      """;

  /** What format 2 can add to any version: side fields, and the types and fields of an add-on. */
  private static final String BEYOND =
      """
      field Hero.$friends +0 list<any?>
      field Hero.$$data +1 string?
      field Hero.Magic:mana +70 int32 default="10"
      field Place.Magic:wands +0 list<Magic:Wand>
      field Place.$Magic:wands +1 any?
      class Magic:Wand 49152 is=Task,Magic:Focus
      field Magic:Wand.wood 2 Magic:Wood
      enum Magic:Wood 49153
      constant Magic:Wood.OAK 0
      """;

  private Samples() {}

  static Schema inFormat2(Schema schema) {
    List<String> steps = schema.version() == 0 ? List.of("Age") : List.of("1@0123abcd");
    AddOnDef magic = new AddOnDef("Magic", 2, List.of("2@00000000", "Recharge"), schema.name());
    String text = SchemaText.print(schema) + BEYOND;
    return SchemaText.parse(schema.name(), schema.version(), steps, List.of(magic), text);
  }

  /** Those of {@link #saves}, and a third as many of each version in format 2. */
  static List<byte[]> inBothFormats(int count) {
    List<byte[]> saves = saves(count);
    saves.addAll(saves(count / 3, Samples::inFormat2));
    return saves;
  }

  /** This many of each version, plain. */
  static List<byte[]> saves(int count) {
    return saves(count, UnaryOperator.identity());
  }

  private static List<byte[]> saves(int count, UnaryOperator<Schema> extension) {
    List<byte[]> saves = new ArrayList<>();
    for (Schema schema : List.of(FORMAT.schema(), earlier(2), earlier(1), earlier(0))) {
      for (int seed = 0; seed < count; seed++) {
        DynamicGraph graph = Sampler.sample(extension.apply(schema), 7919L * saves.size());
        saves.add(graph.toBytes());
      }
    }
    return saves;
  }

  private static Schema earlier(int version) {
    try {
      return SchemaCompiler.analyze(List.of(new Source("earlier.save", EARLIER.formatted(version))))
          .checked()
          .schema();
    } catch (SchemaException e) {
      throw new IllegalStateException(e);
    }
  }
}
