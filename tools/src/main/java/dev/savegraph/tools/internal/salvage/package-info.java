/** Makes a valid graph of what is left of a damaged one. */
@NullMarked
package dev.savegraph.tools.internal.salvage;

import org.jspecify.annotations.NullMarked;
