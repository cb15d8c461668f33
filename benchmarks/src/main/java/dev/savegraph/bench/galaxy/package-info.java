/** A strategy game that was written after all tuning. */
@NullMarked
package dev.savegraph.bench.galaxy;

import org.jspecify.annotations.NullMarked;
