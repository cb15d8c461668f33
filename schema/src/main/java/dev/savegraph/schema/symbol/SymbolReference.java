package dev.savegraph.schema.symbol;

import dev.savegraph.schema.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * A use of a name that is not built in.
 *
 * @param target what it means; null if nothing of that name is declared
 */
public record SymbolReference(Span span, @Nullable Symbol target) {}
