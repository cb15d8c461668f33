package dev.savegraph.integration.interop;

import static dev.savegraph.integration.harness.GraphComparer.assertSameGraph;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One graph, as objects and as JSON, that every reader must find in every writer's file. */
final class Sample {
  private final SaveFormat format;
  private final String types;
  private final List<byte[]> neighbours;
  private final String json;
  private final SaveData objects;

  /** A graph that is given as JSON. The neighbours hold the targets of its cross references. */
  Sample(SaveFormat format, String types, List<byte[]> neighbours, String json) throws IOException {
    this.format = format;
    this.types = types;
    this.neighbours = neighbours;
    this.json = json;
    objects = load(Json.parse(json, format.schema()).toBytes());
  }

  /** What {@code savegraph describe} prints. */
  static String describe(Path schema) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    assertThat(Main.run(out, System.err, "describe", schema.toString())).isZero();
    return out.toString(UTF_8);
  }

  SaveFormat format() {
    return format;
  }

  String types() {
    return types;
  }

  SaveData load(byte[] file) {
    List<byte[]> files = new ArrayList<>(neighbours);
    files.add(0, file);
    return format.readTogether(files.toArray(byte[][]::new)).get(0);
  }

  void assertIs(SaveData loaded) {
    assertSameData(objects, loaded);
  }

  static void assertSameData(SaveData expected, SaveData actual) {
    assertSameGraph(parts(expected), parts(actual));
  }

  void assertIs(String seen) throws IOException {
    assertThat(Json.canonical(seen, format.schema())).isEqualTo(json);
  }

  private static List<Object> parts(SaveData data) {
    return Arrays.asList(
        data.names(),
        data.names().stream().map(name -> data.getOrDefault(name, Object.class, null)).toList(),
        data.summary().entries(),
        data.summary().thumbnail());
  }
}
