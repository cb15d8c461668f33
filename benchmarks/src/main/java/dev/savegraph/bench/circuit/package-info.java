/** An editor for circuits, which no code was tuned for. */
@NullMarked
package dev.savegraph.bench.circuit;

import org.jspecify.annotations.NullMarked;
