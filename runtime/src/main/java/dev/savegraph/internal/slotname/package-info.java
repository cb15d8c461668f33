/** The names of a slot's files, and which slot a file belongs to. */
@NullMarked
package dev.savegraph.internal.slotname;

import org.jspecify.annotations.NullMarked;
