/** Measures where the bytes of a save go. */
@NullMarked
package dev.savegraph.tools.internal.inspect;

import org.jspecify.annotations.NullMarked;
