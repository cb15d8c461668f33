/** Looks up the objects of a save by their IDs. */
@NullMarked
package dev.savegraph.tools.internal.index;

import org.jspecify.annotations.NullMarked;
