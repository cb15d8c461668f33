/** Errors and warnings about a schema: as values, and as text for people. */
@NullMarked
package dev.savegraph.schema.diagnostic;

import org.jspecify.annotations.NullMarked;
