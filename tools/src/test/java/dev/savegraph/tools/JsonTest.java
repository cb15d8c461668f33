package dev.savegraph.tools;

import static dev.savegraph.tools.Saves.GAME;
import static dev.savegraph.tools.Saves.all;
import static dev.savegraph.tools.Saves.bytes;
import static dev.savegraph.tools.Saves.document;
import static dev.savegraph.tools.Saves.json;
import static dev.savegraph.tools.Saves.save;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.savegraph.type.Schema;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "'big': 9007199254740991",
        "'big': '-9223372036854775808'",
        "'huge': '18446744073709551615'",
        "'single': 0.1",
        "'single': 1.4E-45",
        "'single': '-0.0'",
        "'single': 'NaN:ffc00123'",
        "'double': 'NaN'",
        "'double': '-Infinity'",
        "'double': 'NaN:7ff8000000000001'",
        "'letter': '\\uD800'",
        "'text': 'é\\u0000\\u001B\\u007F\\u009B\\u202E\\uDC00'",
        "'data': 'AAH/'",
        "'job': 'SMITH'",
        "'maybe': 0",
        "'maybe': null",
        "'named': {'$ref': 1, '': 2, '\\uD83D': 3}",
        "'placed': [[{'x': 1, 'y': 2}, true]]",
        "'other': [1, 'a', true, null, {'int8': 1}, {'char': 'a'}, {'Job': 'IDLE'}, []]",
        "'other': {'map': {'$ref': {'Spot': {'x': 1, 'y': 2}}}}",
        "'other': {'map': [[1, 2], ['a', 3]]}",
        "'far': {'$class': 'Hero', '$key': 3}",
        "'linked': {'$link': 3}"
      })
  void writesWhatItRead(String field) throws IOException {
    assertThat(json(save(all(field)))).contains(field.replace('\'', '"'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'small': 256 | 3:10: 256 does not fit the type uint8
          'small': 1.5 | 3:10: 1.5 does not fit the type uint8
          'small': '1' | 3:10: expected a number, but found "1"
          'huge': -1 | 3:9: -1 does not fit the type uint64
          'big': 1e999999999 | 3:8: 1e999999999 does not fit the type int64
          'single': 16777217 | 3:11: 16777217 does not fit the type float32; the nearest that does is 1.6777216E7
          'single': 1e39 | 3:11: 1e39 does not fit the type float32
          'double': 1e-999999999 | 3:11: 1e-999999999 does not fit the type float64; the nearest that does is 0.0
          'text': null | 3:9: null is not allowed here; the type is string
          'data': '!' | 3:9: expected bytes as a string of Base64, but found "!"
          'job': 'KING' | 3:8: Job has no constant "KING"; it has IDLE, SMITH
          'spot': {'z': 1} | 3:10: Spot has no field "z"; it has x, y
          'big': 1, 'big': 1 | 3:11: "big" is repeated
          '$id': 'm' | 3:1: "$id" is repeated
          'named': {'a': 1, 'a': 2} | 3:19: "a" is repeated
          'tags': ['a', 'a'] | 3:15: the set already has this item
          'placed': [[{}, true], [{'y': 7}, true]] | 3:24: the map already has this key
          'faint': {'$ref': 'x'} | 3:19: no object has the $id "x"
          'faint': {'$ref': 'm'} | 3:19: "m" is of the class All, which is no Item
          'linked': {'$link': 'a'} | 3:21: "a" does not fit the key of Hero, of the type int32
          'far': {'$key': 1, '$class': 'Thing'} | 3:30: Thing is abstract; name one of its subclasses
          'big': 1}, {'$id': 'm', '$class': 'Item' | 3:12: the $id "m" is already that of the object on line 2
          'big': 1}, {'$id': 's', '$class': 'Slot' | 3:12: Slot.item is missing, and has no default
          'faint': {'$ref': 'i'}}, {'$id': 'i', '$class': 'Item' | 3:26: no root leads to "i"; refer to it (not by weak or crossref), or delete it
          'big': 1}, {'$id': 'i', '$class': 'Item'}, {'$id': 's', '$class': 'Slot', 'item': {'$ref': 'i'} | 3:44: no root leads to "s" and 1 more; refer to it (not by weak or crossref), or delete it
          <<<<<<< HEAD | 3:1: not JSON: unexpected '<'; is a merge conflict left?
          'big': 1, | 3:10: not JSON: a value is missing, or a comma follows the last one
          'numbers': [1,] | 3:15: not JSON: a value is missing, or a comma follows the last one
          'big': 1}, {'$id': 'a', '$class': 'Hero'}, {'$id': 'b', '$class': 'Hero' | 3:44: the key 0 is already that of the object on line 3
          """)
  void namesThePlaceAndTheCause(String fields, String message) {
    assertThatThrownBy(() -> save(all(fields)))
        .isInstanceOf(JsonException.class)
        .hasMessage("a.json:" + message);
  }

  @Test
  void givesOneSaveHoweverTheTextWasSaved() throws IOException {
    String clean = document(GAME, all("'big': 1000, 'single': 0.1"));
    String other =
        "\uFEFF{'objects': [{'single': 0.10000000149011612, 'big': 1e3,\r\n'$class': 'All', '$id': ''}],"
            + "\r\n'roots': {'main': {'$ref': ''}}, 'version': 1.0, 'schema': 'Game'}\r\n";

    assertThat(bytes(other.replace('\'', '"'))).isEqualTo(bytes(clean));
  }

  @Test
  void anAddedObjectChangesNoLineOfOthers() throws IOException {
    String hero =
        "{'$id': 'h%s', '$class': 'Hero', 'id': %1$s, 'hand': {'$ref': 'i%1$s'}},"
            + "{'$id': 'i%1$s', '$class': 'Item', 'weight': %1$s}";
    String before = json(save(all("'other': [{'$ref': 'h2'}]"), hero.formatted(2)));
    String after =
        json(
            save(
                all("'other': [{'$ref': 'h1'}, {'$ref': 'h2'}]"),
                hero.formatted(1),
                hero.formatted(2)));

    assertThat(before.lines().filter(line -> !after.contains(line)))
        .singleElement()
        .asString()
        .contains("All#1");
  }

  @Test
  void idsDifferThoughKeysLookLikeWays() throws IOException {
    Schema schema =
        Saves.schema(
            "schema Game version 1; class A { key id: string; b: B?; a: A?; m: map<string?, B>; } class B {}");
    CheckedSave save =
        save(
            schema,
            "{'$id': 'm', '$class': 'A', 'id': 'x', 'b': {'$ref': '1'}, 'a': {'$ref': 'a'},"
                + "'m': {'%s1': {'$ref': '2'}, '%<s2': {'$ref': '3'}}}".formatted("k".repeat(99)),
            "{'$id': 'a', '$class': 'A', 'id': 'x.b', 'm': [[null, {'$ref': '1'}]]}",
            "{'$id': '1', '$class': 'B'}, {'$id': '2', '$class': 'B'}, {'$id': '3', '$class': 'B'}");
    String json = json(save);

    assertThat(json).contains("\"m\": {\"kkk", "\"m\": [[null, ");
    assertThat(json(CheckedSave.of(bytes(schema, json.getBytes(UTF_8))))).isEqualTo(json);
  }

  @Test
  void namesAnotherEncoding() {
    String json = document(GAME, all("'text': 'é'"));

    assertThatThrownBy(() -> bytes(GAME, json.getBytes(ISO_8859_1)))
        .hasMessageStartingWith("a.json:3:")
        .hasMessageEndingWith("save the file as UTF-8");
    assertThatThrownBy(() -> bytes(GAME, json.getBytes(UTF_16)))
        .hasMessageEndingWith("save the file as UTF-8");
  }

  @Test
  void refusesAbsurdInput() {
    assertThatThrownBy(() -> save(all("'other': " + "[".repeat(101) + "]".repeat(101))))
        .hasMessage("a.json:3:110: at most 100 values of type any may lie in each other");
    assertThatThrownBy(() -> save(all("'other': " + "[".repeat(1_000_000))))
        .isInstanceOf(JsonException.class)
        .hasMessageContaining("nesting depth");
    assertThatThrownBy(() -> save(all("'big': " + "9".repeat(1_000_000))))
        .isInstanceOf(JsonException.class)
        .hasMessageContaining("length");
  }

  @Test
  void refusesAnotherVersionAndTextAfterTheEnd() {
    String json = document(GAME, all("'big': 1"));

    assertThatThrownBy(() -> bytes(json.replace("\"version\": 1", "\"version\": 2")))
        .hasMessage(
            "a.json:1:31: this is version 2, but the schema is Game version 1; make a save with the schema files of that version");
    assertThatThrownBy(() -> bytes(json + "{}"))
        .hasMessageEndingWith("expected the end of the file, but found an object");
  }

  @Test
  void keepsTheSummaryAndThePacking() throws IOException {
    String json =
        """
        {
          "schema": "Game",
          "version": 1,
          "packed": true,
          "summary": {"title": "Day 12"},
          "thumbnail": "AAE=",
          "roots": {"main": {"$ref": "Hero:4"}, "score": 1200},
          "objects": [
            {"$id": "Hero:4", "$class": "Hero", "id": 4, "name": "", "bag": [], "hand": {"$ref": "Hero:4.hand"}},
            {"$id": "Hero:4.hand", "$class": "Item", "weight": 0, "next": null}
          ]
        }
        """;

    assertThat(json(CheckedSave.of(bytes(json))).lines().map(line -> line.replaceAll(",$", "")))
        .containsExactlyInAnyOrderElementsOf(json.replace(",\n", "\n").lines().toList());
  }
}
