/** Reads what is left of a file that is cut or damaged. */
@NullMarked
package dev.savegraph.internal.damage;

import org.jspecify.annotations.NullMarked;
