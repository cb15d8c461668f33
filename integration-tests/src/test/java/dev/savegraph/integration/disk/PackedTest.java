package dev.savegraph.integration.disk;

import static dev.savegraph.integration.disk.Towns.FORMAT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.savegraph.SaveData;
import dev.savegraph.SaveFormat;
import dev.savegraph.error.DamagedSaveException;
import dev.savegraph.error.LimitException;
import dev.savegraph.integration.harness.GraphComparer;
import dev.savegraph.integration.harness.Program;
import dev.savegraph.integration.harness.RandomGraph;
import dev.savegraph.integration.harness.RandomGraph.Size;
import dev.savegraph.integration.harness.RandomSchema;
import dev.savegraph.integration.harness.SchemaModel;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.schema.diagnostic.SchemaException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import town.World;

class PackedTest {
  private static final SaveFormat PACKING = FORMAT.withPacking();

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 31, 32, 33, 513, 2048, 65_537})
  void anyFormatLoadsWhatWasPacked(int population) {
    World world = Towns.world(population);

    World loaded = FORMAT.fromBytes(PACKING.toBytes(world), World.class);

    assertThat(Arrays.mismatch(FORMAT.toBytes(loaded), FORMAT.toBytes(world))).isEqualTo(-1);
  }

  @Provide
  Arbitrary<SchemaModel> schemas() {
    return RandomSchema.arbitrary();
  }

  @Property(tries = 4, seed = "5")
  void randomGraphsRoundTrip(@ForAll("schemas") SchemaModel schema) throws SchemaException {
    try (Workspace workspace = new Workspace()) {
      Program program = workspace.build(schema);
      SaveFormat format = program.format().withPacking();
      for (Size size : List.of(Size.LONG_COLLECTIONS, Size.THOUSANDS)) {
        byte[] bytes =
            format.toBytes(RandomGraph.data(RandomGraph.toSave(schema, program, 1, size)));

        GraphComparer.assertSameGraph(
            RandomGraph.afterLoad(schema, program, 1, size), format.fromBytes(bytes, List.class));
      }
    }
  }

  @Test
  void regularColumnsShrinkToAlmostNothing() {
    World world = Towns.world(10_000);

    assertThat(PACKING.toBytes(world).length).isLessThan(FORMAT.toBytes(world).length / 7);
    assertThat(PACKING.toBytes(world)).isEqualTo(PACKING.toBytes(world));
  }

  @Test
  void noiseBarelyGrows() {
    SaveData noise = Towns.day(1, 1_000_000);
    byte[] packed = PACKING.toBytes(noise);

    assertThat(packed.length).isBetween(1_000_000, 1_003_000);
    assertThat(FORMAT.read(packed).get("ballast", byte[].class))
        .isEqualTo(noise.get("ballast", byte[].class));
  }

  @Test
  void whatSavesUnderALimitLoadsUnderIt() {
    World world = Towns.world(500);
    long refused = 1;
    long enough = 1 << 20;
    while (enough - refused > 1) {
      long limit = (refused + enough) / 2;
      try {
        PACKING.withMemoryLimit(limit).toBytes(world);
        enough = limit;
      } catch (LimitException e) {
        refused = limit;
      }
    }
    byte[] bytes = PACKING.withMemoryLimit(enough).toBytes(world);
    SaveFormat tooTight = FORMAT.withMemoryLimit(enough - 200);

    assertThat(FORMAT.withMemoryLimit(enough).fromBytes(bytes, World.class).people).hasSize(500);
    assertThatThrownBy(() -> tooTight.read(bytes)).isInstanceOf(LimitException.class);
  }

  @Test
  void theBudgetIsChargedBeforeInflating() {
    // Were any of it inflated, the data would be refused as no deflate stream.
    byte[] data = new byte[2_000_000];
    Arrays.fill(data, (byte) 0xFF);

    assertThatThrownBy(() -> FORMAT.withMemoryLimit(1 << 27).read(file(2_000_000_000, data)))
        .isInstanceOf(LimitException.class);
    assertRefused(file(1000, data), "not a deflate stream");
  }

  @Test
  void aFileFromAnotherWriterMayChooseAnyRuns() throws IOException {
    byte[] graph = emptyGraph();
    for (int width : new int[] {1, 2, 4, 8}) {
      for (int filter = 0; filter <= 1; filter++) {
        int count = (graph.length - 3) / width;
        byte[] data = deflate(encode(graph, 3, width, count, filter));

        byte[] file = file(graph.length, data, 0, 4, 0, 1, 3, width, count, filter);

        assertThat(FORMAT.read(file).names()).isEmpty();
      }
    }
  }

  @Test
  void dataOfAnyOtherLengthIsRefused() throws IOException {
    byte[] graph = emptyGraph();
    byte[] data = deflate(graph);
    assertThat(FORMAT.read(file(graph.length, data)).names()).isEmpty();

    for (int length : new int[] {0, graph.length - 1, graph.length + 1, 1 << 30, -1}) {
      assertRefused(file(length, data), "stated length");
    }
    assertRefused(file(graph.length, Arrays.copyOf(data, data.length + 1)), "stated length");
    for (int size = 0; size < data.length; size++) {
      assertRefused(file(graph.length, Arrays.copyOf(data, size)), "packed data");
    }
  }

  @Test
  void malformedRunsAreRefused() throws IOException {
    byte[] graph = emptyGraph();
    int[][] malformed = {
      {0, 4, 1},
      {0, 3, 1, 0},
      {0, 0, 1, 0},
      {0, 4, 1, 2},
      {-4, 4, 1, 0},
      {0, 4, -1, 0},
      {0, 8, 1 << 29, 0},
      {graph.length - 3, 4, 1, 0},
      {0, 4, 2, 0, 4, 4, 1, 0},
      {8, 4, 1, 0, 0, 4, 1, 0}
    };
    for (int[] runs : malformed) {
      assertRefused(file(graph.length, deflate(graph), runs), "runs");
    }
  }

  private static void assertRefused(byte[] file, String cause) {
    assertThatThrownBy(() -> FORMAT.read(file))
        .isInstanceOf(DamagedSaveException.class)
        .hasMessageContaining(cause);
  }

  /** An unsealed save, from the stock builder. */
  private static byte[] file(int length, byte[] data, int... runs) {
    FlatBufferBuilder builder = new FlatBufferBuilder();
    int dataVector = builder.createByteVector(data);
    int runVector = ints(builder, runs);
    builder.startTable(3);
    builder.addInt(0, length, 0);
    builder.addOffset(1, runVector, 0);
    builder.addOffset(2, dataVector, 0);
    int packed = builder.endTable();
    int name = builder.createString("Town");
    int descriptors = builder.createString("");
    builder.startTable(8);
    builder.addOffset(1, name, 0);
    builder.addInt(2, 1, 0);
    builder.addOffset(3, descriptors, 0);
    builder.addOffset(7, packed, 0);
    builder.addShort(0, (short) 1, 0);
    builder.finish(builder.endTable(), "SAVG");
    return builder.sizedByteArray();
  }

  private static byte[] emptyGraph() {
    FlatBufferBuilder builder = new FlatBufferBuilder();
    int strings = builder.createVectorOfTables(new int[] {builder.createString("")});
    int[] parts = {ints(builder, 0), ints(builder), ints(builder)};
    builder.startTable(3);
    for (int slot = 0; slot < parts.length; slot++) {
      builder.addOffset(slot, parts[slot], 0);
    }
    int roots = builder.endTable();
    builder.startTable(3);
    builder.addOffset(0, strings, 0);
    builder.addOffset(2, roots, 0);
    builder.finish(builder.endTable());
    return builder.sizedByteArray();
  }

  private static int ints(FlatBufferBuilder builder, int... values) {
    builder.createUnintializedVector(4, values.length, 4).asIntBuffer().put(values);
    return builder.endVector();
  }

  /** A run as the specification words it. */
  private static byte[] encode(byte[] buffer, int offset, int width, int count, int filter) {
    byte[] out = buffer.clone();
    long previous = 0;
    for (int i = 0; i < count; i++) {
      byte[] integer = Arrays.copyOfRange(buffer, offset + i * width, offset + (i + 1) * width);
      long value =
          ByteBuffer.wrap(Arrays.copyOf(integer, 8)).order(ByteOrder.LITTLE_ENDIAN).getLong();
      for (int plane = 0; plane < width; plane++) {
        out[offset + plane * count + i] = (byte) ((value - filter * previous) >>> (8 * plane));
      }
      previous = value;
    }
    return out;
  }

  private static byte[] deflate(byte[] bytes) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (var deflating = new DeflaterOutputStream(out, new Deflater(9, true))) {
      deflating.write(bytes);
    }
    return out.toByteArray();
  }
}
