/** A strategy game. */
@NullMarked
package dev.savegraph.bench.galaxy;

import org.jspecify.annotations.NullMarked;
