/** Takes out of a graph the objects that cannot stay. */
@NullMarked
package dev.savegraph.internal.prune;

import org.jspecify.annotations.NullMarked;
