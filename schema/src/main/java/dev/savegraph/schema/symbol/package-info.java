/** The declared names of a schema and their uses, as an editor needs them. */
@NullMarked
package dev.savegraph.schema.symbol;

import org.jspecify.annotations.NullMarked;
