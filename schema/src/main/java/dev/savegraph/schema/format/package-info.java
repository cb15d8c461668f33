/** Lays out a schema file in the one style. */
@NullMarked
package dev.savegraph.schema.format;

import org.jspecify.annotations.NullMarked;
