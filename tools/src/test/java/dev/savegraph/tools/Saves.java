package dev.savegraph.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.savegraph.schema.SchemaReader;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.schema.source.Source;
import dev.savegraph.type.Schema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;

/** Saves from JSON that is written with single quotes. */
final class Saves {
  static final Schema GAME =
      schema(
          """
          schema Game version 1;
          enum Job { IDLE, SMITH }
          struct Spot { x: int32; y: int32 = 7; }
          abstract class Thing { key id: int32; }
          class Hero : Thing { name: string; bag: list<Item>; hand: Item?; }
          class Item { weight: int32; next: Item?; }
          class Slot { item: Item; }
          class All {
            small: uint8; big: int64; huge: uint64; single: float32; double: float64;
            letter: char; text: string; data: bytes; job: Job; spot: Spot; maybe: int32?;
            tags: set<string>; named: map<string, int32>; placed: map<Spot, bool>;
            numbers: array<int32>; other: any?;
            far: crossref<Thing>?; faint: weak<Item>; linked: link<Hero>?;
          }
          """);

  private Saves() {}

  static Schema schema(String text) {
    try {
      return SchemaReader.read(
              List.of(new Source("game.save", text.replaceFirst(";", "; package game;"))))
          .schema();
    } catch (SchemaException e) {
      throw new AssertionError(e);
    }
  }

  /** The first object must have the ID {@code m}. It starts on line 2. */
  static String document(Schema schema, String... objects) {
    return "{'schema': 'Game', 'version': %s, 'roots': {'main': {'$ref': 'm'}}, 'objects': [\n%s]}"
        .formatted(schema.version(), String.join(",\n", objects))
        .replace('\'', '"');
  }

  static byte[] bytes(Schema schema, byte[] json) throws IOException {
    return JsonImport.read(new ByteArrayInputStream(json), "a.json", schema).toBytes();
  }

  static byte[] bytes(String json) throws IOException {
    return bytes(GAME, json.getBytes(UTF_8));
  }

  static CheckedSave save(Schema schema, String... objects) throws IOException {
    return CheckedSave.of(bytes(schema, document(schema, objects).getBytes(UTF_8)));
  }

  static CheckedSave save(String... objects) throws IOException {
    return save(GAME, objects);
  }

  static String all(String fields) {
    return "{'$id': 'm', '$class': 'All',\n" + fields + "}";
  }

  static String json(CheckedSave save) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    JsonExport.write(save, out);
    return out.toString(UTF_8);
  }
}
