package dev.savegraph.integration.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.error.SaveException;
import dev.savegraph.tools.CheckedSave;
import dev.savegraph.tools.JsonException;
import dev.savegraph.tools.JsonExport;
import dev.savegraph.tools.JsonImport;
import dev.savegraph.type.Schema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** JSON to a save. What it accepts must load, and come back the same through JSON. */
final class JsonTarget implements Target {
  @Override
  public List<byte[]> seeds() throws IOException {
    List<byte[]> seeds = new ArrayList<>();
    for (int seed = 0; seed < 20; seed++) {
      Schema schema =
          seed < 15 ? Samples.FORMAT.schema() : Samples.inFormat2(Samples.FORMAT.schema());
      seeds.add(toJson(Sampler.sample(schema, 7919L * seed).toBytes()));
    }
    return seeds;
  }

  @Override
  public boolean accepts(byte[] input) throws IOException {
    byte[] save;
    try {
      save = toSave(input);
    } catch (JsonException | SaveException e) {
      return false;
    }
    CheckedSave.of(save).verify();
    assertThat(toSave(toJson(save))).isEqualTo(save);
    return true;
  }

  private static byte[] toSave(byte[] json) throws IOException {
    return JsonImport.read(new ByteArrayInputStream(json), "fuzzed.json", Samples.FORMAT.schema())
        .toBytes();
  }

  private static byte[] toJson(byte[] save) throws IOException {
    ByteArrayOutputStream json = new ByteArrayOutputStream();
    JsonExport.write(CheckedSave.of(save), json);
    return json.toByteArray();
  }
}
