package dev.savegraph.compiler.java;

import dev.savegraph.internal.column.FirstUseOrder;
import dev.savegraph.internal.column.Layout;
import dev.savegraph.internal.column.Layouts;
import dev.savegraph.schema.model.AddOnBase;
import dev.savegraph.type.ClassDef;
import dev.savegraph.type.Composite;
import dev.savegraph.type.Field;
import dev.savegraph.type.StructDef;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Numbers the columns of a class as {@code Columns} does, and decides whether it gets loops. */
final class LoopFields {
  /**
   * A wider field could pass the 8,000 bytes that the JIT compiles, so it is left to the codecs.
   */
  private static final int MOST_COLUMNS_OF_FIELD = 48;

  /** Keeps a loop over plain fields small enough for the JIT to inline what it calls. */
  private static final int COLUMNS_PER_METHOD = 24;

  /** Keeps the generated class within the limits of a class file. */
  private static final int MOST_COLUMNS = 2000;

  /**
   * A field, or a part of one.
   *
   * @param name what to call its variables
   * @param member its Java name, if it is a field of a class or struct
   * @param column the number of its first column
   * @param parts the fields of a struct, or the items or the keys and values of a collection
   */
  record Part(String name, String member, Layout layout, int column, List<Part> parts) {
    Type type() {
      return layout.type();
    }

    boolean isStruct() {
      return layout instanceof Layout.Table table && !table.hasEnds();
    }

    boolean isFlat() {
      return layout instanceof Layout.Vector
          || (isStruct() && parts.stream().allMatch(Part::isFlat));
    }

    /** Whether this is {@code bytes} or an array of scalars, which is copied at once. */
    boolean isScalarArray() {
      return type() == Type.Builtin.BYTES
          || (type() instanceof Type.Sequence items
              && items.kind() == Type.Sequence.Kind.ARRAY
              && items.item() instanceof Type.Scalar);
    }

    /** This or the fields within it, as far as they have a row for each of its own. */
    Stream<Part> inSameRows() {
      return isStruct() ? parts.stream().flatMap(Part::inSameRows) : Stream.of(this);
    }

    /** The Java type of the items in the array of its first column. */
    Class<?> element() {
      return layout instanceof Layout.Vector vector ? vector.element().javaType() : int.class;
    }

    /** The kind of reference that this is, if it is one. */
    Type.Reference.@Nullable Kind referenceKind() {
      return type().withoutMaybe() instanceof Type.Reference reference ? reference.kind() : null;
    }
  }

  private final JavaNames names;
  private int next;

  private LoopFields(JavaNames names) {
    this.names = names;
  }

  /** The fields of a class; null if it can have no loops. */
  static @Nullable List<Part> of(JavaNames names, ClassDef type) {
    if (names.isAttachment(type.name())) {
      return null;
    }
    LoopFields numbering = new LoopFields(names);
    int total = 0;
    for (Field field : type.fields()) {
      int width = numbering.width(field.declaredType(), MOST_COLUMNS_OF_FIELD);
      total += width;
      if (width > MOST_COLUMNS_OF_FIELD || total > MOST_COLUMNS) {
        return null;
      }
    }
    return numbering.fieldsOf(type, new Layouts(names.schema()).of(type), "");
  }

  /**
   * The fields that each method handles. Plain fields share a loop, unless that {@code writes} and
   * would meet objects or strings in another order than field by field.
   */
  static List<List<Part>> byMethod(List<Part> fields, boolean writes) {
    List<List<Part>> methods = new ArrayList<>();
    List<Part> flat = new ArrayList<>();
    long flatColumns = 0;
    int listsSinceFlat = 0;
    for (Part field : fields) {
      int lists = writes ? FirstUseOrder.lists(field.layout()) : 0;
      if (!field.isFlat() || (writes && FirstUseOrder.isShared(field.layout()))) {
        methods.add(List.of(field));
      } else {
        long columns = field.inSameRows().count();
        if (flat.isEmpty()
            || flatColumns + columns > COLUMNS_PER_METHOD
            || (lists & listsSinceFlat) != 0) {
          flat = new ArrayList<>();
          flatColumns = 0;
          listsSinceFlat = 0;
          methods.add(flat);
        }
        flat.add(field);
        flatColumns += columns;
      }
      listsSinceFlat |= lists;
    }
    return methods;
  }

  /**
   * The columns of a type, with a collection counted as four. The count stops once it has passed
   * {@code room}, which it also does for a type whose Java class the compiler does not write.
   */
  private int width(Type type, int room) {
    if (room < 0 || type instanceof Type.Extern || isOpaque(type)) {
      return MOST_COLUMNS_OF_FIELD + 1;
    }
    List<Type> parts =
        type instanceof Type.Struct struct
            ? names.schema().structDef(struct.name()).fields().stream()
                .map(Field::declaredType)
                .toList()
            : JavaTypes.parts(type);
    boolean isLeaf = parts.isEmpty() || type instanceof Type.Maybe;
    int width = type instanceof Type.Struct ? 0 : isLeaf ? 1 : 4;
    for (int i = 0; i < parts.size() && width <= room; i++) {
      width += width(parts.get(i), room - width);
    }
    return width;
  }

  private boolean isOpaque(Type type) {
    if (type instanceof Type.Struct struct && AddOnBase.declares(struct.name())) {
      return true; // A later release of an add-on's base may give it other fields.
    }
    return JavaTypes.parts(type).isEmpty() && JavaTypes.namesIn(type).anyMatch(names::isExisting);
  }

  private List<Part> fieldsOf(Composite owner, Layout.Table layout, String prefix) {
    List<Part> fields = new ArrayList<>();
    for (int i = 0; i < owner.fields().size(); i++) {
      Field field = owner.fields().get(i);
      fields.add(
          part(
              join(prefix, field.name()),
              JavaNames.field(owner, field),
              layout.children().get(i).layout()));
    }
    return fields;
  }

  private Part part(String name, String member, Layout layout) {
    int column = next;
    if (layout.type() instanceof Type.Struct struct) {
      StructDef type = names.schema().structDef(struct.name());
      return new Part(name, member, layout, column, fieldsOf(type, (Layout.Table) layout, name));
    }
    next++;
    List<Part> parts = new ArrayList<>();
    if (layout instanceof Layout.Table table) {
      List<Layout.Child> children = table.children();
      for (int i = 1; i < children.size(); i++) {
        String role = children.size() == 2 ? "item" : i == 1 ? "key" : "value";
        parts.add(part(join(name, role), "", children.get(i).layout()));
      }
    }
    return new Part(name, member, layout, column, parts);
  }

  static String join(String prefix, String word) {
    return prefix.isEmpty()
        ? word
        : prefix + Character.toUpperCase(word.charAt(0)) + word.substring(1);
  }
}
