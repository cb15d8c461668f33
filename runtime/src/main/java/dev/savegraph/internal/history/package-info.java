/** The steps of a schema, what it was like at each of them, and which of them a save lacks. */
@NullMarked
package dev.savegraph.internal.history;

import org.jspecify.annotations.NullMarked;
