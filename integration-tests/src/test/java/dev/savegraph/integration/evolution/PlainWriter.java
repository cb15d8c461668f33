package dev.savegraph.integration.evolution;

import dev.savegraph.integration.evolution.World.Box;
import dev.savegraph.integration.evolution.World.Instance;
import dev.savegraph.integration.evolution.World.Outside;
import dev.savegraph.integration.evolution.World.Ref;
import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Named;
import dev.savegraph.type.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Puts the plain data of a {@link World} into columns. */
final class PlainWriter {
  private final Layouts layouts;
  private final Schema schema;
  private final Map<String, Instance> objects;
  private final Map<String, List<Object>> byClass = new HashMap<>();
  private final IdentityHashMap<Object, Integer> ids = new IdentityHashMap<>();
  private final List<String> strings = new ArrayList<>(List.of(""));
  private final List<OutsideTarget> outside = new ArrayList<>();

  PlainWriter(Layouts layouts, Map<String, Instance> objects) {
    this.layouts = layouts;
    this.schema = layouts.schema();
    this.objects = objects;
  }

  ColumnGraph write(Predicate<String> isRoot) {
    objects.values().forEach(this::collect);
    List<ClassDef> used =
        Stream.concat(Boxes.BUILT_IN.stream(), schema.declarations().stream().map(Boxes::classFor))
            .filter(type -> type != null && byClass.containsKey(type.name()))
            .toList();
    List<ClassDef> classes = ClassRange.inIdOrder(schema, used);
    List<Object> inOrder = classes.stream().flatMap(type -> own(type).stream()).toList();
    inOrder.forEach(object -> ids.put(object, ids.size() + 1));
    List<ClassRange> ranges =
        ClassRange.number(classes, classes.stream().mapToInt(type -> own(type).size()).toArray());
    for (ClassRange range : ranges) {
      TableColumn table = new TableColumn(layouts.of(range.type()));
      for (Object object :
          inOrder.subList(range.firstId() - 1, range.firstId() - 1 + range.count())) {
        append(
            table,
            object instanceof Box box
                ? Map.of("value", box.value())
                : ((Instance) object).fields());
      }
      System.arraycopy(table.children(), 0, range.columns(), 0, table.children().length);
    }
    TableColumn roots = (TableColumn) Column.empty(layouts.of(Layouts.ROOTS));
    append(
        roots,
        objects.keySet().stream()
            .filter(isRoot)
            .map(root -> List.of(root, new Ref(root)))
            .toList());
    return new ColumnGraph(layouts, ranges, strings.toArray(String[]::new), roots, outside);
  }

  private List<Object> own(ClassDef type) {
    return byClass.getOrDefault(type.name(), List.of());
  }

  private void collect(Object value) {
    if (value instanceof Instance object) {
      byClass.computeIfAbsent(object.type(), type -> new ArrayList<>()).add(object);
      collect(object.fields());
    } else if (value instanceof Box box) {
      byClass.computeIfAbsent("$" + box.type(), type -> new ArrayList<>()).add(box);
      collect(box.value());
    } else if (value instanceof Map<?, ?> fields) {
      fields.values().forEach(this::collect);
    } else if (value instanceof List<?> items) {
      items.forEach(this::collect);
    }
  }

  private void append(Column column, Object value) {
    if (column instanceof VectorColumn vector) {
      int row = vector.grow(1);
      PrimitiveArrays.set(vector.array(), row, value == null ? 0 : cell(vector, value));
      return;
    }
    TableColumn table = (TableColumn) column;
    Column[] parts = table.children();
    if (!table.layout().hasEnds()) {
      for (int i = 0; i < parts.length; i++) {
        append(parts[i], ((Map<?, ?>) value).get(table.layout().children().get(i).name()));
      }
      return;
    }
    for (Object item :
        table.layout().type().isNullable() ? Stream.ofNullable(value).toList() : (List<?>) value) {
      for (int i = 1; i < parts.length; i++) {
        append(parts[i], parts.length == 2 ? item : ((List<?>) item).get(i - 1));
      }
    }
    table.ends().add(parts[1].rows());
  }

  private Object cell(VectorColumn vector, Object value) {
    if (value instanceof Outside target) {
      Object key =
          target.key() instanceof Number number ? (Object) number.longValue() : target.key();
      outside.add(new OutsideTarget(schema.classDef(target.type()), key));
      return ids.size() + outside.size();
    }
    return switch (vector.element()) {
      case INT8, OCTET -> ((Number) value).byteValue();
      case INT16 -> ((Number) value).shortValue();
      case INT32, UINT8, UINT16 -> ((Number) value).intValue();
      case INT64, UINT32, UINT64 -> ((Number) value).longValue();
      case FLOAT32 -> ((Number) value).floatValue();
      case FLOAT64 -> ((Number) value).doubleValue();
      case ID -> ids.get(value instanceof Ref ref ? objects.get(ref.root()) : value);
      case ENUM -> {
        EnumDef type = schema.enumDef(vector.layout().type().toString());
        yield Character.valueOf((char) Named.find(type.constants(), (String) value).number());
      }
      case STRING -> {
        strings.add((String) value);
        yield strings.size() - 1;
      }
      default -> value;
    };
  }
}
