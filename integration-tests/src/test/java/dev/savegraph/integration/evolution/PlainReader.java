package dev.savegraph.integration.evolution;

import dev.savegraph.integration.evolution.World.Box;
import dev.savegraph.integration.evolution.World.Instance;
import dev.savegraph.integration.evolution.World.Outside;
import dev.savegraph.integration.evolution.World.Ref;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The reverse of {@link PlainWriter}. */
final class PlainReader {
  private final ColumnGraph graph;
  private final Map<Integer, String> rootOfId = new HashMap<>();

  private PlainReader(ColumnGraph graph) {
    this.graph = graph;
    VectorColumn names = (VectorColumn) graph.roots().keys();
    VectorColumn ids = (VectorColumn) graph.roots().values();
    for (int row = 0; row < ids.rows(); row++) {
      rootOfId.put(ids.ints()[row], graph.strings()[names.ints()[row]]);
    }
    rootOfId.remove(0);
  }

  static Map<String, Instance> read(ColumnGraph graph) {
    PlainReader reader = new PlainReader(graph);
    Map<String, Instance> objects = new TreeMap<>();
    reader.rootOfId.forEach((id, root) -> objects.put(root, reader.object(id)));
    return objects;
  }

  private Instance object(int id) {
    ClassRange range = graph.classes().get(graph.classIndexes()[id]);
    Map<String, Object> fields = new TreeMap<>();
    for (ClassRange level = range; level != null; level = level.base()) {
      for (int i = 0; i < level.columns().length; i++) {
        fields.put(
            level.type().fields().get(i).name(), value(level.columns()[i], id - level.firstId()));
      }
    }
    return new Instance(range.type().name(), fields);
  }

  private Object value(Column column, int row) {
    if (column instanceof VectorColumn vector) {
      return cell(vector, PrimitiveArrays.get(vector.array(), row));
    }
    TableColumn table = (TableColumn) column;
    Column[] parts = table.children();
    if (!table.layout().hasEnds()) {
      Map<String, Object> fields = new TreeMap<>();
      for (int i = 0; i < parts.length; i++) {
        fields.put(table.layout().children().get(i).name(), value(parts[i], row));
      }
      return fields;
    }
    List<Object> items =
        IntStream.range(table.start(row), table.start(row + 1))
            .mapToObj(
                i ->
                    parts.length == 2
                        ? value(parts[1], i)
                        : Arrays.asList(value(parts[1], i), value(parts[2], i)))
            .toList();
    return !table.layout().type().isNullable() ? items : items.isEmpty() ? null : items.get(0);
  }

  private Object cell(VectorColumn vector, Object raw) {
    return switch (vector.element()) {
      case BOOL, CHAR -> raw;
      case UINT64 -> World.number(Long.toUnsignedString((long) raw));
      case STRING -> (int) raw == 0 ? null : graph.strings()[(int) raw];
      case ID -> (int) raw == 0 ? null : target((int) raw);
      case ENUM ->
          graph.schema().enumDef(vector.layout().type().toString()).constants().stream()
              .filter(constant -> constant.number() == (char) raw)
              .findAny()
              .orElseThrow()
              .name();
      default -> World.number(raw);
    };
  }

  private Object target(int id) {
    if (id > graph.objectCount()) {
      OutsideTarget target = graph.outside().get(id - graph.objectCount() - 1);
      return new Outside(
          target.type().name(),
          target.key() instanceof Long ? World.number(target.key()) : target.key());
    } else if (rootOfId.containsKey(id)) {
      return new Ref(rootOfId.get(id));
    }
    Instance box = object(id);
    return new Box(box.type().substring(1), box.fields().get("value"));
  }
}
