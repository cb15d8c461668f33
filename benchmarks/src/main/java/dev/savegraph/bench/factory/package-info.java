/** A graph that no tuning has looked at. */
@NullMarked
package dev.savegraph.bench.factory;

import org.jspecify.annotations.NullMarked;
