package dev.savegraph.schema.check;

import dev.savegraph.internal.column.ReferenceRules;
import dev.savegraph.internal.schema.SchemaLimits;
import dev.savegraph.schema.diagnostic.Diagnostic;
import dev.savegraph.schema.diagnostic.DiagnosticCode;
import dev.savegraph.schema.source.Span;
import dev.savegraph.schema.syntax.NestingLimit;
import dev.savegraph.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A resolved type with the sizes that the limits apply to. Each size is added up from those of its
 * parts, since a walk through structs within structs can take exponential time.
 *
 * @param nesting the most collections, optionals and structs around one of its values
 * @param columns the number of vectors and tables that store it
 * @param parts the number of types in {@code type} itself, with externs replaced by what they store
 * @param unhashable a type within it that keeps it from being a set's item or a map's key
 */
record TypeWithSizes(Type type, int nesting, long columns, long parts, @Nullable Type unhashable) {
  /**
   * Stops a chain of externs that each use the one before twice from growing exponentially. It also
   * bounds every recursion over a type.
   */
  private static final int MAX_PARTS = 250;

  /** A collection or an optional is a table with one vector of its own. */
  private static final int WRAPPER_COLUMNS = 2;

  static TypeWithSizes leaf(Type type) {
    return new TypeWithSizes(type, 0, 1, 1, ReferenceRules.isUnfitInKey(type) ? type : null);
  }

  /** A collection or an optional. */
  static TypeWithSizes around(Type type, List<TypeWithSizes> inner) {
    TypeWithSizes sum = sum(type, WRAPPER_COLUMNS, inner);
    return ReferenceRules.isUnfitInKey(type)
        ? new TypeWithSizes(type, sum.nesting, sum.columns, sum.parts, type)
        : sum;
  }

  static TypeWithSizes struct(String name, List<TypeWithSizes> fields) {
    TypeWithSizes sum = sum(new Type.Struct(name), 1, fields);
    return new TypeWithSizes(sum.type, sum.nesting, sum.columns, 1, sum.unhashable);
  }

  /** An extern that is stored as this. */
  TypeWithSizes asExtern(String name, List<TypeWithSizes> arguments) {
    Type extern = new Type.Extern(name, arguments.stream().map(TypeWithSizes::type).toList(), type);
    long size = 1 + parts + arguments.stream().mapToLong(TypeWithSizes::parts).sum();
    return new TypeWithSizes(extern, nesting, columns, size, unhashable);
  }

  private static TypeWithSizes sum(Type type, int ownColumns, List<TypeWithSizes> inner) {
    int nesting = 0;
    long columns = ownColumns;
    long parts = 1;
    Type unhashable = null;
    for (TypeWithSizes part : inner) {
      nesting = Math.max(nesting, part.nesting);
      columns += part.columns;
      parts += part.parts;
      unhashable = unhashable == null ? part.unhashable : unhashable;
    }
    return new TypeWithSizes(type, nesting + 1, columns, parts, unhashable);
  }

  /** The error if this is over a limit; else null. */
  @Nullable Diagnostic excess(Span span, String subject) {
    if (nesting > SchemaLimits.MAX_NESTING) {
      return NestingLimit.exceeded(span, subject);
    }
    if (columns > SchemaLimits.MAX_COLUMNS) {
      return DiagnosticCode.TOO_LARGE
          .at(span, subject + " takes more than " + SchemaLimits.MAX_COLUMNS + " columns to store")
          .withHint("each use of a struct repeats its columns; make a large struct a class");
    }
    return parts > MAX_PARTS
        ? DiagnosticCode.TOO_LARGE.at(
            span, subject + " has more than " + MAX_PARTS + " parts, with its externs spelled out")
        : null;
  }
}
