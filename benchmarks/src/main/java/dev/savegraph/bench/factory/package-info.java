/** A factory game that no tuning was aimed at. */
@NullMarked
package dev.savegraph.bench.factory;

import org.jspecify.annotations.NullMarked;
