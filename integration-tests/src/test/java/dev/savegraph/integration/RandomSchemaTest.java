package dev.savegraph.integration;

import static dev.savegraph.integration.harness.GraphComparer.assertSameGraph;
import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveFormat;
import dev.savegraph.integration.harness.Program;
import dev.savegraph.integration.harness.RandomGraph;
import dev.savegraph.integration.harness.RandomGraph.Size;
import dev.savegraph.integration.harness.RandomSchema;
import dev.savegraph.integration.harness.SchemaModel;
import dev.savegraph.integration.harness.TypeModel.ClassModel;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RandomSchemaTest {
  /** Small graphs come first, so that a failure shows the smallest one. */
  private static final List<Size> SIZES =
      List.of(
          Size.TINY,
          Size.TINY,
          Size.SMALL,
          Size.SMALL,
          Size.SMALL,
          Size.LONG_COLLECTIONS,
          Size.HUNDREDS,
          Size.THOUSANDS);

  @Provide
  Arbitrary<SchemaModel> schemas() {
    return RandomSchema.arbitrary();
  }

  @Property(tries = 25, seed = "1")
  void graphsRoundTripBitForBit(@ForAll("schemas") SchemaModel schema) throws SchemaException {
    try (Workspace workspace = new Workspace()) {
      Program program = buildWithOwnHashCodes(schema, workspace);
      SaveFormat format = program.format();
      for (int seed = 0; seed < SIZES.size(); seed++) {
        Size size = SIZES.get(seed);
        List<Object> graph = RandomGraph.toSave(schema, program, seed, size);
        byte[] bytes = format.toBytes(RandomGraph.data(graph));

        List<?> loaded = format.fromBytes(bytes, List.class);

        assertSameGraph(RandomGraph.afterLoad(schema, program, seed, size), loaded);
        assertThat(format.toBytes(RandomGraph.data(graph))).isEqualTo(bytes);
      }
    }
  }

  /** A partial class with a key hashes it, so it is found only in sets that are filled late. */
  private static Program buildWithOwnHashCodes(SchemaModel schema, Workspace workspace)
      throws SchemaException {
    Map<String, String> sources = new HashMap<>(schema.userSources());
    for (ClassModel type : schema.all(ClassModel.class)) {
      String body = "{ @Override public int hashCode() { return (\"\" + %s).hashCode(); } }";
      schema
          .key(type)
          .ifPresent(
              key ->
                  sources.computeIfPresent(
                      SchemaModel.PACKAGE + "." + type.name(),
                      (name, source) -> source.replace("{}", body.formatted(key.name()))));
    }
    return workspace.build(schema.text(), sources);
  }
}
