/** Which objects of a graph of columns lead to which. */
@NullMarked
package dev.savegraph.internal.reach;

import org.jspecify.annotations.NullMarked;
