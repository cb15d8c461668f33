/**
 * The type model: what a schema declares, as immutable values. Applications read them. Only
 * Savegraph makes them, and a later release may give a record another component or a sealed type
 * another case.
 */
@NullMarked
package dev.savegraph.type;

import org.jspecify.annotations.NullMarked;
