/** Compares two graphs of objects by reflection, without regard to any schema. */
@NullMarked
package dev.savegraph.internal.compare;

import org.jspecify.annotations.NullMarked;
