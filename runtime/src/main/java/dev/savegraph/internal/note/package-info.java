/** The text of the side fields in which existing classes say what their plain values do not. */
@NullMarked
package dev.savegraph.internal.note;

import org.jspecify.annotations.NullMarked;
