/** The text of a schema file, and places in it. */
@NullMarked
package dev.savegraph.schema.source;

import org.jspecify.annotations.NullMarked;
