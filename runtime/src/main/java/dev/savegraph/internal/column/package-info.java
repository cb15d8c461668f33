/** The column model: a graph as arrays, and the layout of each type. */
@NullMarked
package dev.savegraph.internal.column;

import org.jspecify.annotations.NullMarked;
