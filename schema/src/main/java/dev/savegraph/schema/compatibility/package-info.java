/** Finds the edits of a schema that would harm the saves that exist. */
@NullMarked
package dev.savegraph.schema.compatibility;

import org.jspecify.annotations.NullMarked;
