/** Writes and extends a schema from compiled Java classes. It may change in any release. */
@NullMarked
package dev.savegraph.derive;

import org.jspecify.annotations.NullMarked;
