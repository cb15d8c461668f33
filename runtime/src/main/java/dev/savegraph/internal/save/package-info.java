/** A save up to its columns: walks the objects, copies their fields, and gives them IDs. */
@NullMarked
package dev.savegraph.internal.save;

import org.jspecify.annotations.NullMarked;
