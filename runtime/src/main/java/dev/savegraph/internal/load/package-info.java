/** A load: from files to columns of the current schema, and from those to objects. */
@NullMarked
package dev.savegraph.internal.load;

import org.jspecify.annotations.NullMarked;
