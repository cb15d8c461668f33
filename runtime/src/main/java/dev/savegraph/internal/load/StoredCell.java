package dev.savegraph.internal.load;

import dev.savegraph.internal.codec.Codec;
import dev.savegraph.internal.codec.FieldsCodec;
import dev.savegraph.internal.column.ClassRange;
import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.Element;
import dev.savegraph.internal.column.PrimitiveArrays;
import dev.savegraph.internal.column.TableColumn;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.type.Field;
import dev.savegraph.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One field of one stored object, for a factory to read before any object has its fields. */
public final class StoredCell {
  private final Loader loader;
  private final FieldsCodec level;
  private final int field;
  private final Column column;
  private final int row;

  private StoredCell(Loader loader, ClassRange range, int field, int id) {
    this.loader = loader;
    this.field = field;
    FieldsCodec[] levels = loader.model(range).levels;
    level = levels[levels.length - 1];
    column = range.columns()[field];
    row = id - range.firstId();
  }

  /** The cell of the field with this name, or null if the object's class has none. */
  public static @Nullable StoredCell of(Loader loader, int id, String name) {
    for (ClassRange range = loader.graph.rangeOf(id); range != null; range = range.base()) {
      List<Field> fields = range.type().fields();
      for (int i = 0; i < fields.size(); i++) {
        if (fields.get(i).name().equals(name)) {
          return new StoredCell(loader, range, i, id);
        }
      }
    }
    return null;
  }

  public String fieldName() {
    return level.type.fields().get(field).name();
  }

  /** Whether the field is one reference to an object, which {@link #id} then names. */
  public boolean isReference() {
    Type type = column.layout().type();
    return type.withoutMaybe() instanceof Type.Reference && holdsObjects();
  }

  public int id() {
    return ((VectorColumn) column).ints()[row];
  }

  /** Whether the field can hold objects or boxes, which may not have been made yet. */
  public boolean holdsObjects() {
    List<VectorColumn> vectors = new ArrayList<>();
    column.collect(Element.ID, vectors);
    for (VectorColumn vector : vectors) {
      Type type = vector.layout().type();
      if (!(type.withoutMaybe() instanceof Type.Reference to
          && to.kind() == Type.Reference.Kind.LINK)) {
        return true;
      }
    }
    return false;
  }

  public boolean isNull() {
    return column.layout().type().isNullable()
        && (column instanceof TableColumn table
            ? table.start(row) == table.start(row + 1)
            : id() == 0);
  }

  /** A new copy of the value of a field that {@link #holdsObjects holds no objects}. */
  public @Nullable Object value() {
    Codec codec = level.codec(field);
    return codec == null
        ? PrimitiveArrays.get(((VectorColumn) column).array(), row)
        : loader.readNow(codec, column, row);
  }
}
