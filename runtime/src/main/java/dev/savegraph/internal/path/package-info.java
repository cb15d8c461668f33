/** Finds the path from a root to a value, for messages. */
@NullMarked
package dev.savegraph.internal.path;

import org.jspecify.annotations.NullMarked;
