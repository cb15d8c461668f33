package dev.savegraph.integration.bound;

import static dev.savegraph.integration.harness.GraphComparer.assertSameGraph;
import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveFormat;
import dev.savegraph.integration.harness.Program;
import dev.savegraph.integration.harness.RandomGraph;
import dev.savegraph.integration.harness.RandomGraph.Size;
import dev.savegraph.integration.harness.RandomSchema;
import dev.savegraph.integration.harness.SchemaModel;
import dev.savegraph.integration.harness.TypeModel;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.internal.file.SaveFile;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Takes the classes that were generated for a random schema for an existing code base. */
class BoundRoundTripTest {
  private static final List<Size> SIZES =
      List.of(Size.TINY, Size.SMALL, Size.SMALL, Size.LONG_COLLECTIONS, Size.HUNDREDS);

  @Provide
  Arbitrary<SchemaModel> schemas() {
    return RandomSchema.arbitrary();
  }

  @Property(tries = 12, seed = "2")
  void boundAndGeneratedClassesLoadEachOthersSaves(
      @ForAll("schemas") SchemaModel schema, @ForAll boolean keepsFinal)
      throws SchemaException, IOException {
    try (Workspace workspace = new Workspace()) {
      Program generated = workspace.build(schema);
      Program bound =
          workspace.build(boundText(schema, !keepsFinal), sources(generated, keepsFinal));
      SaveFormat format = bound.format();
      for (int seed = 0; seed < SIZES.size(); seed++) {
        Size size = SIZES.get(seed);
        byte[] theirs =
            generated
                .format()
                .toBytes(RandomGraph.data(RandomGraph.toSave(schema, generated, seed, size)));
        byte[] ours =
            format.toBytes(RandomGraph.data(RandomGraph.toSave(schema, bound, seed, size)));
        List<Object> expected = RandomGraph.afterLoad(schema, generated, seed, size);

        // A collection in a field that can be assigned costs one note, and no other difference.
        if (new SaveFile(ours).format() == 1) {
          assertThat(ours).isEqualTo(theirs);
        } else {
          assertThat(resaved(generated.format(), ours))
              .isEqualTo(resaved(generated.format(), theirs));
        }
        assertSameGraph(expected, format.fromBytes(theirs, List.class));
        assertSameGraph(expected, generated.format().fromBytes(ours, List.class));
      }
    }
  }

  private static byte[] resaved(SaveFormat generated, byte[] bytes) {
    return generated.toBytes(generated.fromBytes(bytes, List.class));
  }

  private static String boundText(SchemaModel schema, boolean isDirect) {
    StringBuilder text = new StringBuilder(SchemaModel.HEADER);
    for (TypeModel type : schema.types()) {
      text.append("@java(\"%s.%s\") ".formatted(SchemaModel.PACKAGE, type.name()));
      // The classes have public fields, and the structs are records.
      if (isDirect && type.text().matches("(?s)(abstract |partial )*class .*")) {
        text.append("@direct ");
      } else if (isDirect && type.text().startsWith("struct ")) {
        text.append("@direct(\"new(...)\") ");
      }
      text.append(type.text().replace("partial class", "class")).append('\n');
    }
    return text.toString();
  }

  /** All sources but the schema class. */
  private static Map<String, String> sources(Program generated, boolean keepsFinal)
      throws IOException {
    Map<String, String> sources = new HashMap<>();
    Path folder = generated.classesFolder().resolveSibling("java").resolve(SchemaModel.PACKAGE);
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        String text = Files.readString(file);
        sources.put(
            SchemaModel.PACKAGE + "." + file.getFileName().toString().replace(".java", ""),
            keepsFinal ? text : text.replace("  public final ", "  public "));
      }
    }
    sources.remove(SchemaModel.PACKAGE + ".SampleSchema");
    return sources;
  }
}
