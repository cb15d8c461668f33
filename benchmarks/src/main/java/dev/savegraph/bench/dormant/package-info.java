/** A save with objects that only a newer build knows. */
@NullMarked
package dev.savegraph.bench.dormant;

import org.jspecify.annotations.NullMarked;
