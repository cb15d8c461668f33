package dev.savegraph.integration.dynamic;

import static dev.savegraph.integration.harness.GraphComparer.assertSameGraph;
import static org.assertj.core.api.Assertions.assertThat;

import dev.savegraph.SaveFormat;
import dev.savegraph.dynamic.DynamicConstant;
import dev.savegraph.dynamic.DynamicGraph;
import dev.savegraph.dynamic.DynamicLink;
import dev.savegraph.dynamic.DynamicObject;
import dev.savegraph.dynamic.DynamicStruct;
import dev.savegraph.dynamic.Migration;
import dev.savegraph.dynamic.OutsideObject;
import dev.savegraph.integration.harness.Program;
import dev.savegraph.integration.harness.RandomGraph;
import dev.savegraph.integration.harness.RandomGraph.Size;
import dev.savegraph.integration.harness.RandomSchema;
import dev.savegraph.integration.harness.SchemaModel;
import dev.savegraph.integration.harness.Workspace;
import dev.savegraph.internal.access.SchemaAccess;
import dev.savegraph.schema.diagnostic.SchemaException;
import dev.savegraph.type.Schema;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RandomSavesTest {
  private static final List<Size> SIZES =
      List.of(Size.TINY, Size.SMALL, Size.SMALL, Size.LONG_COLLECTIONS, Size.HUNDREDS);

  @Provide
  Arbitrary<SchemaModel> schemas() {
    return RandomSchema.arbitrary();
  }

  @Property(tries = 12, seed = "4")
  void theUntypedGraphLosesNothing(@ForAll("schemas") SchemaModel schema) throws SchemaException {
    try (Workspace workspace = new Workspace()) {
      Program program = workspace.build(schema);
      SaveFormat format = program.format();
      Schema next = format.schema();
      for (int seed = 0; seed < SIZES.size(); seed++) {
        Size size = SIZES.get(seed);
        byte[] saved =
            format.toBytes(RandomGraph.data(RandomGraph.toSave(schema, program, seed, size)));
        Object expected = RandomGraph.afterLoad(schema, program, seed, size);

        DynamicGraph graph = DynamicGraph.open(saved);
        assertSameGraph(expected, format.fromBytes(graph.toBytes(), List.class));
        setEveryFieldToItself(graph);
        assertSameGraph(expected, format.fromBytes(graph.toBytes(), List.class));

        byte[] older =
            copy(graph, SchemaAccess.create(next.name(), 0, next.declarations(), List.of()));
        Migration nothing = unused -> {};
        for (Migration step : List.of(nothing, RandomSavesTest::setEveryFieldToItself)) {
          assertSameGraph(expected, format.withMigration(0, step).fromBytes(older, List.class));
        }
      }
    }
  }

  private static void setEveryFieldToItself(DynamicGraph graph) {
    for (DynamicObject object : graph.objects()) {
      assertThat(object.toString()).startsWith(object.typeName());
      object.fieldNames().forEach(field -> object.set(field, object.get(field)));
    }
  }

  /** Builds the same graph from nothing, through the public API alone. */
  private static byte[] copy(DynamicGraph from, Schema schema) {
    DynamicGraph to = DynamicGraph.empty(schema);
    Map<Object, DynamicObject> twins = new HashMap<>();
    from.objects().forEach(object -> twins.put(object, to.create(object.typeName())));
    for (DynamicObject object : from.objects()) {
      for (String field : object.fieldNames()) {
        twins.get(object).set(field, copy(object.get(field), to, twins));
      }
    }
    from.roots().forEach((name, root) -> to.roots().put(name, copy(root, to, twins)));
    return to.toBytes();
  }

  private static Object copy(Object value, DynamicGraph to, Map<Object, DynamicObject> twins) {
    if (value instanceof OutsideObject outside) {
      return to.outside(outside.typeName(), outside.key());
    } else if (value instanceof DynamicLink link) {
      return to.link(link.typeName(), link.key());
    } else if (value instanceof DynamicConstant constant) {
      return to.constant(constant.typeName(), constant.name());
    } else if (value instanceof DynamicStruct struct) {
      DynamicStruct twin = to.struct(struct.typeName());
      for (String field : struct.fieldNames()) {
        twin = twin.with(field, copy(struct.get(field), to, twins));
      }
      return twin;
    } else if (value instanceof Map<?, ?> map) {
      Map<Object, Object> twin = new LinkedHashMap<>();
      map.forEach((key, item) -> twin.put(copy(key, to, twins), copy(item, to, twins)));
      return twin;
    } else if (value instanceof Object[] array) {
      return copy(Arrays.asList(array), to, twins);
    } else if (value instanceof Collection<?> items) {
      return items.stream().map(item -> copy(item, to, twins)).toList();
    }
    return value instanceof DynamicObject ? twins.get(value) : value;
  }
}
