/** The adapters of the two implementations that are written in Java. */
@NullMarked
package dev.savegraph.conformance.adapters;

import org.jspecify.annotations.NullMarked;
