/** Matches the objects of two saves, and reports how they differ. */
@NullMarked
package dev.savegraph.tools.internal.diff;

import org.jspecify.annotations.NullMarked;
