/** Which objects of a graph of columns lead to which, and the removal of those that cannot stay. */
@NullMarked
package dev.savegraph.internal.reach;

import org.jspecify.annotations.NullMarked;
