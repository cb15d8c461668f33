/** Writes a save as JSON, and reads it back. */
@NullMarked
package dev.savegraph.tools.internal.json;

import org.jspecify.annotations.NullMarked;
