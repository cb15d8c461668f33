package dev.savegraph.integration.fuzz;

import dev.savegraph.SaveFormat;
import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.source.Source;
import dev.savegraph.type.Schema;
import fuzzed.FuzzedSchema;
import java.util.ArrayList;
import java.util.List;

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

  private Samples() {}

  /** This many of each version, plain. */
  static List<byte[]> saves(int count) {
    List<byte[]> saves = new ArrayList<>();
    for (Schema schema : List.of(FORMAT.schema(), earlier(2), earlier(1), earlier(0))) {
      for (int seed = 0; seed < count; seed++) {
        DynamicGraph graph = Sampler.sample(schema, 7919L * saves.size());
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
