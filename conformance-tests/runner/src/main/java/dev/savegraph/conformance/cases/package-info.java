/** Reads the cases on disk, and turns them into checks. */
@NullMarked
package dev.savegraph.conformance.cases;

import org.jspecify.annotations.NullMarked;
