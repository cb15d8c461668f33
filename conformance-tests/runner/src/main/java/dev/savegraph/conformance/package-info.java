/** Puts implementations to the conformance cases, and reports how they did. */
@NullMarked
package dev.savegraph.conformance;

import org.jspecify.annotations.NullMarked;
