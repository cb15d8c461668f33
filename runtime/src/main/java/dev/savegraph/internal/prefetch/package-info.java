/** Has the processor fetch objects before they are read. */
@NullMarked
package dev.savegraph.internal.prefetch;

import org.jspecify.annotations.NullMarked;
