package dev.savegraph.tools.internal.diff;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.tools.internal.index.ObjectIndex;
import dev.savegraph.type.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One of the two saves of a diff. It shows its types, fields and constants under the names that the
 * newer save has for them, and hides the fields that only one save has.
 */
final class ComparedSave {
  final ObjectIndex objects;

  /** For each ID, that of the same object in the other save, or 0. */
  final int[] partners;

  private final Map<String, String> renames;
  private final Set<String> onOneSide;
  private final List<Map<String, Part>> partsByKind = new ArrayList<>();
  private final List<List<Part>> loneSidesByKind = new ArrayList<>();
  private final String[] classNames;
  private final Map<Column, Map<String, Part>> partsByStruct = new HashMap<>();
  private final Map<Column, Boolean> hasIds = new HashMap<>();

  /** A field's column. The row of an object is its ID less {@code firstId}. */
  record Part(String name, Column column, int firstId) {}

  ComparedSave(ColumnGraph graph, Map<String, String> renames, Set<String> onOneSide) {
    this.renames = renames;
    this.onOneSide = onOneSide;
    objects = new ObjectIndex(graph);
    partners = new int[graph.objectCount() + 1];
    classNames = new String[objects.kinds().size()];
    for (ObjectIndex.Kind kind : objects.kinds()) {
      String name = kind.isBox() ? "$" + typeName(kind.name().substring(1)) : typeName(kind.name());
      classNames[partsByKind.size()] = name;
      Map<String, Part> parts = new LinkedHashMap<>();
      List<Part> loneSides = new ArrayList<>();
      for (ObjectIndex.Member member : kind.members()) {
        String field = memberName(member.owner().name(), member.field().name());
        Part part = new Part(field, member.column(), member.firstId());
        addPart(name, part, parts);
        if (member.field().isSide() && !parts.containsKey(field)) {
          loneSides.add(part);
        }
      }
      loneSidesByKind.add(loneSides);
      partsByKind.add(parts);
    }
  }

  private void addPart(String type, Part part, Map<String, Part> parts) {
    if (!onOneSide.contains(type + "." + part.name)) {
      parts.put(part.name, part);
    }
  }

  int count() {
    return partners.length - 1;
  }

  String typeName(String stored) {
    return renames.getOrDefault(stored, stored);
  }

  private String memberName(String owner, String stored) {
    return renames.isEmpty() ? stored : renames.getOrDefault(owner + "." + stored, stored);
  }

  /** Of an object or a box. */
  String className(int id) {
    return classNames[objects.kindIndex(id)];
  }

  boolean hasKey(int id) {
    return objects.kindOf(id).key() != null;
  }

  boolean isUnmatched(int id) {
    return objects.isObject(id) && partners[id] == 0;
  }

  /** The fields of an object or a box that both saves have, by name. */
  Map<String, Part> parts(int id) {
    return partsByKind.get(objects.kindIndex(id));
  }

  /** The side fields of an object that the other save lacks, and so has as empty. */
  List<Part> loneSides(int id) {
    return loneSidesByKind.get(objects.kindIndex(id));
  }

  /** The fields of a struct that both saves have. */
  Map<String, Part> parts(TableColumn struct) {
    Map<String, Part> parts = partsByStruct.get(struct);
    if (parts == null) {
      parts = new LinkedHashMap<>();
      String type = ((Type.Struct) struct.layout().type()).name();
      for (int i = 0; i < struct.children().length; i++) {
        String name = memberName(type, struct.layout().children().get(i).name());
        addPart(typeName(type), new Part(name, struct.children()[i], 0), parts);
      }
      partsByStruct.put(struct, parts);
    }
    return parts;
  }

  boolean hasIds(Column column) {
    return column instanceof VectorColumn vector
        ? vector.element() == Element.ID
        : hasIds.computeIfAbsent(column, table -> !idVectors(table).isEmpty());
  }

  static List<VectorColumn> idVectors(Column column) {
    List<VectorColumn> found = new ArrayList<>();
    column.collect(Element.ID, found);
    return found;
  }

  /**
   * A value without parts, as an object that equals the same value of another type or version: a
   * widened number, a renamed constant. Null for a null, and for an object or a box.
   */
  @Nullable Object atom(VectorColumn column, int row) {
    Object array = column.array();
    return switch (column.element()) {
      case BOOL, CHAR -> PrimitiveArrays.get(array, row);
      case FLOAT32 -> {
        float value = ((float[]) array)[row];
        yield Float.isNaN(value) ? new Bits(nanBits(value)) : number(value);
      }
      case FLOAT64 -> number(((double[]) array)[row]);
      case ENUM -> memberName(column.layout().type().toString(), objects.constant(column, row));
      case STRING -> column.ints()[row] == 0 ? null : objects.graph.strings()[column.ints()[row]];
      case ID -> {
        int id = column.ints()[row];
        yield objects.isOutside(id)
            ? List.of(typeName(objects.outsider(id).type().name()), objects.outsider(id).key())
            : null;
      }
      default -> {
        long value = PrimitiveArrays.getLong(array, row);
        yield value < 0 && column.element() == Element.UINT64
            ? (Object) new BigInteger(Long.toUnsignedString(value))
            : (Object) value;
      }
    };
  }

  /** A float that is no integer, by the bits of a double. */
  record Bits(long bits) {}

  private static Object number(double value) {
    long bits = Double.doubleToRawLongBits(value);
    boolean isInteger = Math.abs(value) < 0x1p63 && Math.rint(value) == value;
    return isInteger && bits != Long.MIN_VALUE ? (Object) (long) value : new Bits(bits);
  }

  /** The bits of a float's NaN as those of a double. A cast could change its payload. */
  private static long nanBits(float nan) {
    long bits = Float.floatToRawIntBits(nan);
    return (bits & Long.MIN_VALUE) | 0x7ffL << 52 | (bits & 0x7fffff) << 29;
  }
}
