package dev.savegraph.tools.internal.index;

import dev.savegraph.internal.column.Boxes;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.ColumnGraph;
import dev.savegraph.internal.column.OutsideTarget;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.EnumDef;
import dev.savegraph.type.Field;
import dev.savegraph.type.Schema;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the class, the key and the columns of each object in a valid graph, by its ID. */
public final class ObjectIndex {
  /** An ID in JSON spells out a key up to this length. */
  private static final int LONGEST_KEY_IN_ID = 64;

  public final ColumnGraph graph;
  private final char[] classIndexes;
  private final Kind[] kinds;
  private final Map<String, Map<Integer, String>> constants = new HashMap<>();

  /** A field of a class or of a base; the object {@code id} has the row {@code id - firstId}. */
  public record Member(ClassDef owner, Field field, Column column, int firstId) {}

  /** What all objects of exactly one class, or all boxes of one type, have in common. */
  public record Kind(ClassRange range, List<Member> members, @Nullable Member key, boolean isBox) {
    public String name() {
      return range.type().name();
    }

    /** The column of a box's value. */
    public Column boxed() {
      return range.columns()[0];
    }
  }

  public ObjectIndex(ColumnGraph graph) {
    this.graph = graph;
    classIndexes = graph.classIndexes();
    kinds = new Kind[graph.classes().size()];
    for (int i = 0; i < kinds.length; i++) {
      kinds[i] = kind(graph.classes().get(i));
    }
  }

  private static Kind kind(ClassRange range) {
    List<Member> members = new ArrayList<>();
    Member key = null;
    for (ClassRange level = range; level != null; level = level.base()) {
      List<Field> fields = level.type().fields();
      for (int i = fields.size() - 1; i >= 0; i--) {
        Member member =
            new Member(level.type(), fields.get(i), level.columns()[i], level.firstId());
        members.add(member);
        key = fields.get(i).isKey() ? member : key;
      }
    }
    Collections.reverse(members);
    return new Kind(range, members, key, Boxes.isBox(range.type()));
  }

  public List<Kind> kinds() {
    return Arrays.asList(kinds);
  }

  /** The position in {@link #kinds} of an object or a box. */
  public int kindIndex(int id) {
    return classIndexes[id];
  }

  public Kind kindOf(int id) {
    return kinds[classIndexes[id]];
  }

  public boolean isOutside(int id) {
    return id > graph.objectCount();
  }

  public boolean isBox(int id) {
    return id != 0 && !isOutside(id) && kindOf(id).isBox();
  }

  public boolean isObject(int id) {
    return id != 0 && !isOutside(id) && !kindOf(id).isBox();
  }

  public OutsideTarget outsider(int id) {
    return graph.outside().get(id - graph.objectCount() - 1);
  }

  /** The position of an object or a box among those of exactly its class. */
  public int rowOf(int id) {
    return id - kindOf(id).range().firstId();
  }

  /** The key of an object as a {@link Long} or a {@link String}; null if its class has none. */
  public @Nullable Object keyOf(int id) {
    Member key = kindOf(id).key();
    return key == null
        ? null
        : ((VectorColumn) key.column()).keyAt(id - key.firstId(), graph.strings());
  }

  /** The {@code $id} of an object: {@code Person:17} by its key, or else {@code Plan#1}. */
  public String nameOf(int id) {
    Kind kind = kindOf(id);
    Member member = kind.key();
    Object key = keyOf(id);
    // With a colon, an add-on's class could pass for a key of a class that has the add-on's name.
    String type = kind.name().replace(':', '/');
    if (member != null && key instanceof Long number) {
      return type + ":" + decimal(number, member.field().type());
    }
    return key instanceof String text && text.length() <= LONGEST_KEY_IN_ID
        ? type + ":" + text
        : type + "#" + (rowOf(id) + 1);
  }

  /** The name of the constant in a row of an enum's column. */
  public String constant(VectorColumn column, int row) {
    String type = ((Type.Enumeration) column.layout().type()).name();
    Map<Integer, String> names = constants.get(type);
    if (names == null) {
      names = new HashMap<>();
      for (EnumDef.Constant constant : graph.schema().enumDef(type).constants()) {
        names.put(constant.number(), constant.name());
      }
      constants.put(type, names);
    }
    return Objects.requireNonNull(names.get((int) ((char[]) column.array())[row]));
  }

  /** Whether a row of a side field is null or has no items. */
  public static boolean isEmpty(Column side, int row) {
    return side instanceof TableColumn table
        ? table.start(row) == table.start(row + 1)
        : ((VectorColumn) side).ints()[row] == 0;
  }

  /** An integer of this type in decimal digits. */
  public static String decimal(long value, Type type) {
    return type == Type.Scalar.UINT64 ? Long.toUnsignedString(value) : Long.toString(value);
  }

  /** The key field of a class that has one, itself or in a base. */
  public static Field keyField(Schema schema, ClassDef type) {
    return Objects.requireNonNull(schema.key(type));
  }
}
