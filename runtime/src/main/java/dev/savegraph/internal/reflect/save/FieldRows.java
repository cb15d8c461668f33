package dev.savegraph.internal.reflect.save;

import dev.savegraph.internal.column.Column;
import dev.savegraph.internal.column.VectorColumn;
import dev.savegraph.internal.reflect.field.JavaField;
import org.jspecify.annotations.Nullable;

/** The rows that a block of objects or structs is adding to the column of one field. */
final class FieldRows {
  final JavaField field;
  final Column column;
  final int firstRow;

  // These are null in a struct, which has no side fields.
  final @Nullable VectorColumn notes;
  final @Nullable SavedBlock block;

  FieldRows(
      JavaField field, Column column, @Nullable VectorColumn notes, @Nullable SavedBlock block) {
    this.field = field;
    this.column = column;
    this.notes = notes;
    this.block = block;
    firstRow = column.rows();
  }

  /** Whether a load will find in the field just what each object has had there all its life. */
  boolean isCertain() {
    return block != null && block.type.isCertain(field);
  }

  /** The field of the object at this position in the block. */
  ValueNode.Site site(int index) {
    ValueNode.Site site = new ValueNode.Site(column, firstRow + index, field);
    if (block != null) {
      site.notes = notes;
      site.owner = block.object(index);
      site.ownerClass = block.type;
      site.block = block;
      site.index = index;
      site.isConstant = block.isNamed(index);
    }
    return site;
  }
}
