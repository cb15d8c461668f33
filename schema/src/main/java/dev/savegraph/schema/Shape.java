package dev.savegraph.schema;

import dev.savegraph.internal.column.References;
import dev.savegraph.internal.schema.Bounds;
import dev.savegraph.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A type with its measures. They are added up from its parts, since a walk through structs within
 * structs can take exponential time.
 *
 * @param nesting the most collections, optionals and structs around one of its values
 * @param columns the vectors and tables that store it
 * @param parts the size of {@code type} itself, externs spelled out
 * @param unhashable what it holds that cannot be part of a set's item or a map's key
 */
record Shape(Type type, int nesting, long columns, long parts, @Nullable Type unhashable) {
  /** Bounds externs that each use the one before twice, and so the depth of every walk too. */
  private static final int MAX_PARTS = 250;

  /** A collection or an optional is a table with one vector of its own. */
  private static final int WRAPPER_COLUMNS = 2;

  static Shape leaf(Type type) {
    return new Shape(type, 0, 1, 1, References.isUnfitInKey(type) ? type : null);
  }

  /** A collection or an optional. */
  static Shape around(Type type, List<Shape> inner) {
    Shape sum = sum(type, WRAPPER_COLUMNS, inner);
    return References.isUnfitInKey(type)
        ? new Shape(type, sum.nesting, sum.columns, sum.parts, type)
        : sum;
  }

  static Shape struct(String name, List<Shape> fields) {
    Shape sum = sum(new Type.Struct(name), 1, fields);
    return new Shape(sum.type, sum.nesting, sum.columns, 1, sum.unhashable);
  }

  /** An extern that is stored as this. */
  Shape asExtern(String name, List<Shape> arguments) {
    Type extern = new Type.Extern(name, arguments.stream().map(Shape::type).toList(), type);
    long size = 1 + parts + arguments.stream().mapToLong(Shape::parts).sum();
    return new Shape(extern, nesting, columns, size, unhashable);
  }

  private static Shape sum(Type type, int ownColumns, List<Shape> inner) {
    int nesting = 0;
    long columns = ownColumns;
    long parts = 1;
    Type unhashable = null;
    for (Shape part : inner) {
      nesting = Math.max(nesting, part.nesting);
      columns += part.columns;
      parts += part.parts;
      unhashable = unhashable == null ? part.unhashable : unhashable;
    }
    return new Shape(type, nesting + 1, columns, parts, unhashable);
  }

  /** The limit that this is over, if any. */
  @Nullable Diagnostic excess(Span span, String subject) {
    if (nesting > Bounds.MAX_NESTING) {
      return tooDeep(span, subject);
    }
    if (columns > Bounds.MAX_COLUMNS) {
      return Code.TOO_LARGE
          .at(span, subject + " takes more than " + Bounds.MAX_COLUMNS + " columns to store")
          .withHint("each use of a struct repeats its columns; make a large struct a class");
    }
    return parts > MAX_PARTS
        ? Code.TOO_LARGE.at(
            span, subject + " has more than " + MAX_PARTS + " parts, with its externs spelled out")
        : null;
  }

  static Diagnostic tooDeep(Span span, String subject) {
    return Code.TOO_DEEP
        .at(span, subject + " is nested more than " + Bounds.MAX_NESTING + " levels deep")
        .withHint("each collection, optional and struct is a level; a class starts again at none");
  }
}
