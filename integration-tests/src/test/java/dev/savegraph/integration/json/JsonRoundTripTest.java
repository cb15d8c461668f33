package dev.savegraph.integration.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.compiler.SchemaCompiler;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.integration.harness.Program;
import dev.savegraph.integration.harness.RandomGraph;
import dev.savegraph.integration.harness.RandomGraph.Size;
import dev.savegraph.integration.harness.RandomSchema;
import dev.savegraph.integration.harness.SchemaModel;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.tools.CheckedSave;
import dev.savegraph.tools.Diff;
import dev.savegraph.tools.Difference;
import dev.savegraph.tools.JsonExport;
import dev.savegraph.tools.JsonImport;
import dev.savegraph.type.Schema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

class JsonRoundTripTest {
  private static final List<Size> SIZES =
      List.of(Size.TINY, Size.TINY, Size.SMALL, Size.SMALL, Size.LONG_COLLECTIONS, Size.HUNDREDS);

  @Provide
  Arbitrary<SchemaModel> schemas() {
    return RandomSchema.arbitrary();
  }

  @Property(tries = 12, seed = "7", shrinking = ShrinkingMode.OFF)
  void savesSurviveJsonAndDifferJustWhereTheirJsonDoes(@ForAll("schemas") SchemaModel model)
      throws IOException, SchemaException {
    try (Workspace workspace = new Workspace()) {
      Program program = workspace.build(model);
      Schema schema = SchemaCompiler.read(List.of(workspace.schemaFolder())).schema();
      // An entry that a map loses with its weak target leaves its strings in the file's pool.
      boolean mayHaveLeftovers = Pattern.compile("map<.*weak<").matcher(model.toString()).find();
      CheckedSave previous = null;
      for (int seed = 0; seed < SIZES.size(); seed++) {
        List<Object> graph = RandomGraph.toSave(model, program, seed, SIZES.get(seed));
        byte[] bytes = program.format().toBytes(RandomGraph.data(graph));
        CheckedSave save = CheckedSave.of(bytes);
        byte[] json = json(save);

        byte[] again = JsonImport.read(new ByteArrayInputStream(json), "json", schema).toBytes();

        assertThat(json(CheckedSave.of(again))).isEqualTo(json);
        assertThat(again).isEqualTo(mayHaveLeftovers ? DynamicGraph.open(bytes).toBytes() : bytes);
        assertThat(differences(save, CheckedSave.of(save.toBytes(true)))).isEmpty();
        if (previous != null) {
          assertThat(differences(previous, save).isEmpty())
              .isEqualTo(Arrays.equals(json(previous), json));
        }
        previous = save;
      }
    }
  }

  private static byte[] json(CheckedSave save) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    JsonExport.write(save, out);
    return out.toByteArray();
  }

  private static List<Difference> differences(CheckedSave before, CheckedSave after) {
    List<Difference> found = new ArrayList<>();
    Diff.compare(before, after, found::add);
    return found;
  }
}
